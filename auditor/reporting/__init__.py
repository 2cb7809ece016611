"""An `Audit` as a report. `outline` chooses the words, and the terminal, BBCode and HTML writers only lay them out."""

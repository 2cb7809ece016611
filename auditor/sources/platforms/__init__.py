"""One reader for each layout of page."""

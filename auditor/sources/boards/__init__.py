"""A board, a forum's list of threads: which threads it and its sub-boards hold."""

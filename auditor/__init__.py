"""A referee for play-by-post forum fights."""

"""The markup of one post → its lines and dice."""

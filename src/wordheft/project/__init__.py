"""The user's work as one value, what derives from it, and the ways in which it is kept."""

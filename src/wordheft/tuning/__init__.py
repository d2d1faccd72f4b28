"""Tuning by example: marked keywords, a weighting's quality on them, and the search for a better one."""

"""Sets of documents: one group against another, words over time, and what a whole set is about."""

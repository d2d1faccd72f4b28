"""Queries and their relevance judgements: found among the files, and kept apart from the documents."""

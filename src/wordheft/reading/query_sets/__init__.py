"""Queries and their relevance judgements: found among the files, and kept apart from the documents."""

from wordheft.reading.query_sets.query_set import QuerySet, plain_id
from wordheft.reading.query_sets.recognising import set_aside, sheet_names

__all__ = ["QuerySet", "plain_id", "set_aside", "sheet_names"]

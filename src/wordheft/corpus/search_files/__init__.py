"""How the files of search queries and of their judgements are read."""

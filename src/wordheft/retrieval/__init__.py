"""Search quality: how well a weighting finds the documents that were judged relevant to some queries."""

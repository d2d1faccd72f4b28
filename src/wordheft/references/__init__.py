"""References: corpora that supply N, df and the mean length to the documents that are scored."""

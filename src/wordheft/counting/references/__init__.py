"""References: corpora that lend their N, df and mean length to the documents that are scored."""

"""Files, folders, zips and tables become a Corpus."""

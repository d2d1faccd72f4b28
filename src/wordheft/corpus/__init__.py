"""From loaded files and the choice of what a document is to a `Corpus` of named texts with labels."""

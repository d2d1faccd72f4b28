"""The quick step: loaded files and the choice of what a document is become a corpus."""

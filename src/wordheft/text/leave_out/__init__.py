"""Text that is no part of what a document says: speaker labels, brackets and lines that recur."""

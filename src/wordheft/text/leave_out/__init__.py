"""Text that is no part of what a document says: speaker labels, brackets, handles and what recurs."""

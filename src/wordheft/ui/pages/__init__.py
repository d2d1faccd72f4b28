"""One module for each page. Its `show(session)` draws it."""

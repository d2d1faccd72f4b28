"""One module for each page. Its `show(bench)` draws it."""

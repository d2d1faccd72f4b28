"""From rows of cells to documents: the header, the text column, and tables that label other files."""

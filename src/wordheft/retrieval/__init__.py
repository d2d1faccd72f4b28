"""Documents ranked for a query, and how good that ranking is."""

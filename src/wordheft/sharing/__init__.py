"""What leaves the app: recipes, links, code, tables and reports."""

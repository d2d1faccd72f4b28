"""A module for each format that holds tables, and the search for their headers."""

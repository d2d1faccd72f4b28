"""The controls that stay in place on every page."""

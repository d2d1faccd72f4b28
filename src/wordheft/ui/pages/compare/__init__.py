"""The Rank shifts page."""

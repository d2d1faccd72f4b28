"""The Learn page's story."""

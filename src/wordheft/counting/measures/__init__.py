"""What the counts alone do not tell about a term: where it stands, and in what company."""

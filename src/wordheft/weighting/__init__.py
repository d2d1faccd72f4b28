"""Counts and a Scheme become scores: expressions, the variant table and presets."""

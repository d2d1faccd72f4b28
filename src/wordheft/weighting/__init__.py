"""Counts and a Weighting become scores: expressions, the variant table and presets."""

"""From counts and a weighting to scores, by one tree for each formula."""

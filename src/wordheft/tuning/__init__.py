"""From marked keywords or judged queries to a better weighting, by one search and one cross-validation."""

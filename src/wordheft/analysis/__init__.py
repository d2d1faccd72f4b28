"""What scores are for: rankings, comparisons, explanations, densities, search and tuning."""

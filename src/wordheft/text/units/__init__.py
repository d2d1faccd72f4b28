"""From words to the units that are counted: letter case, stop words, word forms and merges."""

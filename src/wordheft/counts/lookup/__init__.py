"""From a typed word or phrase to its term and its places, or to the reason why it has none."""

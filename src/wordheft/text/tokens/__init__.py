"""From texts to a stream of words. This is done once for a corpus, whatever the filters."""

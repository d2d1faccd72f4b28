"""How much a run of words is worded like a noun phrase, told without a tagger."""

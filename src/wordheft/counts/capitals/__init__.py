"""What capitals tell: which words are names, and which only start a sentence."""

"""What is known about each language, and how a text's language is told."""

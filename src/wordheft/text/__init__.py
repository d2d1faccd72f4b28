"""From a corpus's texts to words, and from words to the units that are counted.

- A *piece* is what stands between blanks, such as `(Ferries,`. Only the distinct ones are ever cut.
- A *word* is a word as it is written: `Ferries`. A *token* is one occurrence of it.
- A *unit* is all the words that count as one, such as `Ferries`, `ferry` and `ferry's`. They share a key:
  the word itself in lower case, its stem or dictionary form, or the name of a merge made by hand.
"""

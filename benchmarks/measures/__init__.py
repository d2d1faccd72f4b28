"""The parts of performance.py, and their tools.

A part's `measure` takes the corpora, smallest first, and prints its table.
"""

"""The parts of performance.py, and their tools.

A part's `rows` takes the corpora, smallest first, and yields each `report.Row` as it is measured.
"""

"""Labels: a corpus's metadata read as text, numbers or dates, put into bins, and tested by a filter."""

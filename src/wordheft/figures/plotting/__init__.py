"""What every figure with axes is made of, and its two painters: HTML for the page, Altair for saving."""

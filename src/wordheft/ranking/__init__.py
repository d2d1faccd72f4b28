"""From scores to each document's keywords, and to what explains them."""

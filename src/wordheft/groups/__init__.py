"""What sets groups of documents apart, and what changed over time."""

"""The Leave out panel, and the lines beside the lists that lead to it."""

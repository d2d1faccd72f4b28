"""Tune tf-idf by eye."""

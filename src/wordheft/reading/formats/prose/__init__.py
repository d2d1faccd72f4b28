"""The formats that hold one text each."""

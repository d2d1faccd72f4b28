"""Tune's Search tab."""

"""The command line."""

from wordheft.cli.commands import main

__all__ = ["main"]

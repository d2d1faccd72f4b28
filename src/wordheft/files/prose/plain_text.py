"""Plain text."""

from wordheft.files.content import Prose
from wordheft.files.limits import Budget


def parse(text: str, budget: Budget) -> Prose:
    return Prose(text)

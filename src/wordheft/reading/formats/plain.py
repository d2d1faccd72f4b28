"""Plain text."""

from wordheft.reading.content import Prose
from wordheft.reading.limits import Budget


def parse(text: str, budget: Budget) -> Prose:
    return Prose(text)

"""How long work reports that it is moving."""

from collections.abc import Callable

# Called on the caller's own thread with the share done (0 to 1) and a few words on the step.
Progress = Callable[[float, str], None]


def silent(share: float, step: str) -> None:
    """The progress report for callers who want none."""


def part_of(progress: Progress, start: float, stop: float) -> Progress:
    return lambda share, step: progress(start + share * (stop - start), step)

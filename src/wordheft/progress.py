"""How long work reports that it is moving."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Called on the caller's own thread with the share done (0 to 1) and a few words on the step.
Progress = Callable[[float, str], None]


def silent(share: float, step: str) -> None:
    """The progress report for callers who want none."""


def part_of(progress: Progress, start: float, stop: float) -> Progress:
    return lambda share, step: progress(start + share * (stop - start), step)


_listener: ContextVar[Progress] = ContextVar("progress", default=silent)


def report_progress(share: float, step: str) -> None:
    """For a result that is worked out on first use, and so has no one caller to hand it a `Progress`."""
    _listener.get()(share, step)


@contextmanager
def reported_to(progress: Progress) -> Iterator[None]:
    """Meanwhile, it hears every `report_progress` on this thread."""
    before = _listener.set(progress)
    try:
        yield
    finally:
        _listener.reset(before)

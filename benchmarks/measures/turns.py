"""A shared machine's speed drifts, so a measure and its reference take turns."""

import gc
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from unittest.mock import patch


@contextmanager
def compiled() -> Iterator[None]:
    """New processes may keep their bytecode, so that a checkout starts like an installed package."""
    with patch.dict(os.environ, PYTHONDONTWRITEBYTECODE=""):
        yield


def seconds_of(work: Callable[..., object], *arguments: object) -> float:
    gc.collect()
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


def in_turns(*measures: Callable[[], float], runs: int = 5, warm_up: bool = False) -> list[tuple[float, ...]]:
    """The figures of each measure. A turn to warm up takes the imports and fills the disk's cache."""
    turns = [[measure() for measure in measures] for _ in range(warm_up + runs)]
    return list(zip(*turns[warm_up:], strict=True))

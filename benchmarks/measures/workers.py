"""Work that is timed in a process of its own, so that it can be that of an earlier release."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from measures.turns import seconds_of


def _import_from(checkout: Path | None) -> None:
    if checkout:
        sys.path.insert(0, str(checkout / "src"))


@contextmanager
def worker(checkout: Path | None = None) -> Iterator[Callable[..., Any]]:
    """Calls a function with its arguments in a new process, with the wordheft of that checkout if any."""
    with ProcessPoolExecutor(1, get_context("spawn"), _import_from, (checkout,)) as process:
        yield lambda function, *arguments: process.submit(function, *arguments).result()


def seconds_to_read(path: Path) -> float:
    from wordheft import read

    return seconds_of(read, path)


def seconds_to_weigh(encoded: tuple[bytes, ...]) -> float:
    from wordheft import Corpus, count, weights

    return seconds_of(lambda texts: weights(count(Corpus.from_texts(texts)), "classic"), decoded(encoded))


def decoded(encoded: tuple[bytes, ...]) -> list[str]:
    """New strings each time: Python keeps a string's UTF-8 once asked, which would speed a second run."""
    return [text.decode() for text in encoded]

"""The wait for `wordheft --help`."""

import subprocess
import sys
from collections.abc import Iterator, Sequence
from functools import partial

from measures.report import Goal, Row
from measures.samples import Sample
from measures.turns import compiled, in_turns, seconds_of


def _python(*arguments: str) -> float:
    return seconds_of(partial(subprocess.run, check=True, capture_output=True), [sys.executable, *arguments])


def rows(samples: Sequence[Sample]) -> Iterator[Row]:
    commands = partial(_python, "-m", "wordheft", "--help"), partial(_python, "-c", "import pandas")
    with compiled():
        runs = in_turns(*commands, runs=7, warm_up=True)
    yield Row("`wordheft --help`, against importing pandas", *runs, Goal(0.3, 0.1))

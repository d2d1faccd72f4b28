"""Text to weighted matrix, against the peers."""

from collections.abc import Iterator, Sequence
from statistics import median

from measures.contenders import OURS, SKLEARN, runs_on
from measures.report import GOAL_COLUMNS, Goal, duration, table, times
from measures.samples import Sample

_GOALS = {"small": Goal(3, 8), "large": Goal(6, 10)}


def _rows(samples: Sequence[Sample]) -> Iterator[Sequence[str]]:
    for sample in samples:
        for name, runs in runs_on(sample).items():
            lead = median(runs) / median(runs_on(sample)[OURS])
            verdict = _GOALS[sample.name].judge(lead) if name == SKLEARN else ()
            yield sample.name, name, duration(median(runs)), str(len(runs)), times(lead), *verdict


def measure(samples: Sequence[Sample]) -> None:
    table(
        "Text to weighted matrix",
        "From strings in memory, with each tool's default word rules. Nothing is kept between runs.",
        ("corpus", "tool", "median", "runs", "wordheft's lead", *GOAL_COLUMNS),
        _rows(samples),
    )

"""Every document's top 20 under new weights, against fitting scikit-learn again."""

from collections.abc import Iterator, Sequence
from statistics import median

import wordheft
from measures.contenders import SKLEARN, runs_on, seconds_of
from measures.report import GOAL_COLUMNS, Goal, duration, table, times
from measures.samples import Sample

_GOAL = Goal(150, 500)
_CORPORA = 3
_CALLS = 8


def _calls(sample: Sample, norm: str) -> list[float]:
    counts = wordheft.count(wordheft.Corpus.from_texts(sample.texts()))
    weightings = [wordheft.preset(idf_weight=1.05 + 0.05 * step, norm=norm) for step in range(_CALLS)]
    return [seconds_of(wordheft.keywords, counts, weighting, 20) for weighting in weightings]


def _rows(sample: Sample) -> Iterator[Sequence[str]]:
    refit = median(runs_on(sample)[SKLEARN])
    yield f"refitting {SKLEARN}, with no ranking", duration(refit)
    for norm in ("none", "l2"):
        rounds = [_calls(sample, norm) for _ in range(_CORPORA)]
        first = median(calls[0] for calls in rounds)
        later = median(seconds for calls in rounds for seconds in calls[1:])
        yield f"norm {norm}: the first call, which builds a shortlist", duration(first), times(refit / first)
        yield f"norm {norm}: new weights", duration(later), times(refit / later), *_GOAL.judge(refit / later)


def measure(samples: Sequence[Sample]) -> None:
    table(
        f"Every document's top 20, {samples[-1].name} corpus",
        f"`wordheft.keywords` with {_CALLS} idf weights in turn, on {_CORPORA} fresh counts.",
        ("call", "median", "lead", *GOAL_COLUMNS),
        _rows(samples[-1]),
    )

"""Text to weighted matrix, from strings in memory, with each tool's default word rules."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer

from measures.report import Goal, Row
from measures.samples import Sample
from measures.turns import in_turns, seconds_of
from measures.workers import decoded, seconds_to_weigh, worker

_GOALS = {"small": Goal(4, 8), "large": Goal(6, 10)}
_RUNS = {"small": 7, "large": 3}


def _seconds_to_fit(encoded: tuple[bytes, ...]) -> float:
    return seconds_of(TfidfVectorizer().fit_transform, decoded(encoded))


def rows(samples: Sequence[Sample], released: Path | None) -> Iterator[Row]:
    with ExitStack() as stack:
        workers = [stack.enter_context(worker(each)) for each in ([None, released] if released else [None])]
        tools = [_seconds_to_fit, *(partial(call, seconds_to_weigh) for call in workers)]
        for tool in tools:
            tool(samples[0].encoded[:3])
        for sample in samples:
            turns = (partial(tool, sample.encoded) for tool in tools)
            sklearn, ours, *before = in_turns(*turns, runs=_RUNS[sample.name])
            measure = f"Text to weighted matrix at {sample.words} words: the lead over `TfidfVectorizer`"
            yield Row(measure, ours, sklearn, _GOALS[sample.name], is_lead=True)
            if before:
                yield Row("The same, against the last release", ours, before[0])

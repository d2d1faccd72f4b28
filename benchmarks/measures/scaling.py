"""Time and memory for ten times the text, from strings to the weighted matrix and every top 20."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import wordheft
from measures.report import Goal, Row, megabytes
from measures.resident import Growth
from measures.samples import Sample
from measures.turns import in_turns
from measures.workers import worker

_GOAL = Goal(12, 10)
_DOCUMENTS = (160, 100_000)
_RUNS = 3


def _rank(texts: list[str]) -> None:
    counts = wordheft.count(wordheft.Corpus.from_texts(texts))
    wordheft.weights(counts, "classic")
    wordheft.keywords(counts, "classic", top=20)


def _cost(path: Path) -> tuple[float, int]:
    # Line by line, so that no freed memory lies ready and hides a part of the peak.
    with path.open(encoding="utf-8", newline="\n") as lines:
        texts = list(lines)
    _rank([text[:2000] for text in texts[:5]])
    growth, start = Growth(os.getpid()), perf_counter()
    _rank(texts)
    return perf_counter() - start, growth.peak()


def _fresh_cost(path: Path) -> tuple[float, int]:
    with worker() as call:
        return call(_cost, path)


def rows(samples: Sequence[Sample]) -> Iterator[Row]:
    for count in _DOCUMENTS:
        documents = samples[-1].cut(count)
        with TemporaryDirectory() as folder:
            paths = Path(folder, "all"), Path(folder, "tenth")
            for path, chosen in zip(paths, (documents, documents[::10]), strict=True):
                path.write_bytes(b"\n".join(chosen))
            whole, tenth = in_turns(*(partial(_fresh_cost, path) for path in paths), runs=_RUNS)
        seconds, peaks = zip(zip(*whole, strict=True), zip(*tenth, strict=True), strict=True)
        length = len(documents[0].split())
        yield Row(f"{count:,} documents of {length:,} words, against a tenth of them", *seconds, _GOAL)
        yield Row("The same, in memory added at the peak", *peaks, _GOAL, megabytes)

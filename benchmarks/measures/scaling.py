"""Time and memory for ten times the text."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import wordheft
from measures.report import GOAL_COLUMNS, Goal, duration, megabytes, table, times
from measures.resident import Growth
from measures.samples import Sample

_GOAL = Goal(12, 10)
_SHAPES = {"long": 160, "short": 100_000}
_RUNS = 3


def _cut(sample: Sample, documents: int) -> list[bytes]:
    """The whole text as that many documents, each on one line. Text is repeated only if it runs out."""
    words = b" ".join(sample.encoded).split()
    words *= -(-documents // len(words))
    bounds = [len(words) * place // documents for place in range(documents + 1)]
    return [b" ".join(words[start:stop]) for start, stop in pairwise(bounds)]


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


def _costs(documents: list[bytes]) -> list[float]:
    with (
        TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh,
    ):
        path = Path(folder, "documents")
        path.write_bytes(b"\n".join(documents))
        return [median(figures) for figures in zip(*fresh.map(_cost, [path] * _RUNS), strict=True)]


def _rows(sample: Sample) -> Iterator[Sequence[str]]:
    for shape, count in _SHAPES.items():
        documents = _cut(sample, count)
        label = f"{count // 10:,} → {count:,} {shape}, of {len(documents[0].split()):,} words"
        costs = zip(_costs(documents[::10]), _costs(documents), strict=True)
        for (name, shown), (tenth, whole) in zip(
            (("time", duration), ("peak memory", megabytes)), costs, strict=True
        ):
            yield label, name, shown(tenth), shown(whole), times(whole / tenth), *_GOAL.judge(whole / tenth)


def measure(samples: Sequence[Sample]) -> None:
    table(
        "Ten times the corpus",
        f"The {samples[-1].name} corpus cut into equal documents, against every tenth of them, so the larger "
        "is real, distinct text. From strings to the weighted matrix and every top 20; memory is above the "
        f"strings. Medians of {_RUNS} fresh processes.",
        ("documents", "measure", "a tenth", "all", "ratio", *GOAL_COLUMNS),
        _rows(samples[-1]),
    )

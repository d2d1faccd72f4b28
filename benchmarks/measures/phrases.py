"""From the switch to keyphrases to the first document's list, in a corpus whose single words are counted."""

import os
from collections.abc import Callable, Iterator, Sequence

import wordheft
from measures.report import Goal, Row, megabytes
from measures.resident import Growth
from measures.samples import Sample
from measures.turns import seconds_of
from measures.workers import decoded, worker
from wordheft.counts.counting import count_with
from wordheft.memory import release_memory
from wordheft.ranking.ranking import rank_document
from wordheft.ranking.recipe import KEYPHRASES

_RUNS = 3


def _cost(work: Callable[[], object]) -> tuple[float, int]:
    release_memory()
    growth = Growth(os.getpid())
    return seconds_of(work), growth.peak()


def _costs(encoded: tuple[bytes, ...]) -> tuple[float, ...]:
    """The seconds and the peak memory of single words, and then of keyphrases."""
    texts, counted = decoded(encoded), []

    def single_words() -> None:
        counted.append(wordheft.count(wordheft.Corpus.from_texts(texts)))

    def keyphrases() -> list[str]:
        counts = count_with(counted[0].corpus, KEYPHRASES.words)
        return rank_document(counts, KEYPHRASES.scheme, 0, 20, KEYPHRASES.listing).words

    return *_cost(single_words), *_cost(keyphrases)


def rows(samples: Sequence[Sample]) -> Iterator[Row]:
    sample = samples[-1]
    with worker() as call:
        call(_costs, sample.encoded[:3])
        single, single_peak, phrases, peak = zip(
            *(call(_costs, sample.encoded) for _ in range(_RUNS)), strict=True
        )
    measure = f"Switching to keyphrases at {sample.words} words, against counting single words"
    yield Row(measure, phrases, single, Goal(2, 1))
    yield Row("The same, in memory added at the peak", peak, single_peak, shown=megabytes)

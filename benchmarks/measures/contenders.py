"""Text to weighted matrix, by wordheft and by each peer with its own default word rules."""

import gc
import re
from collections.abc import Callable
from functools import cache
from time import perf_counter

import bm25s
import polars as pl
from gensim.corpora import Dictionary
from gensim.matutils import corpus2csc
from gensim.models import TfidfModel
from sklearn.feature_extraction.text import TfidfVectorizer

import wordheft
from measures.samples import Sample

OURS, SKLEARN = "wordheft", "TfidfVectorizer"
_WORD = r"\w\w+"
_MOST_RUNS = 7
_BUDGET_SECONDS = 8
# The goals are set between these two, so they get five runs however long that takes.
_FEWEST_RUNS = {OURS: 5, SKLEARN: 5}


def _wordheft(texts: list[str]) -> object:
    return wordheft.weights(wordheft.count(wordheft.Corpus.from_texts(texts)), "classic")


def _gensim(texts: list[str]) -> object:
    # gensim takes words, not text; its own simple_preprocess is slower than this.
    dictionary = Dictionary()
    bags = [dictionary.doc2bow(re.findall(_WORD, text.lower()), allow_update=True) for text in texts]
    return corpus2csc(TfidfModel(dictionary=dictionary)[bags], len(dictionary))


def _bm25s(texts: list[str]) -> object:
    model = bm25s.BM25()
    model.index(bm25s.tokenize(texts, show_progress=False), show_progress=False)
    return model


def _polars(texts: list[str]) -> object:
    return (
        pl.LazyFrame({"text": texts})
        .with_row_index("document")
        .select("document", term=pl.col("text").str.to_lowercase().str.extract_all(_WORD))
        .explode("term")
        .group_by("document", "term")
        .len("count")
        .with_columns(score=pl.col("count") * (len(texts) / pl.len().over("term")).log())
        .collect()
    )


CONTENDERS: dict[str, Callable[[list[str]], object]] = {
    OURS: _wordheft,
    SKLEARN: lambda texts: TfidfVectorizer().fit_transform(texts),
    "gensim": _gensim,
    "bm25s": _bm25s,
    "Polars regex and group-by": _polars,
}


def seconds_of(work: Callable[..., object], *arguments: object) -> float:
    gc.collect()
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


def _is_due(name: str, runs: list[float]) -> bool:
    return len(runs) < _FEWEST_RUNS.get(name, 1) or (len(runs) < _MOST_RUNS and sum(runs) < _BUDGET_SECONDS)


@cache
def runs_on(sample: Sample) -> dict[str, list[float]]:
    """The seconds of each tool's runs. They take turns, since a shared machine's speed drifts."""
    for work in CONTENDERS.values():
        # A short run takes the imports.
        work([text[:2000] for text in sample.texts()[:5]])
    runs: dict[str, list[float]] = {name: [] for name in CONTENDERS}
    while due := [name for name in runs if _is_due(name, runs[name])]:
        for name in due:
            runs[name].append(seconds_of(CONTENDERS[name], sample.texts()))
    return runs

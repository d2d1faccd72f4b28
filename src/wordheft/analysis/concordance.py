"""Every hit of a word in the selection, each on a line with the text before and after it."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from wordheft.counting import Counts
from wordheft.counting.finding.hits import Hits, hits_of
from wordheft.memo import remembered
from wordheft.reading.labels import label_of
from wordheft.wording import plural

_REACH = 90


@remembered(12)
def every_hit(counts: Counts, word: str) -> Hits:
    return hits_of(counts, word)


def hits_sentence(hits: Hits, word: str) -> str:
    counts = hits.counts
    among = plural(len(counts.documents), "selected document" if counts.whole is not counts else "document")
    if not len(hits):
        return f"“{word}” occurs in none of the {among}."
    return f"“{word}” occurs {plural(len(hits), 'time')}, in {len(np.unique(hits.documents)):,} of {among}."


@dataclass(frozen=True)
class Line:
    document: int
    page: int | None
    left: str
    hit: str
    right: str


@remembered(2)
def in_order(hits: Hits, order: str, label: str | None = None) -> np.ndarray:
    """By a label, or alphabetically by the words on one side, nearest first. Hits without any come last."""
    if order == "label" and label:
        codes = label_of(hits.counts.corpus, label).codes[hits.documents]
        return np.lexsort((codes, codes < 0))
    if order not in ("left", "right"):
        return np.arange(len(hits))
    neighbours = hits.left if order == "left" else hits.right
    words, places = np.unique(neighbours, return_inverse=True)
    keys = [_sort_key(word) for word in hits.written(words)]
    rank_of = {key: rank for rank, key in enumerate(sorted(set(keys)))}
    ranks = np.array([rank_of[key] for key in keys], np.intp)[places.reshape(neighbours.shape)]
    return np.lexsort(ranks.T[::-1])


def _sort_key(word: str) -> tuple[bool, str, str]:
    folded = word.casefold()
    # So that “Änderung” stands among the words with A.
    plain = "".join(sign for sign in unicodedata.normalize("NFKD", folded) if not unicodedata.combining(sign))
    return not word, plain, folded


def lines(hits: Hits, chosen: np.ndarray) -> list[Line]:
    corpus = hits.counts.corpus
    text_of = lru_cache(maxsize=1)(corpus.text)
    # Document by document, so that each text is decoded once.
    in_text_order = np.sort(chosen)
    found = {}
    for hit, document, (start, end) in zip(
        in_text_order.tolist(), hits.documents[in_text_order].tolist(), hits.spans(in_text_order), strict=True
    ):
        text = text_of(document)
        left, right = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
        # Drop the words that the reach cut through.
        if start > _REACH:
            left = "… " + re.sub(r"^\S{0,30}\s", "", left)
        if end + _REACH < len(text):
            right = re.sub(r"\s\S{0,30}$", "", right) + " …"
        pieces = (re.sub(r"\s+", " ", piece) for piece in (left, text[start:end], right))
        found[hit] = Line(document, corpus.page_at(document, start), *pieces)
    return [found[hit] for hit in chosen.tolist()]


def concordance_table(hits: Hits, chosen: np.ndarray) -> pd.DataFrame:
    """A row for each of these hits, followed by all the labels of its document."""
    corpus = hits.counts.corpus
    found, documents = lines(hits, chosen), hits.documents[chosen]
    table = pd.DataFrame(
        {
            "document": [corpus.documents[document] for document in documents.tolist()],
            "page": pd.array([line.page for line in found], dtype="Int64"),
            "left": [line.left.strip() for line in found],
            "hit": [line.hit for line in found],
            "right": [line.right.strip() for line in found],
        }
    )
    if table["page"].isna().all():
        del table["page"]
    labels = corpus.metadata.iloc[documents].reset_index(drop=True)
    return table.join(labels.rename(columns={name: f"{name} (label)" for name in table}))

"""The labels that documents can be compared by: their own, and their place in the corpus."""

from __future__ import annotations

import numpy as np
import pyarrow as pa

from wordheft.memo import remembered
from wordheft.reading.corpus import Corpus, Subcorpus
from wordheft.reading.labels import Label, label_of

# Files are often named in the order of time, and the parts of a split text are in the order of the story.
DOCUMENT_NUMBER = "document number"


def grouping_names(corpus: Corpus) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*corpus.label_names, DOCUMENT_NUMBER]))


def grouping_label(corpus: Corpus, name: str) -> Label:
    return (
        _numbers(corpus)
        if name == DOCUMENT_NUMBER and name not in corpus.label_names
        else label_of(corpus, name)
    )


@remembered(1)
def _numbers(corpus: Corpus) -> Label:
    if isinstance(corpus, Subcorpus):
        return _numbers(corpus.whole).take(corpus.rows)
    places = np.arange(len(corpus), dtype=np.int32)
    written = pa.array(places + 1).cast(pa.large_string())
    return Label(DOCUMENT_NUMBER, "decimal-point", places, written, places + 1.0)

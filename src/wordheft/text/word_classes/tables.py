"""The word-class tables, which benchmarks/fit_word_classes.py fits on treebanks."""

from functools import cache, reduce
from importlib.resources import files
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.arrays import strings, to_numpy
from wordheft.text.word_classes.clues import Spellings

# What odds are given for: that a word stands outside any noun phrase, or that it can end one, start one,
# or join the word before it in one.
ROLES = ("outside", "ends", "starts", "joins")
# Where a clue is found, as seen from the word whose odds it gives.
PLACES = ("before", "word", "after")


class WordClassTable(NamedTuple):
    clues: pa.Array
    # Log odds by clue, place and role, with a last row of zeros for whatever is not listed.
    weights: np.ndarray

    def odds(self, spellings: Spellings) -> np.ndarray:
        """For each role and position."""
        rows = (to_numpy(pc.index_in(each, self.clues).fill_null(-1)) for each in spellings.clues)
        sums = reduce(np.add, (self.weights[each] for each in rows))
        by_place = zip(np.ascontiguousarray(sums.transpose(1, 2, 0)), spellings.places, strict=True)
        return reduce(np.add, (each.take(at, axis=1) for each, at in by_place))


@cache
def table_of(language: str | None) -> WordClassTable | None:
    file = files(__package__) / "class_tables" / f"{language}.tsv"
    return parse_table(file.read_text(encoding="utf-8")) if file.is_file() else None


def parse_table(text: str) -> WordClassTable:
    rows = [line.split("\t") for line in text.splitlines() if not line.startswith("# ")]
    tenths = np.zeros((len(rows) + 1, len(PLACES) * len(ROLES)), np.float32)
    for weights, (_, *cells) in zip(tenths, rows, strict=False):
        weights[: len(cells)] = [int(cell or 0) for cell in cells]
    return WordClassTable(strings(row[0] for row in rows), tenths.reshape(-1, len(PLACES), len(ROLES)) / 10)

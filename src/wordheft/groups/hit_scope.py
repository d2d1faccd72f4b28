"""Some of the documents, named in a way that outlasts a filter, a reload and a link."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import numpy as np

from wordheft.corpus.corpus import Corpus, Subcorpus
from wordheft.corpus.labels.bins import Bins, bins_of, start_in
from wordheft.errors import WordheftError
from wordheft.groups.grouping_labels import grouping_label

_RELATIONS = {"in": "{}", "outside": "not {}", "before": "before {}", "from": "{} or later"}


@dataclass(frozen=True)
class HitScope:
    """The documents in a group of a label, outside it, before it or from it on; or those with some keys."""

    label: str = ""
    bin: str | None = None
    group: str = ""
    relation: Literal["in", "outside", "before", "from"] = "in"
    keys: tuple[str, ...] = ()

    @classmethod
    def of_documents(cls, corpus: Corpus, documents: Iterable[int]) -> HitScope:
        return cls(keys=tuple(corpus.key(int(document)) for document in documents))

    def members(self, corpus: Corpus) -> np.ndarray:
        """Whether each document belongs. None does where the label, the group or the documents are gone."""
        if isinstance(corpus, Subcorpus):
            # A cut stays where it is, even if a filter leaves no document in its bin.
            return self.members(corpus.whole)[corpus.rows]
        if self.keys:
            return np.isin(np.arange(len(corpus)), list(corpus.find(self.keys).values()))
        try:
            groups = bins_of(grouping_label(corpus, self.label), self.bin)
            return self._among(groups)[groups.codes]
        except WordheftError:
            return np.zeros(len(corpus), bool)

    def _among(self, groups: Bins) -> np.ndarray:
        """For each group, and last for the documents of none."""
        code = groups.values.index(self.group) if self.group in groups.values else groups.code_of(self.group)
        if self.relation in ("in", "outside"):
            return (np.arange(len(groups.values) + 1) == code) == (self.relation == "in")
        groups.label.settled_points()
        starts = np.asarray(groups.starts)
        return np.append(
            starts < starts[code] if self.relation == "before" else starts >= starts[code], False
        )

    def told(self, corpus: Corpus) -> str:
        """To follow “the documents”, as in “where party is Democratic”."""
        if self.keys:
            return "that were singled out"
        name = self.group
        with suppress(WordheftError, ValueError):
            groups = bins_of(grouping_label(corpus, self.label), self.bin)
            name = groups.names[groups.values.index(name)]
        if self.bin and self.relation in ("before", "from"):
            name = start_in(name)
        return f"where {self.label} is {_RELATIONS[self.relation].format(name)}"

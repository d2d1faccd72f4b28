"""What every kind of reference does, and the statistics that it lends."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wordheft.counting.leave_out.kinds import Familiar
from wordheft.counting.measures.nouns import Habits
from wordheft.counting.options import WordOptions
from wordheft.counting.statistics import Statistics
from wordheft.counting.tally import Tally
from wordheft.counting.units.spelling import Spelling
from wordheft.counting.units.vocabulary import Vocabulary
from wordheft.errors import WordheftError
from wordheft.memo import remembered

if TYPE_CHECKING:
    from wordheft.counting.counts import Counts


@dataclass(frozen=True, eq=False)
class Usage:
    """How often a reference uses each of the loaded terms, for setting the two side by side."""

    # Both are 0 for a term that it lacks.
    count: np.ndarray
    documents: np.ndarray
    # Before any word filter.
    n_words: int
    # The same two, summed over its other terms.
    count_elsewhere: float = 0
    documents_elsewhere: float = 0


@dataclass(frozen=True, eq=False)
class LentStatistics:
    n_docs: int
    avg_length: float
    # Both take the df threshold. The first gives 0 for a term that no document holds so often.
    holders: Callable[[int], np.ndarray]
    most_holders: Callable[[int], int]

    @remembered(3)
    def df(self, threshold: int = 1) -> np.ndarray:
        return np.maximum(self.holders(threshold), 1).astype(np.int64)

    @remembered(10)
    def max_df(self, threshold: int = 1) -> int:
        return max(self.most_holders(threshold), 1)


class Reference(ABC):
    # As a recipe, a link or --reference names it.
    name: str
    # Whether a document's scores against it depend on nothing else that is loaded.
    stands_alone = False
    # The lines and speakers to leave out; None learns them from the loaded documents.
    familiar: Familiar | None = None

    @abstractmethod
    def label(self, counts: Counts) -> str:
        """As a sentence names it: "rare compared with …"."""

    @abstractmethod
    def statistics_of(self, counts: Counts) -> Statistics: ...

    def usage_of(self, counts: Counts) -> Usage | None:
        """None if it does not know how often terms occur."""
        return None

    def spelling_for(self, own: Spelling) -> Spelling:
        """How to count for this reference, given how the documents alone would be counted. It may refuse."""
        return own

    def allows(self, options: WordOptions, language: str | None) -> bool:
        try:
            return bool(self.spelling_for(Spelling(options, language)))
        except WordheftError:
            return False

    def limiting_df(self, tally: Tally) -> tuple[np.ndarray, int]:
        """The df and N that the df limits go by."""
        return tally.df, tally.matrix.shape[0]

    def noun_habits(self, whole: Vocabulary) -> Habits | None:
        """None leaves them to the documents that are scored. `whole` is that of all the loaded ones."""
        return None

    def pivot(self, key: str) -> float | None:
        """Its mean L2 under the weighting of this key, if it stands alone and knows that."""
        return None

    def notes(self, counts: Counts) -> list[str]:
        return []

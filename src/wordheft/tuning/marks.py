"""What tells good keywords from bad ones: a gold column, and the user's decisions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean

from wordheft.ranking.decisions import Mark


@dataclass(frozen=True, eq=False)
class Gold:
    """By document, all of its good keywords, each in its accepted forms."""

    keywords: Mapping[int, tuple[tuple[str, ...], ...]] = field(default_factory=dict, repr=False)

    @cached_property
    def has_phrases(self) -> bool:
        return any(" " in forms[0] for own in self.keywords.values() for forms in own)

    @property
    def is_mostly_phrases(self) -> bool:
        return fmean(" " in forms[0] for own in self.keywords.values() for forms in own) > 0.5


NO_GOLD = Gold()


@dataclass(frozen=True)
class Marks:
    """They are text, so that they outlive a change of the word options."""

    gold: Gold = NO_GOLD
    # As a project stores them.
    decided: tuple[Mark, ...] = ()
    done: tuple[str, ...] = ()

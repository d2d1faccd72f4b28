"""The weighted clues by which a run of words is taken for a noun phrase, as kept in `noun_clues/`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from wordheft.text.word_classes.traits import Trait

# What a clue tells of a word: that it stands outside any noun phrase, or that it can end one, start one,
# or join the word before it in one.
ROLES = ("outside", "ends", "starts", "joins")
PLACES = ("before", "word", "after")
# Spanish builds its noun phrases as French does, and has no labelled set of its own.
_SHAPE_FILES = {"en": "shape-en", "fr": "shape-fr", "es": "shape-fr", "de": "shape-de"}


class Clue(NamedTuple):
    """Log odds for each role, which count where a word and its neighbours each have one of their traits."""

    traits: tuple[int, ...]  # for each of PLACES; 0 asks for nothing
    weights: tuple[float, ...]  # for each of ROLES


@dataclass(frozen=True)
class Clues:
    clues: tuple[Clue, ...]
    # These count by how much more often than other words a word has such neighbours, across the corpus.
    habits: tuple[Clue, ...] = ()
    # The languages whose lists and endings the clues go by.
    word_classes: tuple[str, ...] = ()
    # The chance that a noun phrase holds a function word: the "of" of "rule of law", or another.
    link_inside: float = 1
    function_inside: float = 1

    def ask_for(self, traits: int) -> bool:
        return any(wanted & traits for clue in self.clues for wanted in clue.traits)

    @property
    def roles(self) -> tuple[str, ...]:
        """Those that any clue speaks of. The others hold for every word."""
        return tuple(role for n, role in enumerate(ROLES) if any(clue.weights[n] for clue in self.clues))


def noun_clues() -> Clues:
    return _load("noun")


def shape_clues(language: str | None) -> Clues:
    return _load(_SHAPE_FILES.get(language or "", "shape-other"))


@cache
def _load(name: str) -> Clues:
    tables = tomllib.loads((files(__package__) / "noun_clues" / f"{name}.toml").read_text(encoding="utf-8"))
    clues, habits = (tuple(map(clue_of, tables.pop(key, ()))) for key in ("clues", "habits"))
    return Clues(clues, habits, tuple(tables.pop("word_classes", ())), **tables)


def clue_of(row: dict[str, Any]) -> Clue:
    traits = (sum(Trait[name.upper()] for name in row.get(place, "").split()) for place in PLACES)
    return Clue(tuple(traits), tuple(row.get(role, 0) for role in ROLES))

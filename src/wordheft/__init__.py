"""Tune tf-idf by eye. The names listed here are the public API; every submodule is private."""

from wordheft.analysis.bursts import bursts
from wordheft.analysis.ranking import keywords
from wordheft.analysis.search import search
from wordheft.analysis.what_if import what_if
from wordheft.counting import count
from wordheft.errors import WordheftError
from wordheft.reading import Corpus, read
from wordheft.sharing.recipe import load_recipe
from wordheft.weighting.presets import preset
from wordheft.weighting.scoring import weights

__all__ = [
    "Corpus",
    "WordheftError",
    "bursts",
    "count",
    "keywords",
    "load_recipe",
    "preset",
    "read",
    "search",
    "weights",
    "what_if",
]

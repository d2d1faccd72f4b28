"""Tune tf-idf by eye. The names listed here are the public API; every submodule is private."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wordheft.corpus.corpus import Corpus as Corpus
    from wordheft.corpus.reading import read as read
    from wordheft.counts.filtering import select as select
    from wordheft.errors import WordheftError as WordheftError
    from wordheft.export.reference_file import save_reference as save_reference
    from wordheft.groups.comparison import contrast as contrast
    from wordheft.groups.theme_table import themes as themes
    from wordheft.ranking.bursts import bursts as bursts
    from wordheft.ranking.ranking import keywords as keywords
    from wordheft.ranking.recipe import load_recipe as load_recipe
    from wordheft.ranking.what_if import what_if as what_if
    from wordheft.references.named_references import count as count
    from wordheft.retrieval.hits import search as search
    from wordheft.scoring.presets import preset as preset
    from wordheft.scoring.scores import weights as weights
    from wordheft.vectorizer import Vectorizer as Vectorizer

# Each name is imported on first use, so that `wordheft --help` does not wait for pandas.
_MODULE_OF = {
    "Corpus": "corpus.corpus",
    "Vectorizer": "vectorizer",
    "WordheftError": "errors",
    "bursts": "ranking.bursts",
    "contrast": "groups.comparison",
    "count": "references.named_references",
    "keywords": "ranking.ranking",
    "load_recipe": "ranking.recipe",
    "preset": "scoring.presets",
    "read": "corpus.reading",
    "save_reference": "export.reference_file",
    "search": "retrieval.hits",
    "select": "counts.filtering",
    "themes": "groups.theme_table",
    "weights": "scoring.scores",
    "what_if": "ranking.what_if",
}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'wordheft' has no attribute {name!r}")
    return getattr(import_module(f"wordheft.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__

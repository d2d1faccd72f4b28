"""Tune tf-idf by eye. The names listed here are the public API; every submodule is private."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wordheft.analysis.bursts import bursts as bursts
    from wordheft.analysis.filtering import select as select
    from wordheft.analysis.groups.comparison import contrast as contrast
    from wordheft.analysis.ranking import keywords as keywords
    from wordheft.analysis.search import search as search
    from wordheft.analysis.what_if import what_if as what_if
    from wordheft.counting import count as count
    from wordheft.errors import WordheftError as WordheftError
    from wordheft.reading import Corpus as Corpus
    from wordheft.reading import read as read
    from wordheft.sharing.recipe import load_recipe as load_recipe
    from wordheft.sharing.reference_file import save_reference as save_reference
    from wordheft.vectorizer import Vectorizer as Vectorizer
    from wordheft.weighting.presets import preset as preset
    from wordheft.weighting.scoring import weights as weights

# Each name is imported on first use, so that `wordheft --help` does not wait for pandas.
_MODULE_OF = {
    "Corpus": "reading",
    "Vectorizer": "vectorizer",
    "WordheftError": "errors",
    "bursts": "analysis.bursts",
    "contrast": "analysis.groups.comparison",
    "count": "counting",
    "keywords": "analysis.ranking",
    "load_recipe": "sharing.recipe",
    "preset": "weighting.presets",
    "read": "reading",
    "save_reference": "sharing.reference_file",
    "search": "analysis.search",
    "select": "analysis.filtering",
    "weights": "weighting.scoring",
    "what_if": "analysis.what_if",
}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'wordheft' has no attribute {name!r}")
    return getattr(import_module(f"wordheft.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__

"""Named weightings: our own, and those that match other tools."""

from dataclasses import dataclass
from typing import Any

from wordheft.errors import WordheftError
from wordheft.weighting.scheme import Scheme
from wordheft.wording import listed, suggestion


@dataclass(frozen=True)
class Preset:
    scheme: Scheme
    meaning: str
    matches_a_tool: bool = False


PRESETS = {
    "classic": Preset(Scheme(), "repetition and rarity in balance"),
    "rarity-boost": Preset(Scheme(rarity_boost=1), "lifts words found in one document only"),
    "no-log": Preset(Scheme(idf="inverse"), "rarity without the logarithm"),
    "textbook": Preset(Scheme("raw", "log-plus-one"), "common words keep some weight"),
    "bm25": Preset(Scheme("bm25", "bm25"), "what search engines use"),
    "sklearn": Preset(Scheme("raw", "smooth", norm="l2"), "scikit-learn's TfidfVectorizer", True),
    "gensim": Preset(Scheme("raw", base="2", norm="l2"), "gensim's TfidfModel", True),
    "quanteda": Preset(Scheme("raw", base="10"), "quanteda's dfm_tfidf", True),
    "tidytext": Preset(Scheme("relative"), "tidytext's bind_tf_idf", True),
    "voyant": Preset(Scheme("relative", base="10"), "Voyant Tools", True),
}

SMART_LETTERS = {
    "tf": {"n": "raw", "l": "log", "d": "double-log", "a": "augmented", "b": "boolean", "L": "log-average"},
    "idf": {"n": "none", "f": "log", "t": "padded", "p": "probabilistic"},
    "norm": {"n": "none", "c": "l2"},
}


def preset(name: str = "classic", **changes: Any) -> Scheme:
    """A named weighting, or `smart:XYZ`, with any of its settings changed. Frozen and hashable."""
    typed = str(name).strip()
    folded = typed.lower().replace("_", "-")
    if folded.startswith("smart:"):
        return _smart(typed.partition(":")[2]).changed(**changes)
    if folded not in PRESETS:
        raise WordheftError(f"There is no preset “{name}”; {suggestion(folded, [*PRESETS, 'smart:XYZ'])}")
    return PRESETS[folded].scheme.changed(**changes)


def preset_name(scheme: Scheme) -> str | None:
    return next((name for name, row in PRESETS.items() if row.scheme == scheme), None)


def nearest_preset(scheme: Scheme) -> str:
    """The preset from which the fewest settings differ."""
    return min(PRESETS, key=lambda name: len(scheme.changes_from(PRESETS[name].scheme)))


def _smart(code: str) -> Scheme:
    if len(code) != len(SMART_LETTERS):
        raise WordheftError("A SMART code is three letters, for tf, idf and norm, as in smart:ltc.")
    settings = {}
    for letter, (part, known) in zip(code, SMART_LETTERS.items(), strict=True):
        if letter not in known:
            raise WordheftError(f"“{letter}” is no SMART letter for the {part}; use {listed(known, 'or')}.")
        settings[part] = known[letter]
    return Scheme(base="2").changed(**settings)

"""Named weightings: our own, and those that match other tools."""

from dataclasses import dataclass
from typing import Any

from wordheft.errors import WordheftError
from wordheft.scoring.variants import NORMS, TF
from wordheft.scoring.weighting import Weighting
from wordheft.wording import listed, suggestion


@dataclass(frozen=True)
class Preset:
    weighting: Weighting
    meaning: str
    matches_a_tool: bool = False


PRESETS = {
    "classic": Preset(Weighting(), "repetition and rarity in balance"),
    "rarity-boost": Preset(Weighting(rarity_boost=1), "lifts words found in one document only"),
    "no-log": Preset(Weighting(idf="inverse"), "rarity without the logarithm"),
    "textbook": Preset(Weighting("raw", "log-plus-one"), "common words keep some weight"),
    "bm25": Preset(Weighting("bm25", "bm25"), "what search engines use"),
    "sklearn": Preset(Weighting("raw", "smooth", norm="l2"), "scikit-learn's TfidfVectorizer", True),
    "gensim": Preset(Weighting("raw", base="2", norm="l2"), "gensim's TfidfModel", True),
    "quanteda": Preset(Weighting("raw", base="10"), "quanteda's dfm_tfidf", True),
    "tidytext": Preset(Weighting("relative"), "tidytext's bind_tf_idf", True),
    "voyant": Preset(Weighting("relative", base="10"), "Voyant Tools", True),
}
# The weighting of the built-in recipe has a name too, but is no preset to compare single words by.
# The model of `shape` is fitted to it; see benchmarks/fit_shape.py.
_NAMED = {name: row.weighting for name, row in PRESETS.items()} | {
    "keyphrases": Weighting("log", "padded", tf_weight=2.9, opening=1, keyphrase_shape=1.5, full_names=2.5)
}

SMART_LETTERS = {
    "tf": {"n": "raw", "l": "log", "d": "double-log", "a": "augmented", "b": "boolean", "L": "log-average"},
    "idf": {"n": "none", "f": "log", "t": "padded", "p": "probabilistic"},
    "norm": {"n": "none", "c": "l2"},
}


def preset(name: str = "classic", **changes: Any) -> Weighting:
    """A named weighting, or `smart:XYZ`, with any of its settings changed. Frozen and hashable."""
    typed = str(name).strip()
    folded = typed.lower().replace("_", "-")
    if folded.startswith("smart:"):
        return _smart(typed.partition(":")[2]).changed(**changes)
    if folded not in _NAMED:
        raise WordheftError(f"There is no preset “{name}”; {suggestion(folded, [*PRESETS, 'smart:XYZ'])}")
    return _NAMED[folded].changed(**changes)


def preset_name(weighting: Weighting) -> str | None:
    return next((name for name, named in _NAMED.items() if named == in_effect(weighting)), None)


def in_effect(weighting: Weighting) -> Weighting:
    """Without the positions of sliders that have no say, such as k1 once the tf is no longer bm25."""
    idle = {name for row in (*TF.values(), *NORMS.values()) for name in row.parameters}
    idle -= {slider.id for slider in weighting.sliders()}
    changes = {
        name: usual for name in idle if getattr(weighting, name) != (usual := getattr(Weighting, name))
    }
    return weighting.changed(**changes) if changes else weighting


def smart_code(weighting: Weighting) -> str | None:
    letters = (
        next((letter for letter, variant in known.items() if variant == getattr(weighting, part)), "")
        for part, known in SMART_LETTERS.items()
    )
    code = "".join(letters)
    return code if len(code) == len(SMART_LETTERS) and _smart(code) == in_effect(weighting) else None


def nearest_preset(weighting: Weighting) -> str:
    """The preset from which the fewest settings differ."""
    return min(_NAMED, key=lambda name: len(weighting.changes_from(_NAMED[name])))


def _smart(code: str) -> Weighting:
    if len(code) != len(SMART_LETTERS):
        raise WordheftError("A SMART code is three letters, for tf, idf and norm, as in smart:ltc.")
    settings = {}
    for letter, (part, known) in zip(code, SMART_LETTERS.items(), strict=True):
        if letter not in known:
            raise WordheftError(f"“{letter}” is no SMART letter for the {part}; use {listed(known, 'or')}.")
        settings[part] = known[letter]
    return Weighting(base="2").changed(**settings)

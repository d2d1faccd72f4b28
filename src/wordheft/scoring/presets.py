"""Named weightings: our own, and those that match other tools."""

from dataclasses import dataclass, replace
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
    "classic": Preset(Weighting(), "balanced"),
    "rarity-boost": Preset(Weighting(rarity_boost=1), "lifts unique words"),
    "no-log": Preset(Weighting(idf="inverse"), "favours the rarest"),
    "textbook": Preset(Weighting("raw", "log-plus-one"), "keeps common words"),
    "bm25": Preset(Weighting("bm25", "bm25"), "as search engines do"),
    "sklearn": Preset(Weighting("raw", "smooth", norm="l2"), "scikit-learn", True),
    "gensim": Preset(Weighting("raw", base="2", norm="l2"), "gensim", True),
    "quanteda": Preset(Weighting("raw", base="10"), "quanteda", True),
    "tidytext": Preset(Weighting("relative"), "tidytext", True),
    "voyant": Preset(Weighting("relative", base="10"), "Voyant Tools", True),
}
# The weighting of the built-in recipe has a name too, but is no preset to compare single words by.
# The model of `shape` is fitted to it; see benchmarks/fit_shape.py.
_NAMED = {name: row.weighting for name, row in PRESETS.items()} | {
    "keyphrases": Weighting(
        "log", "padded", tf_weight=2.9, opening=1, keyphrase_shape=1.5, full_names=2.5, measures_opening=True
    )
}

SMART_LETTERS = {
    "tf": {"n": "raw", "l": "log", "d": "double-log", "a": "augmented", "b": "boolean", "L": "log-average"},
    "idf": {"n": "none", "f": "log", "t": "padded", "p": "probabilistic"},
    "norm": {"n": "none", "c": "l2"},
}


def preset(name: str = "classic", **changes: Any) -> Weighting:
    """Give a named weighting, with any of its settings changed.

    Parameters
    ----------
    name : str, default "classic"
        "classic", "rarity-boost", "no-log", "textbook", "bm25" or "keyphrases"; "sklearn", "gensim",
        "quanteda", "tidytext" or "voyant" for that tool's numbers; or a SMART code such as "smart:ltc".
    **changes : settings
        Any of the following. The others stay as the preset has them.
    tf : str
        "raw", "relative", "max", "log", "boolean", "sqrt", "augmented", "double-log", "log-average"
        or "bm25".
    idf : str
        "none", "inverse", "log", "log-plus-one", "smooth", "padded", "max", "probabilistic" or "bm25".
    norm : {"none", "l1", "l2", "pivoted"}
        What each document's scores are divided by.
    base : {"e", 2, 10}
        The base of the logarithms.
    tf_weight, idf_weight : float, 0 to 3
        The exponents of tf and of idf.
    rarity_boost : float, 0 to 3
        A lift for words that are found in one document only.
    df_threshold : int, 1 to 10
        The mentions that a document needs to add to a term's df.
    K : float, 0 to 1
        The head start of every word under the tf "augmented".
    k1, b : float, 0 to 3 and 0 to 1
        Under the tf "bm25", how slowly repeats level off, and how much length counts against.
    slope : float, 0 to 1
        Under the norm "pivoted", how much a document's own length counts.
    early_words, opening : float, 0 to 2
        Favour what comes first; `opening` does so more gently. Unless it is given, "keyphrases" takes an
        `opening` of 1 for documents that name their subjects early, and 0 for others.
    whole_phrases, clustered_words : float, 0 to 2
        Favour what stands alone, and words that come in bunches.
    longer_phrases : float, -1 to 3
        Favours terms of several words.
    keyphrase_shape, full_names : float, 0 to 3
        Favour what reads as a subject, and credit a name with the mentions of its surname.
    formula : str
        Your own formula in place of tf times idf, such as "sqrt(count) * idf^a".
    letters : dict
        The value of each free letter of that formula, from -3 to 3; 1 if it is not given.

    Returns
    -------
    Weighting
        Frozen and hashable.

    Examples
    --------
    >>> wordheft.preset("bm25", k1=1.5)
    Weighting(tf='bm25', idf='bm25', k1=1.5)
    """
    typed = str(name).strip()
    folded = typed.lower().replace("_", "-")
    if folded.startswith("smart:"):
        return _smart(typed.partition(":")[2]).changed(**changes)
    if folded not in _NAMED:
        raise WordheftError(f"There is no preset “{name}”; {suggestion(folded, [*PRESETS, 'smart:XYZ'])}")
    return _NAMED[folded].changed(**changes)


def for_keyphrases(weighting: Weighting) -> Weighting:
    """That tf-idf with the keyphrase factors, without which a list of phrases is one of fragments."""
    usual = _NAMED["keyphrases"]
    factors = {name: getattr(usual, name) for name in ("opening", "keyphrase_shape", "full_names")}
    return replace(weighting, **factors, measures_opening=True)


def own_presets(keyphrases: bool) -> dict[str, Weighting]:
    """Those that match no other tool, as a list of single words or one of keyphrases uses them."""
    ours = {name: row.weighting for name, row in PRESETS.items() if not row.matches_a_tool}
    if not keyphrases:
        return ours
    return {"keyphrases": _NAMED["keyphrases"]} | {name: for_keyphrases(each) for name, each in ours.items()}


def name_in_mode(weighting: Weighting, keyphrases: bool) -> str | None:
    """The preset that gives this weighting when it is chosen in that mode."""
    return preset_name(weighting) if weighting.measures_opening == keyphrases else None


def preset_name(weighting: Weighting) -> str | None:
    return next((name for name, named in _NAMED.items() if _is_made_of(weighting, named)), None)


def _is_made_of(weighting: Weighting, named: Weighting) -> bool:
    """Whether it is that weighting, as it stands or `for_keyphrases`."""
    if weighting.measures_opening:
        named = for_keyphrases(named).changed(opening=weighting.opening)
    return in_effect(weighting) == named


def changes_from_preset(weighting: Weighting, name: str) -> dict[str, Any]:
    """What makes this weighting of the preset on any corpus, so an opening that it would measure is given."""
    named = _NAMED[name]
    return weighting.changes_from(named) | ({"opening": weighting.opening} if named.measures_opening else {})


def in_effect(weighting: Weighting) -> Weighting:
    """Without the positions of sliders that have no say, such as k1 once the tf is no longer bm25."""
    weighting = weighting.fixed()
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
    return code if len(code) == len(SMART_LETTERS) and _is_made_of(weighting, _smart(code)) else None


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

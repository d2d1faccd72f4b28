"""What tells a German name from a noun, which has a capital too."""

import re

import numpy as np

from wordheft.arrays import among, matching
from wordheft.counts.capitals.capital_use import GERMAN, CapitalUse
from wordheft.counts.capitals.dictionary import common_words, dictionary_of
from wordheft.text.languages.frequency_bands import TENFOLD, bands_of

_ARTICLES = """
der die das des dem den ein eine einer eines einem einen kein keine keiner keinem keinen am im ins vom beim
zum zur dieser diese dieses diesem diesen sein seine seiner seinem seinen ihr ihre ihrer ihrem ihren mein
meine meiner meinem meinen unser unsere unserer unserem unseren jeder jede jedes jedem jeden alle viele mehr
"""
_BEFORE_PLACES = ("in", "nach", "aus", "von", "bei")
_NOUN_ENDING = r"(?:ung|heit|keit|schaft|tion|tät|nis|ismus|ment|tum|ik|enz|anz|ur)(?:en|se)?$|innen$"
_PLACE_ENDING = r"...(?:land|[abdelnrt]ien|stan|b[eu]rg|dorf|hausen|heim|ingen|bach|furt)s?$"
_PLURALS = ("en", "e", "n", "es", "ern", "nen")
_LAST_VOWEL = re.compile("(au|[aou])(?=[^aeiouäöü]+$)")
_UMLAUTS = {"a": "ä", "o": "ö", "u": "ü", "au": "äu"}
# A name is spelled alike in these, and a German noun is not.
_ABROAD = ("en", "fr", "es", "it")
# Where wordfreq's long lists end.
_RAREST_BAND = 800
_SHORTEST_PART, _LONGEST_PART = 4, 20


def german_clues(use: CapitalUse, words: np.ndarray) -> dict[str, np.ndarray]:
    folded = use.vocabulary.folded.take(words)
    written = use.vocabulary.words.take(words).to_pylist()
    lowered = [word.casefold() for word in written]
    home, abroad = _bands((GERMAN,), lowered), _bands(_ABROAD, lowered)
    is_place, listed = matching(folded, _PLACE_ENDING).copy(), dictionary_of(GERMAN)
    for n in np.flatnonzero(is_place).tolist():
        # Unlike Syrien, Familien is a plural.
        is_place[n] = listed.get(written[n], written[n]) in (written[n], written[n].removesuffix("s"))
    is_compound = np.array(list(map(_is_compound, lowered)), bool) & (abroad == _RAREST_BAND) & ~is_place
    # Most words are such compounds, and the dictionary is slow.
    asked = np.flatnonzero(~is_compound)
    entries = np.zeros((len(words), 3), bool)
    entries[asked] = np.array([_entries(written[n]) for n in asked.tolist()], bool).reshape(-1, 3)
    is_listed, is_listed_small, is_inflected = entries.T
    return _neighbours(use, words) | {
        "always": np.ones(len(words)),
        "share_small": use.n_small[words] / use.per_form(use.frequency)[words],
        "listed_small": is_listed_small,
        "listed_small_and_never_by_choice": is_listed_small & (use.n_chosen[words] == 0),
        "listed_with_capital": is_listed,
        "inflected": is_inflected & ~is_place,
        "compound": is_compound,
        "ends_as_noun": matching(folded, _NOUN_ENDING),
        "ends_as_place": is_place,
        "known_abroad": abroad < _RAREST_BAND,
        "as_common_abroad": (abroad < _RAREST_BAND) & (abroad < home + TENFOLD),
        "common_at_home": (_RAREST_BAND - home) / TENFOLD,
    }


def _entries(word: str) -> tuple[bool, bool, bool]:
    """Whether it is listed, listed in small letters, and takes any ending but the s that a name takes."""
    listed = dictionary_of(GERMAN)
    lemma, is_small = listed.get(word), listed.get(word.lower(), "").islower()
    if lemma is None or word not in (lemma, f"{lemma}s"):
        return lemma is not None, is_small, lemma is not None
    with_umlaut = _LAST_VOWEL.sub(lambda vowel: _UMLAUTS[vowel[0]], lemma)
    plurals = [*(lemma + ending for ending in _PLURALS), f"{with_umlaut}e"]
    return True, is_small, any(listed.get(plural) == lemma for plural in plurals)


def _is_compound(word: str) -> bool:
    common = common_words(GERMAN)
    return any(word[-n:] in common for n in range(_SHORTEST_PART, min(len(word) - 2, _LONGEST_PART)))


def _bands(languages: tuple[str, ...], words: list[str]) -> np.ndarray:
    """How rare each word is in the language that uses it most."""
    found = dict.fromkeys(words, _RAREST_BAND)
    for language in languages:
        for band, listed in enumerate(bands_of(language)):
            for word in filter(found.__contains__, listed):
                found[word] = min(found[word], band)
    return np.array([found[word] for word in words])


def _neighbours(use: CapitalUse, words: np.ndarray) -> dict[str, np.ndarray]:
    """The share of its occurrences within sentences that have each kind of word beside them."""
    vocabulary, stream = use.vocabulary, use.vocabulary.stream
    is_content = ~vocabulary.is_function_word
    is_adjective = use.is_small & is_content & matching(vocabulary.folded, "e[mnrs]?$")
    is_open = ~stream.lexicon.ends_in_break | matching(stream.pieces.texts, r"^(?:\p{Lu}|Dr|Prof)\. $")
    kinds = {
        "after_article": (-1, among(vocabulary.folded, _ARTICLES.split()) | is_adjective),
        "after_preposition": (-1, among(vocabulary.folded, _BEFORE_PLACES)),
        "after_capital": (-1, use.has_capital & is_content),
        "before_capital": (1, use.has_capital & is_content),
    }
    times = {name: np.zeros(len(use.form_of)) for name in kinds}
    for ids, places in use.chosen_capitals():
        for name, (step, is_kind) in kinds.items():
            neighbours = use.first_word[ids.take(places + step, mode="clip")]
            found = places[is_kind[neighbours] & is_open[ids[places + min(step, 0)]]]
            times[name] += np.bincount(use.first_word[ids[found]], minlength=len(use.form_of))
    # The one that is added makes a single occurrence count for less than many.
    return {name: use.per_form(each)[words] / (use.n_chosen[words] + 1) for name, each in times.items()}

"""The clues that a word with a capital is a name, and the verdict of their fitted weights."""

import re
import tomllib
from functools import cache, partial
from importlib.resources import files

import numpy as np

from wordheft.arrays import among, matching
from wordheft.counts.capitals.capital_use import GERMAN, CapitalUse
from wordheft.counts.capitals.dictionary import common_words, dictionary_of
from wordheft.counts.capitals.german_clues import german_clues
from wordheft.text.units.normaliser import Normaliser

# Darcy, McKinley and O'Neill, but not RNAs, T-cell or Sox2. Nothing tells NATO from DNA, so neither is one.
_SHAPE_OF_NAME = r"^(?:\p{Lu}')?\p{Lu}\p{Ll}\PN*$"
# As in IgG and Toll-like.
_END_OF_NO_NAME = r"\p{Lu}s?$|-\p{Ll}+$"
# Of a form's occurrences, so many must have the capital.
_LEAST_SHARE, _LEAST_GERMAN_SHARE = 0.1, 0.5
_SEVERAL_TIMES = 3
# To hide a subject is worse than to leave a name. At 0.6, recall on the fitting parts stays above 75%.
_LEAST_LOG_ODDS = np.log(0.6 / 0.4)
# These have a capital in English and German, and name no person, place or firm.
_CALENDAR = """
january february march april may june july august september october november december jan feb mar apr jun
jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday mondays tuesdays
wednesdays thursdays fridays saturdays sundays januar februar märz mai juni juli oktober dezember montag
dienstag mittwoch donnerstag freitag samstag sonntag
"""
# These languages give a capital to the adjectives of peoples and creeds.
_ADJECTIVES = {
    "en": re.compile(r"..(?:[bceim]an|ish|ese|ic|is[mt]|ench|iet|[lnq]i)s?$"),
    "nl": re.compile(r"...(?:se|sche?|aans|ands)$"),
}
# Russian and Polish do so only within the name of something else, and many surnames end alike.
_SLAVIC_ADJECTIVE = (
    r"..(?:[сц]к|н)(?:[иыо]й|ая|ое|ого|ому?|ую|[иы][ехм]|[иы]ми)$"
    r"|(?:[sc]k|[nw])(?:iego|iej|ich|ie|ego|ej|ych|e|ym)$"
)


def named_words(use: CapitalUse, language: int) -> np.ndarray:
    """One word for each form of a language that is a name."""
    words, normaliser = candidates(use, language), use.vocabulary.normalisers[language]
    if not len(words):
        return words
    clues, weights = clues_of(use, words, normaliser), _weights()[model_of(normaliser.language)]
    is_named = sum(weights[name] * values for name, values in clues.items()) > _LEAST_LOG_ODDS
    # Reviewers write most names in small letters, which the treebanks' writers do not.
    is_named |= clues.get("unlisted_small", False) & (use.n_chosen[words] >= _SEVERAL_TIMES)
    return np.asarray(words[is_named])


def candidates(use: CapitalUse, language: int) -> np.ndarray:
    """The commonest spelling with a capital of each form that could be a name."""
    vocabulary, normaliser = use.vocabulary, use.vocabulary.normalisers[language]
    with_capital, total = use.per_form(use.frequency * use.has_capital), use.per_form(use.frequency)
    least = _LEAST_GERMAN_SHARE if normaliser.language == GERMAN else _LEAST_SHARE
    is_possible = use.has_capital & (use.frequency > 0) & (with_capital >= least * total)
    words = np.flatnonzero(is_possible & ~vocabulary.is_function_word & (vocabulary.languages == language))
    words = words[np.argsort(-use.frequency[words], kind="stable")]
    words = words[np.unique(use.form_of[words], return_index=True)[1]]
    written = vocabulary.words.take(words)
    words = words[matching(written, _SHAPE_OF_NAME) & ~matching(written, _END_OF_NO_NAME)]
    if normaliser.language in ("en", GERMAN):
        words = words[~among(vocabulary.folded.take(words), _CALENDAR.split())]
    is_mostly_upper = (total - use.n_small > 2 * with_capital)[words].tolist()
    is_ruled_out = map(
        partial(_is_ruled_out, normaliser.language), vocabulary.words.take(words).to_pylist(), is_mostly_upper
    )
    return np.asarray(words[~np.fromiter(is_ruled_out, bool)])


def _is_ruled_out(language: str | None, word: str, is_mostly_upper: bool) -> bool:
    # A play's HAMLET is a name, and a reviewer's "Atm" is not.
    if is_mostly_upper and word not in dictionary_of(language):
        return True
    if language in _ADJECTIVES and _ADJECTIVES[language].search(word):
        # The English dictionary has "american" but not "brian". The Dutch one lacks most names.
        return (word.lower() if language == "en" else word) in dictionary_of(language)
    return False


def model_of(language: str | None) -> str:
    return "german" if language == GERMAN else "other"


@cache
def _weights() -> dict[str, dict[str, float]]:
    return tomllib.loads((files(__package__) / "name_weights.toml").read_text(encoding="utf-8"))


def clues_of(use: CapitalUse, words: np.ndarray, normaliser: Normaliser) -> dict[str, np.ndarray]:
    """For some of the `candidates`."""
    if normaliser.language == GERMAN:
        return german_clues(use, words)
    written = use.vocabulary.words.take(words).to_pylist()
    chosen, small, listed = use.n_chosen[words], use.n_small[words], dictionary_of(normaliser.language)
    is_listed_small = np.array([listed.get(normaliser.lower(word), "").islower() for word in written], bool)
    common = common_words(normaliser.language)
    is_common = np.array([word.casefold() in common for word in written], bool)
    return {
        "always": np.ones(len(words)),
        "capital_over_small": np.log((chosen + 0.5) / (small + 0.5)),
        "never_by_choice": chosen == 0,
        "common": is_common,
        "common_and_never_by_choice": is_common & (chosen == 0),
        "ends_as_adjective": matching(use.vocabulary.folded.take(words), _SLAVIC_ADJECTIVE),
        "ever_small": small > 0,
        # A language without a dictionary has none of these three.
        "listed_small": is_listed_small,
        "unlisted_small": ~is_listed_small & bool(listed),
        "listed_with_capital": np.array([word in listed for word in written], bool),
    }

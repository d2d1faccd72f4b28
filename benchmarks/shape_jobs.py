"""The models that `fit_shape.py` fits: the sets, the features and the prior of each."""

from dataclasses import dataclass

import numpy as np

from wordheft.text.word_classes.shape import Feature, MeasureWeights, feature_of
from wordheft.text.word_classes.tables import ROLES
from wordheft.text.word_classes.traits import Trait as T

# What grammar says before any label is seen. A fit starts from its prior, and pays for straying from it.
ANY_LANGUAGE = [
    {"word": "content function", "starts": 1.5, "joins": 1.5},
    {"word": "function", "joins": -3.5},
]
LISTED_WORDS = [
    {"word": "link", "joins": 1.2},
    {"word": "numeral", "outside": 3, "starts": -1.5},
    {"word": "generic", "outside": 1},
]
# Else the weights of the stems would stand in for this list, and a verb that the sets lack would pass.
LISTED_VERBS = [{"word": "verb", "outside": 1.5}]
# Where a table says the rest.
BY_TABLE = [
    {"word": "content function", "starts": 0.5},
    {"word": "function", "joins": -2.5},
    {"word": "numeral", "outside": 3, "starts": -1.5},
    {"word": "generic", "outside": 1.5},
    {"word": "vague", "outside": 2.5},
]
# In English the noun comes last. These come from a smaller fit, on the train splits of Inspec and SemEval.
NOUN_LAST = [
    {"word": "verb", "outside": 1.1, "ends": -0.3},
    {"word": "vague", "outside": 2.1},
    {"word": "adverb", "outside": 0.6, "ends": -1.5},
    {"word": "noun", "outside": -0.2, "ends": 0.2},
    {"word": "gerund", "ends": 0.8},
    {"word": "participle", "outside": -0.2, "ends": -0.5},
    {"word": "possessive", "outside": 1.2},
    {"word": "hyphenated", "outside": -0.3},
    {"word": "acronym", "outside": 0.5, "ends": 0.2},
    {"before": "content function", "word": "capital", "outside": -0.7},
    {"word": "participle", "after": "function punctuation", "outside": 1.5},
    {"word": "plural", "after": "content", "outside": 0.5, "ends": 0.2},
    {"before": "link preposition", "word": "gerund", "after": "content", "outside": 0.9},
    {"before": "content", "outside": -0.7},
    {"before": "punctuation", "outside": -0.5},
    {"before": "plural", "outside": 1.1, "ends": 0.4},
    {"before": "vague adjective", "outside": -0.8, "ends": -0.3},
    {"before": "adverb", "outside": 0.5, "ends": -0.9},
    {"before": "link preposition conjunction", "outside": -0.7, "ends": 0.2},
    {"before": "subject", "outside": 0.4},
    {"before": "infinitive", "outside": 0.3, "ends": 1.2},
    {"after": "content", "outside": -0.5},
    {"after": "punctuation conjunction", "outside": -0.3},
    {"after": "determiner", "outside": 0.5},
    {"after": "link", "ends": -0.4},
]
# In French the noun comes first, and "de" ties another to it.
NOUN_FIRST = [
    {"word": "content function", "outside": -1, "ends": 0.5, "starts": -1, "joins": -1},
    {"word": "link", "joins": 1.8},
    {"word": "contraction", "joins": 2.5},
    {"word": "verb", "outside": 2},
    {"word": "vague", "outside": 2.5},
    {"word": "adverb", "outside": 1.5, "ends": -1},
    {"before": "subject", "outside": 2},
    {"word": "finite", "outside": 2},
    {"word": "infinitive", "outside": 2},
    {"word": "gerund", "outside": 1},
    {"word": "adjective", "starts": -1},
    {"word": "participle", "outside": 1, "starts": -1},
    {"before": "content", "starts": -1},
    {"before": "determiner", "outside": -1, "joins": -1.5},
    {"before": "auxiliary", "outside": 1.5},
    {"after": "determiner", "outside": 1},
]


def _singly(feature):
    """The features with one trait each that add up to a feature which names several in one place."""
    if np.count_nonzero(feature.traits) > 1:
        return [feature]
    return [
        Feature(tuple(int(trait) * bool(named) for named in feature.traits), feature.weights)
        for trait in T(max(feature.traits))
    ]


def candidate_features():
    """A constant, every trait in every place, and the pairs that tell more than their parts."""
    traits = [(0, T.CONTENT | T.FUNCTION, 0)]
    for trait in ~T.ADDRESS:
        traits += [(trait, 0, 0), (0, trait, 0), (0, 0, trait)]
    traits += [
        feature.traits for feature in map(feature_of, NOUN_LAST) if np.count_nonzero(feature.traits) > 1
    ]
    for one, other in ((T.CAPITAL, T.CAPITAL), (T.CAPITAL, T.SMALL), (T.SMALL, T.CAPITAL)):
        traits += [(one, other, 0), (0, one, other)]
    return tuple(Feature(tuple(map(int, each)), (1,) * len(ROLES)) for each in traits)


def measures_of(**names_by_place):
    return tuple((place, name) for place, names in names_by_place.items() for name in names.split())


RECURRENCE = measures_of(before="recurs", word="recurs pair_recurs", after="recurs pair_recurs")
FROM_TABLE = measures_of(
    word="table_outside table_ends table_starts table_joins usually_outside", function="table_joins"
)
FURTHER = measures_of(
    before="mentions commonness",
    word="mentions commonness letters acronym_follows "
    "pair_share pair_share_of_first usually_first usually_last",
    after="mentions commonness pair_share pair_share_of_first",
)
PLAIN_TRAITS = T.CONTENT | T.FUNCTION | T.PUNCTUATION | T.ACRONYM | T.HYPHENATED | T.SHORT | T.LONG
# A capital means something else in German, and the tables know what it means in each language.
CASE_TRAITS = T.CAPITAL | T.SMALL
# No labelled set holds speeches, so this is not fitted: a word in a salutation is outside.
SALUTATION = MeasureWeights("word", "in_salutation", (8, 0, 0, 0))


@dataclass(frozen=True)
class Job:
    sets: tuple[str, ...]
    traits: int
    measures: tuple[tuple[str, str], ...]
    # The price, in points of F, of a weight's squared distance from the prior.
    penalty: float
    prior: tuple[Feature, ...]
    # The prior's weight for what a table says of each role. At 2, the table is taken at its word.
    trust: float = 0
    fits_table: bool = True
    has_stems: bool = False

    @property
    def features(self):
        return [row for row in FEATURES if all(traits & self.traits or not traits for traits in row.traits)]


def prior_of(*lists):
    return tuple(feature_of(row) for rows in lists for row in rows)


FEATURES = candidate_features()
ENGLISH = ("Inspec", "SemEval", "KPCrowd")
ENGLISH_PRIOR = prior_of(ANY_LANGUAGE, LISTED_WORDS, LISTED_VERBS) + tuple(
    each for feature in prior_of(NOUN_LAST) for each in _singly(feature)
)
FRENCH_PRIOR = prior_of(ANY_LANGUAGE, LISTED_WORDS, NOUN_FIRST)
TABLE_PRIOR = prior_of(BY_TABLE)
TABLE_TRAITS = PLAIN_TRAITS | T.VAGUE | T.GENERIC | T.NUMERAL
JOBS = {
    "shape-en": Job(ENGLISH, ~T(0), RECURRENCE + FROM_TABLE + FURTHER, 0.015, ENGLISH_PRIOR, has_stems=True),
    "shape-fr": Job(("TALN",), ~T(0), RECURRENCE + FROM_TABLE, 0.04, FRENCH_PRIOR),
    # These serve other languages than they are fitted on, so they keep closer to the prior.
    "shape-tables": Job(
        (*ENGLISH, "TALN"), TABLE_TRAITS, RECURRENCE + FROM_TABLE, 0.15, TABLE_PRIOR, trust=1.6
    ),
    # One long word of German or Dutch says as much as a phrase, which no fit on these sets would know.
    "shape-compounds": Job(
        (*ENGLISH, "TALN"),
        TABLE_TRAITS,
        RECURRENCE + FROM_TABLE + measures_of(word="letters commonness"),
        0.15,
        TABLE_PRIOR,
        trust=1.6,
        fits_table=False,
    ),
    "shape-other": Job(
        (*ENGLISH, "TALN"), PLAIN_TRAITS | CASE_TRAITS, RECURRENCE, 0.04, prior_of(ANY_LANGUAGE)
    ),
}

"""The labelled keyphrase sets, which of their documents are for fitting, and F@10.

Each line of a set holds `id`, `text` and `keywords_stemmed`: every gold keyword's accepted stemmed forms.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import mean

import Stemmer
from nltk.stem.porter import PorterStemmer

TOP = 10
_FRENCH = Stemmer.Stemmer("french")


def _french_stem(word):
    """The gold keeps the d' of "d'information", which Snowball has since learned to take off."""
    clitic, apostrophe, bare = word.rpartition("'")
    return clitic + apostrophe + _FRENCH.stemWord(bare)


# The stemmers that made the gold.
_STEM = {
    "en": cache(PorterStemmer().stem),
    "fr": cache(_french_stem),
    "pl": cache(Stemmer.Stemmer("polish").stemWord),
}


@dataclass(frozen=True)
class KeyphraseSet:
    """A set with one file is fitted on its first, third, fifth… documents, and the others are held out."""

    name: str
    language: str
    # None if nothing is fitted on it.
    train: str | None
    test: str

    def is_fitted(self, place):
        return self.train != self.test or place % 2 == 0

    def is_held_out(self, place):
        return self.train != self.test or place % 2 == 1


SETS = (
    KeyphraseSet("Inspec", "en", "inspec-train.jsonl", "inspec-test.jsonl"),
    KeyphraseSet("SemEval", "en", "semeval2010-train.jsonl", "semeval2010-test.jsonl"),
    KeyphraseSet("KPCrowd", "en", "kpcrowd-train.jsonl", "kpcrowd-train.jsonl"),
    KeyphraseSet("TALN", "fr", "taln-fr.jsonl", "taln-fr.jsonl"),
)
POLISH = KeyphraseSet("PAK", "pl", None, "pak2018-pl.jsonl")


def read_records(path: Path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def stemmed_forms(term, language):
    """Some sets stem a hyphenated word as a whole, and others each part of it."""
    words, stem = term.lower().split(), _STEM[language]
    return {
        " ".join(map(stem, words)),
        " ".join("-".join(map(stem, word.split("-"))) for word in words),
    }


def f_score(terms, gold, language):
    """A listed term meets at most one gold keyword, and a gold keyword is met at most once."""
    unmet = [set(forms) for forms in gold]
    for term in terms:
        if met := next((keyword for keyword in unmet if keyword & stemmed_forms(term, language)), None):
            unmet.remove(met)
    return 2 * (len(gold) - len(unmet)) / (len(terms) + len(gold))


def mean_f(lists, records, language):
    pairs = zip(lists, records, strict=True)
    return 100 * mean(f_score(terms, record["keywords_stemmed"], language) for terms, record in pairs)

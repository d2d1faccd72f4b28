"""Corpora, weightings and formulas for the tests of every layer above counting."""

from functools import cache
from itertools import product

import numpy as np
from hypothesis import strategies as st

import wordheft
from wordheft.bundled import SAMPLE_CORPUS
from wordheft.counts.quantities import QUANTITIES
from wordheft.scoring.variants import BEYOND, IDF, LOG_BASES, NORMS, SLIDERS, TF
from wordheft.scoring.weighting import Weighting

COUNCIL = SAMPLE_CORPUS / "council"
TINY = SAMPLE_CORPUS / "tiny"
WORDS = ["".join(letters) for letters in product("bdfgklmnpr", "aeiou", "stvwxz", "aeiouy")]


def counted(texts, **options):
    return wordheft.count(wordheft.Corpus.from_texts(texts), **{"stop_words": "none", **options})


@cache
def council(**options):
    return wordheft.count(wordheft.read(COUNCIL), **options)


@cache
def zipf(seed, lengths=(300, 2, 40, 0, 120, 1, 200), words=150, **options):
    """Texts with a natural spread of counts. A length of 0 is a document that the word filters empty."""
    random = np.random.default_rng(seed)
    odds = 1 / np.arange(1, words + 1) ** 0.8
    texts = [
        " ".join(random.choice(WORDS[:words], length, p=odds / odds.sum())) or "1 2" for length in lengths
    ]
    return counted(texts, **options)


def positions(slider):
    return st.sampled_from([slider.low, slider.high, getattr(Weighting(), slider.id)]) | st.sampled_from(
        slider.steps
    )


def weightings(beyond=True, **fixed):
    tables = {"tf": TF, "idf": IDF, "norm": NORMS, "base": LOG_BASES}
    settings = {name: st.sampled_from(list(table)) for name, table in tables.items()}
    settings |= {name: positions(slider) for name, slider in SLIDERS.items() if slider not in BEYOND}
    settings["df_threshold"] = st.sampled_from([1, 1, 2, 5])
    plain = st.builds(Weighting, **settings | fixed)
    further = st.builds(Weighting, **settings | {slider.id: positions(slider) for slider in BEYOND} | fixed)
    return plain | further if beyond else plain


def _compound(part):
    return st.one_of(
        st.builds("({} {} {})".format, part, st.sampled_from("+-*/"), part),
        st.builds("{} {} {}".format, part, st.sampled_from("+-*/"), part),
        st.builds("({})^{}".format, part, st.sampled_from(["2", "-1", "a", "0.5^2"])),
        st.builds("{}({})".format, st.sampled_from(["log", "ln", "log2", "log10", "sqrt", "abs", "-"]), part),
        st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), part, part),
    )


formulas = st.recursive(
    st.sampled_from([*QUANTITIES, "tf", "idf", "N", "e", "a", "b", "2", "0.123456789"]),
    _compound,
    max_leaves=6,
)
any_weighting = weightings() | weightings(formula=formulas)

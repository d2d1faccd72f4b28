"""Every formula, written once. A new variant is a new row; those for groups are in `keyness.py`."""

from dataclasses import dataclass
from math import log
from typing import NamedTuple

from wordheft.counts.quantities import QUANTITIES

SCORE = "(tf ^ tf_weight + rarity_boost / N * peak) * idf ^ idf_weight"


@dataclass(frozen=True)
class Variant:
    id: str
    label: str
    expression: str
    # Completes the plain sentence: "A word scores by <tf>, times <idf>. <norm>"
    meaning: str
    source: str
    parameters: tuple[str, ...] = ()


class Stop(NamedTuple):
    value: float
    # How far along the track, from 0 to 1.
    place: float
    name: str


@dataclass(frozen=True)
class Slider:
    id: str
    label: str
    low: float
    high: float
    step: float
    meaning: str
    # Set for the sliders beyond tf-idf: the factor by which they multiply the score, with x for the slider.
    factor: str | None = None

    @property
    def steps(self) -> list[float]:
        count = round((self.high - self.low) / self.step)
        return [round(self.low + index * self.step, 6) for index in range(count + 1)]

    @property
    def stops(self) -> tuple[Stop, ...]:
        """Given only where the steps are not spread evenly along the track."""
        return ()


class LogSlider(Slider):
    """Its steps are round numbers, ten to each power of ten. `step` bears only on a typed value."""

    @property
    def steps(self) -> list[float]:
        rounds = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
        values = (round(number * 10.0**power, 6) for power in range(-3, 6) for number in rounds)
        return [value for value in values if self.low <= value <= self.high]

    @property
    def stops(self) -> tuple[Stop, ...]:
        span = self.high / self.low
        return tuple(Stop(value, log(value / self.low, span), f"{value:g}") for value in self.steps)


def _table(*rows: Variant) -> dict[str, Variant]:
    return {row.id: row for row in rows}


# fmt: off
TF = _table(
    Variant("raw", "every use counts", "count", "how often it occurs", "SMART n"),
    Variant("relative", "share of the text", "count / length",
            "its share of the document's words", "tidytext"),
    Variant("max", "every use counts, scaled", "count / max_count",
            "its count against the document's commonest word", "quanteda propmax"),
    Variant("log", "repeats add much less", "1 + log(count)",
            "its count, with each repeat adding less", "SMART l"),
    Variant("boolean", "one use is enough", "1", "being there at all, however often", "SMART b"),
    Variant("sqrt", "repeats add less", "sqrt(count)",
            "the square root of its count", "Lucene's classic similarity"),
    Variant("augmented", "a head start for all", "K + (1 - K) * (count / max_count)",
            "a head start plus its count against the commonest word", "SMART a", ("K",)),
    Variant("double-log", "repeats barely add", "1 + log(1 + log(count))",
            "its count, with repeats adding very little", "SMART d"),
    Variant("log-average", "against the average", "(1 + log(count)) / (1 + log(mean_count))",
            "its damped count against the document's average word", "SMART L"),
    Variant("bm25", "levels off, as in search",
            "count / (count + k1 * (1 - b + b * length / avg_length))",
            "its count, which levels off and allows for the document's length", "Lucene's BM25", ("k1", "b")),
)

IDF = _table(
    Variant("none", "ignores rarity", "1", "", "SMART n"),
    Variant("inverse", "favours the very rarest", "N / df", "how rare it is across documents, undamped",
            "the plain ratio"),
    Variant("log", "favours rare words", "log(N / df)", "how rare it is across documents", "SMART f"),
    Variant("log-plus-one", "keeps common words", "log(N / df) + 1",
            "how rare it is, never less than 1", "scikit-learn without smoothing"),
    Variant("smooth", "evens words out", "log((N + 1) / (df + 1)) + 1",
            "how rare it is, smoothed and never less than 1", "scikit-learn"),
    Variant("padded", "drops no word", "log((N + 1) / df)", "how rare it is, never quite 0", "SMART t"),
    Variant("max", "drops the most common", "max(0, log(max_df / df))",
            "how much rarer it is than the most widespread word", "quanteda inversemax"),
    Variant("probabilistic", "drops common words", "max(0, log((N - df) / df))",
            "the odds against a document holding it", "SMART p"),
    Variant("bm25", "as search engines do", "log(1 + (N - df + 0.5) / (df + 0.5))",
            "how rare it is, as search engines reckon it", "Lucene's BM25"),
)

# A norm's expression is what a document's scores are divided by.
NORMS = _table(
    Variant("none", "leave scores as they are", "1", "", "SMART n"),
    Variant("l1", "scores add up to 1", "L1", "Each document's scores are scaled to add up to 1.",
            "scikit-learn"),
    Variant("l2", "vector of length 1", "L2", "Each document is scaled to a vector of length 1.", "SMART c"),
    Variant("pivoted", "partly scaled", "(1 - slope) * mean_L2 + slope * L2",
            "Each document is scaled only part of the way to the same length.", "gensim's pivot", ("slope",)),
)
NORM_QUANTITIES = {
    "L1": "the sum of the document's scores before the norm",
    "L2": "the length of the document's vector of scores before the norm",
    "mean_L2": "the mean L2 over the corpus",
}
MEANINGS = {name: row.meaning for name, row in QUANTITIES.items()} | NORM_QUANTITIES

SLIDERS = {slider.id: slider for slider in (
    Slider("tf_weight", "tf weight", 0, 3, 0.05, "how much repetition matters"),
    Slider("idf_weight", "idf weight", 0, 3, 0.05, "how much rarity matters"),
    Slider("rarity_boost", "rarity boost", 0, 3, 0.05, "lift for words found only here"),
    Slider("df_threshold", "df threshold", 1, 10, 1, "mentions needed to count"),
    Slider("K", "K", 0, 1, 0.05, "the head start of every word"),
    Slider("k1", "k1", 0, 3, 0.05, "how slowly repeats level off"),
    Slider("b", "b", 0, 1, 0.05, "how much length counts against"),
    Slider("slope", "slope", 0, 1, 0.05, "how much own length counts"),
    Slider("early_words", "early words", 0, 2, 0.05, "favours what comes first",
           "(first + 10) ^ -x"),
    Slider("longer_phrases", "longer phrases", -1, 3, 0.05, "favours several words",
           "min(words, 2.5) ^ x"),
    Slider("whole_phrases", "whole phrases", 0, 2, 0.05, "favours what stands alone",
           "((alone + 0.05) / (1 + 4 * stops)) ^ x"),
    Slider("opening", "opening", 0, 2, 0.05, "early words, but gentler",
           "(first + 30 + length / 150) ^ -x"),
    Slider("keyphrase_shape", "keyphrase shape", 0, 3, 0.05, "favours what reads as a subject",
           "(shape + 0.01) ^ x"),
    Slider("full_names", "full names", 0, 3, 0.05, "credits a name with its surname",
           "surname ^ x"),
    Slider("clustered_words", "clustered words", 0, 2, 0.05, "favours bunched words",
           "(1 + max(burst, 0)) ^ x"),
)}
# fmt: on
WEIGHT_SLIDERS = ("tf_weight", "idf_weight", "rarity_boost")
BEYOND = tuple(slider for slider in SLIDERS.values() if slider.factor)
LOG_BASES = {"e": "ln", "2": "log2", "10": "log10"}


def letter_slider(letter: str) -> Slider:
    return Slider(f"letter:{letter}", letter, -3, 3, 0.05, "a free letter of your formula")

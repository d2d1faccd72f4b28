"""A value at which two words are said to swap gives their new order, just as it is printed."""

import random
import re

import numpy as np

import wordheft
from wordheft.ranking.shifts import swap_sentence
from wordheft.scoring.cells import Cells
from wordheft.scoring.variants import BEYOND

WORDS = [first + second for first in ("ba", "ko", "mi", "tu") for second in ("lam", "rip", "sod", "vek")]
WEIGHTINGS = [
    *map(wordheft.preset, ("classic", "rarity-boost", "no-log", "textbook", "bm25", "sklearn")),
    wordheft.preset(tf="augmented", idf_weight=0.3),
    wordheft.preset(formula="count^a * (N / df)^c"),
]


def test_every_stated_value_swaps_and_a_thousandth_less_does_not():
    rng, n_stated = random.Random(0), 0
    texts = [" ".join(rng.choices(WORDS, [1 / rank**1.5 for rank in range(1, 17)], k=40)) for _ in range(12)]
    counts = wordheft.count(wordheft.Corpus.from_texts(texts), language="en")

    def lead(weighting, document, one, other):
        table = wordheft.keywords(counts, weighting, None, counts.documents[document])
        scores = dict(zip(table["term"], table["score"], strict=True))
        return scores.get(one, 0) - scores.get(other, 0)

    for _ in range(120):
        weighting, document = rng.choice(WEIGHTINGS), rng.randrange(len(texts))
        slider, cells = rng.choice([*weighting.sliders(), BEYOND[0]]), Cells.of_document(counts, document)
        pair = cells.chosen(np.sort(rng.sample(range(len(cells)), 2)))
        sentence = swap_sentence(pair, weighting, slider)
        for one, other, printed in re.findall(r"“(\w+)” passes “(\w+)” at (-?\d+(?:\.\d+)?)", sentence):
            at, less = float(printed), float(printed) - (1 if slider.step == 1 else 0.001)
            before, after = (lead(weighting.moved(slider, each), document, one, other) for each in (less, at))
            assert after > 0 and before < 1e-12, sentence
            n_stated += 1
    assert n_stated > 30

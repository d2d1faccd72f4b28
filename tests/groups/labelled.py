import numpy as np
import pandas as pd
from scoring.makers import WORDS

import wordheft


def labelled(texts, options=None, **labels):
    corpus = wordheft.read(pd.DataFrame({"text": texts, **labels}), text_column="text", keep_markup=True)
    return wordheft.count(corpus, **{"stop_words": "none", **(options or {})})


def random_rows(seed, n_rows=30):
    """Texts, and for each a party or none."""
    random = np.random.default_rng(seed)
    odds = 1 / np.arange(1, 61)
    lengths = random.integers(1, 80, n_rows)
    texts = [" ".join(random.choice(WORDS[:60], length, p=odds / odds.sum())) for length in lengths]
    return texts, [*"xyz", *random.choice([*"xyz", ""], n_rows - 3)]

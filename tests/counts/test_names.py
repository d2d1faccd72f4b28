import numpy as np

import wordheft
from wordheft.counts.names import is_name


def test_a_word_with_a_capital_within_sentences_is_a_name():
    texts = {"a": "Ferries carry Mary Crawford to Bath. The ferries were late."}
    counts = wordheft.count(wordheft.read(texts), language="en", phrases=2)
    named = np.array(counts.terms)[is_name(counts, np.arange(counts.n_terms))]
    assert named.tolist() == ["bath", "crawford", "mary", "mary crawford"]

import numpy as np
from counts.counted import counts_of

from wordheft.counts.proper_names import is_name


def test_a_word_with_a_capital_within_sentences_is_a_name():
    counts = counts_of(
        "Ferries carry Mary Crawford to Bath. The ferries were late.", language="en", phrases=2
    )
    named = np.array(counts.terms)[is_name(counts, np.arange(counts.n_terms))]
    assert [term for term in named if " to " not in term] == ["bath", "crawford", "mary", "mary crawford"]

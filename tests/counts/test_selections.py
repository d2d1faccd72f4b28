"""A selection of rows equals the same documents loaded alone."""

import numpy as np
import pandas as pd
import pytest
from counts.counted import counts_of
from hypothesis import given, settings
from hypothesis import strategies as st

import wordheft
from wordheft.counts.counting import select_rows
from wordheft.counts.lookup.absence import Cause, why_missing
from wordheft.counts.lookup.places import positions, spans
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.counts.lookup.term_names import term_names
from wordheft.counts.quantities import QUANTITIES
from wordheft.text.tokens import stream

WORDS = "ferry Ferry FERRY ferries Ferry's harbour Harbour dock docks docked the of a , . 12 new York"
texts = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=14).map(" ".join)
options = st.fixed_dictionaries(
    {
        "language": st.just("en"),
        "keep_case": st.booleans(),
        "stem": st.booleans(),
        "phrases": st.integers(1, 3),
        "extra_stop_words": st.sampled_from([(), ("new york",)]),
        "merges": st.sampled_from([(), [["harbour", "new York", "dock"]]]),
        "min_df": st.sampled_from([1, 1, 2, 0.4]),
        "max_df": st.sampled_from([None, None, 2, 0.7]),
    }
)
EVERY_QUANTITY = wordheft.preset(formula=" + ".join(QUANTITIES), norm="pivoted", df_threshold=2)


def outcome(make):
    try:
        return make()
    except wordheft.WordheftError as error:
        return str(error)


@settings(max_examples=40)
@given(st.lists(st.tuples(texts, st.booleans()), min_size=2, max_size=7), options)
def test_a_selection_equals_its_documents_loaded_alone(documents, options):
    named = {f"text {n}": text for n, (text, _) in enumerate(documents)}
    mask = np.array([True] + [is_chosen for _, is_chosen in documents[1:]])[::-1]
    chosen = {name: text for (name, text), is_chosen in zip(named.items(), mask, strict=True) if is_chosen}
    whole = outcome(lambda: wordheft.count(wordheft.Corpus.from_texts(named), **options))
    if isinstance(whole, str):
        return
    selected = outcome(lambda: select_rows(whole, mask))
    alone = outcome(lambda: wordheft.count(wordheft.Corpus.from_texts(chosen), **options))
    if isinstance(alone, str):
        assert selected == alone
        return
    assert (selected.documents, selected.terms) == (alone.documents, alone.terms)
    assert term_names(selected).shown(range(alone.n_terms)) == term_names(alone).shown(range(alone.n_terms))
    assert (selected.matrix != alone.matrix).nnz == 0
    assert selected.n_words.tolist() == alone.n_words.tolist()
    for word in ("ferry", "docks", "york", "harbour dock"):
        assert (TermLookup(selected).find(word) is None) == (TermLookup(alone).find(word) is None)
        if TermLookup(alone).find(word) is None:
            assert why_missing(selected, word).cause == why_missing(alone, word).cause
    pd.testing.assert_frame_equal(*(wordheft.keywords(each, EVERY_QUANTITY) for each in (selected, alone)))


def test_a_term_that_was_too_common_comes_back_in_a_selection():
    whole = counts_of("ferry dock", "ferry pier", "ferry quay", "mast", max_df=2)
    assert why_missing(whole, "ferry").cause == Cause.TOO_COMMON
    selected = select_rows(whole, [0, 3])
    assert selected.terms == ["dock", "ferry", "mast"]
    assert (selected.statistics.n_docs, selected.statistics.avg_length) == (2, 1.5)


def test_a_selection_of_a_selection_leads_back_to_the_whole_and_cuts_nothing(monkeypatch):
    whole = counts_of("one dock", "two piers", "three quays", "the fourth mast")
    monkeypatch.setattr(stream, "split_corpus", None)
    inner = select_rows(select_rows(whole, [3, 1, 2]), [False, True, True])
    assert inner.whole is whole
    assert inner.rows.tolist() == [2, 3]
    assert spans(inner, 1, positions(inner, 1, "mast")) == [(11, 15)]


def test_an_empty_selection_is_refused():
    with pytest.raises(wordheft.WordheftError, match="No document is selected"):
        select_rows(counts_of("dock", "pier"), [])

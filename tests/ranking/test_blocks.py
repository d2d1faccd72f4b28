"""A corpus that is worked through in blocks gives what it gives in one piece."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scoring.makers import any_weighting, counted, zipf

import wordheft
from wordheft.counts import features
from wordheft.ranking import keyword_table
from wordheft.ranking.decisions import Mark, decisions_in
from wordheft.ranking.keyword_lists import corpus_lists, lists_among
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.recipe import KEYPHRASES
from wordheft.scoring import cells
from wordheft.scoring.cells import Cells
from wordheft.scoring.scores import Scored, corpus_faults, corpus_scores

LENGTHS = (0, 30, 0, 0, 2, 25, 1, 0, 40, 9, 0)


def in_blocks_of(patch, size):
    for module in (cells, keyword_table):
        patch.setattr(module, "BLOCK_CELLS", size)


@settings(max_examples=30)
@given(any_weighting, st.sampled_from([1, 20, 70]), st.sampled_from([2, None]), st.booleans())
def test_lists_scores_and_faults_are_the_same(weighting, size, top, one_entry):
    counts, listing = zipf(3, LENGTHS, 12, phrases=3), ListOptions(one_entry=one_entry)
    key, word = counts.corpus.key, counts.terms[0]
    marks = [Mark(key(1), word, True, "renamed"), Mark(key(8), word, False)]
    marks += [Mark(key(document), "absent", True, is_added=True) for document in (0, 3, 5, 10)]
    decisions, whole = decisions_in(counts, tuple(marks), (key(9),)), Cells.everywhere(counts)
    expected = lists_among(whole, weighting, top, listing, decisions).table()
    with pytest.MonkeyPatch.context() as patch:
        in_blocks_of(patch, size)
        pd.testing.assert_frame_equal(
            corpus_lists(counts, weighting, top, listing, decisions).table(), expected
        )
        assert corpus_scores(counts, weighting) == pytest.approx(Scored(whole, weighting).scores, rel=1e-12)
        assert corpus_faults(counts, weighting) == Scored(whole, weighting).faults()


@pytest.mark.parametrize("size", [1, 20, 10_000])
def test_every_document_is_in_one_block_even_if_it_is_empty(monkeypatch, size):
    in_blocks_of(monkeypatch, size)
    rows = cells.in_blocks(zipf(3, LENGTHS, 12), lambda block: block.rows)
    assert [row for own in rows for row in own] == list(range(len(LENGTHS)))


def test_progress_is_told_block_by_block(monkeypatch):
    in_blocks_of(monkeypatch, 1)
    counts, shares = counted(["ferry quay", "tide", "quay", "road"]), []
    nothing = decisions_in(counts, ())
    corpus_lists(
        counts, wordheft.preset(), 5, ListOptions(), nothing, progress=lambda share, _: shares.append(share)
    )
    assert shares == [0.5, 0.75, 1]


@pytest.mark.parametrize("room", [1, 90, 10_000])
def test_quantities_from_the_text_do_not_depend_on_what_was_asked_before(monkeypatch, room):
    def fresh():
        return zipf.__wrapped__(3, LENGTHS, 12, phrases=3)

    expected = {name: Cells.everywhere(fresh()).quantity(name, 1) for name in ("first", "shape")}
    monkeypatch.setattr(features, "MOST_CELLS_KEPT", room)
    counts, random = fresh(), np.random.default_rng(0)
    for size in (1, 3, 2, 50, 0, 4, 1, 200):
        asked = Cells(counts, random.integers(counts.matrix.nnz, size=size))
        asked.measure(random.permutation(list(expected))[: 1 + size % 2].tolist())
        for name, values in expected.items():
            assert asked.quantity(name, 1).tolist() == values[asked.where].tolist()


def test_a_row_in_another_language_is_shaped_as_it_is_alone():
    english = "The harbour board said that the new ferry terminal will open in the spring of next year. " * 9
    german = "Der Hafenmeister hat gesagt, dass die neue Fähre nicht vor dem kommenden Frühjahr fahren wird."
    mixed = KEYPHRASES.count(wordheft.Corpus.from_texts([english, german, english]))
    alone = wordheft.count(wordheft.Corpus.from_texts([german]), language="de", stem=True, phrases=4)
    assert mixed.languages == {"en": 2, "de": 1}
    whole = Cells.everywhere(mixed)
    shapes = whole.quantity("shape", 1)[whole.documents == 1]
    assert shapes.tolist() == Cells.everywhere(alone).quantity("shape", 1).tolist()

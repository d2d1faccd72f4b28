"""Decisions hold under any weighting, and the formula fills the places that they leave."""

import random

import numpy as np
import pandas as pd
import pytest

import wordheft
from wordheft.ranking.decisions import Mark, cell_of_word, decisions_in
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.keyword_lists import corpus_lists, lists_of
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import rank_document
from wordheft.scoring.weighting import Weighting

TEXTS = {
    "a": "ferry ferry ferry ferry quay quay quay tide tide gull. The WHO came.",
    "b": "ferry mill mill wheel",
    "c": "barn owl",
    "d": "the",
}
WORDS = [
    first + second for first in ("ba", "ko", "mi", "tu", "ze") for second in ("lam", "rip", "sod", "vek")
]


@pytest.fixture(scope="module")
def counts():
    return wordheft.count(wordheft.Corpus.from_texts(TEXTS), language="en")


def view_of(counts, *marks, top=3, done=False, listing=None, document=0):
    key = counts.corpus.key(document)
    decisions = decisions_in(counts, tuple(Mark(key, *mark) for mark in marks), (key,) * done)
    return DocumentView(counts, document, top, listing or ListOptions(), decisions)


def labels(view, weighting=None):
    return [each.label for each in view.keywords(weighting or Weighting("raw")).of(view.document)]


def test_the_next_word_moves_up_for_a_rejected_one(counts):
    assert labels(view_of(counts, top=2)) == ["quay", "ferry"]
    assert labels(view_of(counts, ("Quay", False), top=2)) == ["ferry", "tide"]


def test_a_kept_word_is_listed_even_if_it_is_hidden_or_scores_nothing(counts):
    hidden = ListOptions(hidden=("gull",))
    assert labels(view_of(counts, ("gull", True), top=2, listing=hidden)) == ["quay", "gull"]
    assert labels(view_of(counts, ("gull", True)), Weighting(formula="0 * count")) == ["gull"]


def test_an_added_word_that_the_text_lacks_has_no_score(counts):
    table = (
        view_of(counts, ("shipping", True, "", True), ("gull", True, "", True))
        .keywords(Weighting("raw"))
        .table()
    )
    assert table[["rank", "term", "decision"]].to_numpy().tolist() == [
        [1, "quay", ""],
        [2, "gull", "added"],
        [3, "shipping", "added"],
    ]
    assert table.loc[2, ["score", "count", "df", "tf", "idf"]].isna().all()
    assert table.loc[1, "count"] == 1


def test_a_document_without_words_lists_what_was_added(counts):
    view = view_of(counts, ("silence", True, "", True), document=3)
    assert labels(view) == ["silence"]
    table = corpus_lists(counts, Weighting(), 1, ListOptions(), view.decisions).table()
    assert table["document"].tolist() == list(TEXTS)


def test_a_renamed_word_keeps_its_score_and_its_new_name_is_listed_once(counts):
    view = view_of(counts, ("quay", True, "Ferry"), top=2)
    assert labels(view) == ["Ferry", "tide"]
    first = view.keywords(Weighting("raw")).table().iloc[0]
    assert (first["count"], first["decision"]) == (3, "renamed from quay")


def test_the_later_of_two_marks_with_one_spelling_decides(counts):
    assert labels(view_of(counts, ("quay", False), ("QUAY", True), top=1)) == ["QUAY"]
    assert labels(view_of(counts, ("quay", True), ("QUAY", False), top=1)) == ["ferry"]


def test_words_that_differ_in_case_are_decided_apart_where_they_count_apart():
    texts = {"a": "They sent Bill the bill, and then Bill paid the bill.", "b": "owl"}
    counts = wordheft.count(wordheft.Corpus.from_texts(texts), language="en", keep_case=True)
    assert labels(view_of(counts, ("Bill", True), ("bill", False), top=2)) == ["Bill", "paid"]


def test_a_finished_list_holds_its_kept_words_alone(counts):
    assert labels(view_of(counts, ("tide", True), ("gull", True), top=5, done=True)) == ["tide", "gull"]


def test_the_pronoun_is_not_the_acronym(counts):
    assert cell_of_word(counts, 0, "WHO") is not None
    assert cell_of_word(counts, 0, "who") is None


@pytest.mark.parametrize("seed", range(40))
def test_lists_are_the_kept_words_and_then_the_formulas_best(seed):
    rng = random.Random(seed)
    pool = WORDS if seed % 4 else [f"{a}{b}{c}" for a in WORDS for b in WORDS for c in ("", "x")]
    size = 40 if seed % 4 else 2500
    texts = {f"d{n}": " ".join(rng.choices(pool, k=rng.randint(size // 2, size))) for n in range(5)}
    phrases = rng.choice([1, 2]) if seed % 4 else 1
    counts = wordheft.count(wordheft.Corpus.from_texts(texts), language="en", phrases=phrases)
    weighting = Weighting(rng.choice(["raw", "boolean"]), "smooth", idf_weight=rng.choice([0, 1, 2]))
    listing, top = ListOptions(one_entry=rng.random() < 0.3 and phrases > 1), rng.choice([1, 5, 20])
    own = [rank_document(counts, weighting, at, None, listing).words for at in range(5)]
    marks = [
        Mark(counts.corpus.key(at), word, rng.random() < 0.3)
        for at in range(4)
        for word in [*rng.sample(own[at][:30], min(len(own[at]), rng.randint(0, 12))), "elsewhere"]
    ]
    decisions = decisions_in(counts, tuple(marks))

    table = corpus_lists(counts, weighting, top, listing, decisions).table()
    some = lists_of(counts, weighting, np.array([1, 4]), top, listing, decisions)
    for at, name in enumerate(texts):
        verdicts = {mark.word: mark.is_good for mark in marks if mark.document == counts.corpus.key(at)}
        kept = {word for word, is_good in verdicts.items() if is_good}
        filling = [word for word in own[at] if word not in verdicts][: max(top - len(kept), 0)]
        view = DocumentView(counts, at, top, listing, decisions)
        lists = view.keywords(weighting)
        listed = labels(view, weighting)
        assert sorted(listed) == sorted([*kept, *filling])
        assert [word for word in listed if word not in kept] == filling
        assert lists.ranking.above_tie.scored.scores.round(9).tolist() == sorted(
            lists.ranking.above_tie.scored.scores.round(9), reverse=True
        )
        rows = table[table["document"] == name].reset_index(drop=True)
        assert rows["term"].tolist() == listed
        assert rows["rank"].tolist() == list(range(1, len(listed) + 1))
        pd.testing.assert_series_equal(rows["score"], lists.table()["score"])
        assert [each.label for each in some.of(at)] == (listed if at in (1, 4) else [])
        is_top = view.keyword_standing(weighting, view.cells.terms).is_top
        assert set(view.cells.terms[is_top]) == set(lists.ranking.above_tie.cells.terms)

"""The words that enter and leave each list are those that its own page gains and loses."""

import random
from itertools import product

import numpy as np
import pytest

import wordheft
from wordheft.ranking import list_changes as module
from wordheft.ranking.decisions import NO_DECISIONS, Mark, decisions_in
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.list_changes import ComparedLists, changes_in, list_changes
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import shortlist
from wordheft.scoring.weighting import Weighting

ALL = ListOptions()
BY_COUNT, BY_RARITY = Weighting("raw", idf_weight=0), Weighting("raw", idf_weight=3)
WORDS = list(map("".join, product("bdfgklmprstvz", "aeiou", "bdfgklmp", "aiou")))


def counted(*texts):
    return wordheft.count(wordheft.Corpus.from_texts(list(texts)), language="en")


@pytest.fixture
def counts():
    return counted(
        "ferry ferry ferry quay quay",
        "ferry ferry ferry ferry mill mill mill",
        "barn barn ferry",
        "ferry owl",
    )


def random_counts(dice, length):
    weights = 1 / np.arange(1, len(WORDS) + 1) ** 0.6
    return counted(*(" ".join(dice.choices(WORDS, weights, k=length)) for _ in range(6)))


def random_decisions(dice, counts):
    marks = [
        Mark(counts.corpus.key(dice.randrange(6)), word, dice.random() < 0.4)
        for word in dice.sample(WORDS[:20], 8)
    ]
    return decisions_in(counts, tuple(marks), (counts.corpus.key(5),))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("length", [30, 2500])
def test_the_changes_are_those_of_each_documents_own_page(seed, length):
    dice = random.Random(seed)
    counts = random_counts(dice, length)
    assert (len(shortlist(counts, BY_COUNT, 5)) < counts.matrix.nnz) == (length > 30)
    decisions = random_decisions(dice, counts) if seed % 2 else NO_DECISIONS
    listing = ListOptions(hidden=tuple(WORDS[:30:2])) if seed > 1 else ALL
    weightings = [BY_COUNT, BY_RARITY, Weighting("boolean"), Weighting(df_threshold=2)]
    # One has a tie that runs past any shortlist, and one lists words that are on none.
    weightings += [Weighting("boolean", idf_weight=0), Weighting(formula="first / count")]
    for before, after in product(weightings, repeat=2):
        entered, left, now_tied, sizes, ties = set(), set(), set(), [], []
        for document in range(6):
            view = DocumentView(counts, document, 5, listing, decisions)
            was, now = (view.keywords(each).ranking for each in (before, after))
            had, has = (set(each.above_tie.cells.where.tolist()) for each in (was, now))
            entered |= has - had
            ties += now.folded.where.tolist()
            left |= had - has - set(now.folded.where.tolist())
            now_tied |= had & set(now.folded.where.tolist())
            sizes.append(len((has ^ had) - now_tied))
        for documents in (None, tuple(range(6))):
            changes = changes_in(counts, ComparedLists(5, listing, decisions, documents), before, after)
            found = [set(each.where.tolist()) for each in (changes.entered, changes.left, changes.now_tied)]
            assert found == [entered, left, now_tied]
            assert changes.sizes.tolist() == sizes
        assert changes.lists.ranking.folded.where.tolist() == ties


def test_the_sentence_says_how_many_lists_changed_and_which_way(counts):
    assert list_changes(counts, 1, ALL, NO_DECISIONS, BY_COUNT, BY_RARITY).sentence() == (
        "3 of 4 lists changed: 3 words came in and 2 dropped out. What came in is typically rarer "
        "(df 1 against 4) and less frequent (count 2 against 3)."
    )
    assert "more widespread" in list_changes(counts, 1, ALL, NO_DECISIONS, BY_RARITY, BY_COUNT).sentence()


def test_one_document_can_be_left_out(counts):
    changes = list_changes(counts, 1, ALL, NO_DECISIONS, BY_COUNT, BY_RARITY, without=0)
    assert changes.sizes.tolist() == [0, 2, 0, 1]
    assert changes.sentence().startswith("2 of 3 other lists changed: 2 words came in")
    alone = list_changes(counted("ferry"), 1, ALL, NO_DECISIONS, BY_COUNT, BY_RARITY, without=0)
    assert alone.sentence() == "There is no other list."


def test_a_tie_that_takes_other_words_is_no_change():
    # Each list ends in a tie under both. Its first place goes by the count, which only one of them ignores.
    counts = counted("ant bee cow cow dog dog", "elk elk fox fox gnu hen")
    changes = list_changes(counts, 1, ALL, NO_DECISIONS, BY_COUNT, Weighting(formula="1 / count"))
    assert changes.sentence() == "No list has gained or lost a word."


def test_words_that_fall_into_a_tie_have_not_left():
    counts = counted("ant ant bee cow", "elk")
    changes = list_changes(counts, 2, ALL, NO_DECISIONS, BY_COUNT, Weighting("boolean"))
    assert not len(changes.left)
    assert changes.sentence().startswith("1 of 2 lists changed: 1 word fell into a tie.")


def test_lists_that_only_lose_words_say_which_way_too():
    counts = counted("ferry ferry ant bee cow", "ferry")
    assert list_changes(counts, 2, ALL, NO_DECISIONS, BY_COUNT, BY_RARITY, without=1).sentence() == (
        "1 of 1 other list changed: 1 word dropped out. What went is more widespread (df 2 against 1) "
        "and more frequent (count 2 against 1) than what is listed."
    )


@pytest.mark.parametrize("limits", [{"MOST_DOCUMENTS": 12}, {"MOST_CELLS": 79, "SAMPLE_CELLS": 24}])
def test_a_large_corpus_is_judged_by_a_fixed_sample(monkeypatch, limits):
    for name, limit in limits.items():
        monkeypatch.setattr(module, name, limit)
    texts = [f"ferry ferry {word}" for word in WORDS[:40]]
    first, second = (
        list_changes(counted(*texts), 1, ALL, NO_DECISIONS, BY_COUNT, after)
        for after in (BY_RARITY, BY_COUNT)
    )
    assert first.documents.tolist() == second.documents.tolist()
    assert first.documents.max() > 12
    assert first.sentence().startswith(
        "In a fixed sample of 12 of the 40 lists, 12 changed: 12 words came in"
    )
    assert second.sentence() == "In a fixed sample of 12 of the 40 lists, none has gained or lost a word."

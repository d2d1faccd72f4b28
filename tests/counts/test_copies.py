import pandas as pd
import pytest

import wordheft
from wordheft.counts.copies import copies_found, copies_sentence
from wordheft.counts.counting import compared_with
from wordheft.ranking.decisions import NO_DECISIONS
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.tags import tags_of
from wordheft.references.before_filter import BEFORE_FILTER

BOT = "Welcome, newcomer! Kindly read the pinned rules before posting."
POSTS = [
    ("cycling", "My chain slips"),
    ("cycling", BOT),
    ("cycling", "A worn chain, says the newcomer"),
    ("garden", "Slugs ate my lettuce"),
    ("garden", "Very good"),
    ("garden", "Very good"),
]
WITH_COPIES = [*POSTS, *[("cycling", BOT)] * 20, ("garden", BOT)]


def counted(rows, **options):
    corpus = wordheft.read(pd.DataFrame(rows, columns=["group", "text"]), text_column="text")
    return wordheft.count(corpus, language="en", **options)


def kept(*texts, leave_out="copies"):
    return wordheft.count(wordheft.Corpus.from_texts(texts), language="en", leave_out=leave_out).documents


@pytest.mark.parametrize("options", [{}, {"phrases": 2}, {"max_df": 0.4}, {"reference": "all", "max_df": 2}])
def test_every_result_is_that_of_a_corpus_without_the_copies(options):
    ours, theirs = counted(WITH_COPIES, leave_out="copies", **options), counted(POSTS, **options)
    for result in (
        lambda counts: wordheft.keywords(counts, "bm25"),
        lambda counts: wordheft.contrast(counts, by="group", top=None),
        lambda counts: wordheft.keywords(wordheft.select(counts, "group=cycling"), "bm25"),
        lambda counts: wordheft.keywords(counts, "classic", reference="everyday"),
    ):
        pd.testing.assert_frame_equal(result(ours), result(theirs))
    assert not ours.is_filtered


def test_a_copy_has_the_same_words_in_the_same_order():
    assert kept(BOT, f" {BOT.upper().replace(' ', '  ')}\n", f"{BOT[:-1]} https://example.org/a") == ("1",)
    assert len(kept(BOT, BOT.replace("Kindly read", "read Kindly"), f"{BOT} Thanks")) == 3


def test_short_answers_are_no_copies_but_short_retweets_are():
    assert len(kept(*["I love this app so much"] * 3)) == 3
    assert kept("Vote today", "RT @ann: Vote today", "RT @ann: Vote today", "Vote today") == ("1", "2", "4")


def test_copies_may_differ_in_what_else_is_left_out():
    tweets = (BOT, f"RT @ann: {BOT}", f"@bo {BOT}", "RT @cy:", "RT @di:")
    assert len(kept(*tweets)) == 5
    assert kept(*tweets, leave_out="handles,copies") == ("1", "4", "5")


def test_a_filter_that_drops_the_original_keeps_a_copy():
    garden = wordheft.select(counted(WITH_COPIES * 2, leave_out="copies"), "group=garden")
    assert [garden.corpus.text(n) for n in range(len(garden.corpus))].count(BOT) == 1
    assert garden.is_filtered
    among_all = compared_with(garden, BEFORE_FILTER)
    assert among_all.statistics.df()[among_all.terms.index("pinned")] == 1


def test_a_joined_document_counts_each_of_its_texts_once():
    table = pd.DataFrame(WITH_COPIES, columns=["group", "text"])
    corpus = wordheft.read(table, text_column="text", group_by="group")
    counts = wordheft.count(corpus, language="en", leave_out="copies")
    assert counts.matrix[:, counts.terms.index("pinned")].toarray().tolist() == [[1], [1]]
    assert counts.matrix[1, counts.terms.index("good")] == 2
    assert copies_sentence(counts).startswith("20 of 27 texts are copies")
    speeches = pd.DataFrame({"who": "Ann", "text": [f"{BOT}\n\nFerry", f"{BOT}\n\nQuay"]})
    assert not copies_found(wordheft.count(wordheft.read(speeches, text_column="text", group_by="who")))


def test_a_corpus_that_was_filtered_as_it_was_read_is_cleaned_too():
    corpus = wordheft.read(
        pd.DataFrame(WITH_COPIES, columns=["group", "text"]).assign(text=lambda t: t.text + " (sic)"),
        text_column="text",
        where="group=garden",
    )
    counts = wordheft.count(corpus, language="en", leave_out="brackets,copies")
    assert len(counts.documents) == 4 and "sic" not in counts.terms


def test_a_copy_that_is_asked_for_is_called_one():
    counts = counted(WITH_COPIES, leave_out="copies")
    with pytest.raises(wordheft.WordheftError, match="left out as a copy"):
        counts.corpus.index(counts.with_copies.documents[-1])


def test_only_enough_copies_to_sway_a_list_are_suggested():
    assert copies_found(counted(POSTS)) is None
    assert copies_found(counted(WITH_COPIES)).is_suggested
    others = [("garden", f"The pear number {n} fell from the old tree") for n in range(100)]
    assert not copies_found(counted([*others, others[0]])).is_suggested


@pytest.mark.parametrize("side", ["target", "against"])
def test_a_group_of_copies_is_called_one(side):
    counts = counted([*POSTS, ("spam", BOT)], leave_out="copies")
    with pytest.raises(wordheft.WordheftError, match="“spam” as its “group” is left out as a copy"):
        wordheft.contrast(counts, by="group", **{side: "spam"})
    with pytest.raises(wordheft.WordheftError, match="No document has “ham”"):
        wordheft.contrast(counts, by="group", **{side: "ham"})


def test_a_group_that_only_copies_differ_from_is_not_called_the_only_one():
    with pytest.raises(wordheft.WordheftError, match="is not “cycling” is left out as a copy"):
        wordheft.contrast(counted([*POSTS[:3], ("spam", BOT)], leave_out="copies"), by="group")


def test_copies_count_among_the_tagged_documents():
    counts = counted(WITH_COPIES, leave_out="copies")
    tags = tags_of(counts, wordheft.preset("bm25"), 1, ListOptions(), 1, NO_DECISIONS)
    assert tags.summary().startswith("Tagged 27 of 27 documents")

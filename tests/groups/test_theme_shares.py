"""Which documents have a theme, and their shares."""

import random
import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

import wordheft
from wordheft.counts.lookup.places import hits_of
from wordheft.counts.lookup.theme import Theme, typed_entries
from wordheft.groups.theme_shares import (
    absent_note,
    documents_with,
    hits_in_each_document,
    shares_of,
    wilson_interval,
)

WORDS = ["bag", "bags", "baggage", "handbag", "bag-drop", "lost", "late", "not", "the", "of", "gate", "42"]
ENTRIES = [*WORDS, "bag*", "*bag", "?ate", "lost bag", "not late", "of the gate", "lost bag*", "quay"]
SPELLINGS = [str, str, str, str.title, "{},".format, "({})".format, "{}!".format]


def plain_search(entries, text):
    """From the manual's rules alone."""

    def pattern(word):
        letters = word.replace("*", r"[\w-]*").replace("?", r"[\w-]")
        return letters if letters == word else rf"(?:\w+-)?{letters}"

    either = "|".join(" ".join(map(pattern, entry.split())) for entry in entries)
    return bool(re.search(rf"(?<![\w-])(?:{either})(?![\w-])", text, re.IGNORECASE))


@pytest.mark.filterwarnings("ignore:Theme")
@pytest.mark.parametrize("seed", range(12))
def test_counts_equal_a_plain_search(seed):
    chance = random.Random(seed)

    def text():
        return " ".join(
            chance.choice(SPELLINGS)(word) for word in chance.choices(WORDS, k=chance.randint(1, 9))
        )

    table = pd.DataFrame({"text": [text() for _ in range(150)], "desk": chance.choices("abc", k=150)})
    themes = {f"theme {n}": chance.sample(ENTRIES, chance.randint(1, 3)) for n in range(12)}
    options = [{}, {"phrases": 3}, {"min_df": 20}, {"extra_stop_words": ["lost bag", "gate"]}][seed % 4]
    counts = wordheft.count(wordheft.read(table, text_column="text"), language="en", **options)
    if seed % 3 == 0:
        counts, table = wordheft.select(counts, "desk != a"), table[table.desk != "a"]
    found = wordheft.themes(counts, themes, by="desk")
    assert list(found.iloc[:, :4].itertuples(index=False, name=None)) == [
        (name, desk, sum(plain_search(entries, text) for text in rows.text), len(rows))
        for name, entries in themes.items()
        for desk, rows in table.groupby("desk")
    ]
    assert found.documents.nunique() > 5


TEXTS = [
    "My bag was lost in the United States.",
    "Two Bags were not late.",
    "The bag's handle broke in the USA.",
    "A paper bag for @luggage at gate 42.",
    "United we stand.",
]
MERGED = {"merges": [["United States", "USA"]]}


@pytest.mark.parametrize(
    ("word", "options", "expected"),
    [
        ("bag", {}, [0, 2, 3]),
        ("bag", {"stem": True}, [0, 1, 2, 3]),
        ("bags", {"lemmas": True}, [0, 1, 2, 3]),
        ("paper bags", {"stem": True}, [3]),
        ("united", {"keep_case": True}, []),
        ("Bags", {"keep_case": True}, [1]),
        ("bags", {"merges": [["bags", "handle"]]}, [1, 2]),
        ("USA", MERGED, [0, 2]),
        ("the USA", MERGED, [0, 2]),
        ("united", MERGED, [4]),
        ("unit*", MERGED, [0, 4]),
        ("were", {}, [1]),
        ("42", {}, [3]),
        ("bag", {"extra_stop_words": ["paper bag"]}, [0, 2, 3]),
        ("bag", {"extra_stop_words": ["bag"]}, [0, 2, 3]),
        ("late", {"phrases": 3}, [1]),
        ("handle", {"min_df": 2}, [2]),
        ("bag", {"max_df": 2}, [0, 2, 3]),
        ("luggage", {}, [3]),
        ("luggage", {"leave_out": ["handles"]}, []),
        ("suitcase", {"renames": [["bag", "suitcase"]]}, [0, 2, 3]),
        ("bag", {"renames": [["bag", "suitcase"]]}, [0, 2, 3]),
    ],
)
def test_a_theme_the_filter_and_the_hits_agree_under_the_word_options(word, options, expected):
    counts = wordheft.count(wordheft.Corpus.from_texts(TEXTS), language="en", **options)
    assert np.flatnonzero(documents_with(counts, (word,))).tolist() == expected
    assert hits_of(counts, word).documents.tolist() == expected
    lacking = wordheft.select(counts, f"lacks {word}").documents
    assert list(lacking) == [name for n, name in enumerate(counts.documents) if n not in expected]
    assert bool(absent_note(counts, Theme("a", (word,)))) == (not expected)


def test_a_place_that_several_words_fit_is_one_hit():
    counts = wordheft.count(
        wordheft.Corpus.from_texts(["A lost bag, a bag and bags.", "None."]), language="en"
    )
    assert hits_in_each_document(counts, ("bag", "bag*", "lost bag", "lost")).tolist() == [3, 0]


def test_a_copy_that_is_left_out_is_no_document():
    long = "They lost my bag again on the way home from the islands last night"
    corpus = wordheft.Corpus.from_texts([long, long, "The gate was shut."])
    found = wordheft.themes(wordheft.count(corpus, language="en", leave_out=["copies"]), {"Bags": ["bag"]})
    assert found.iloc[0, :5].tolist() == ["Bags", "all", 1, 2, 0.5]


@pytest.mark.parametrize("of", [1, 2, 7, 100, 4948])
def test_the_interval_is_wilsons(of):
    for documents in {0, 1, of // 7, of // 2, of - 1, of}:
        expected = binomtest(documents, of).proportion_ci(method="wilson")
        low, high = wilson_interval(documents, of)
        assert (low, high) == pytest.approx(expected, abs=1e-12)
        assert 0 <= low <= documents / of <= high <= 1


@pytest.fixture(scope="module")
def rated():
    texts = ["bag lost", "gate shut", "bag late", "bag and gate", "all fine", "bag torn"]
    table = pd.DataFrame({"text": texts, "stars": ["10", "2", "2", "", "11", ""]})
    return wordheft.count(wordheft.read(table, text_column="text"), language="en")


def test_groups_keep_their_order_and_hold_every_document_once(rated):
    found = wordheft.themes(rated, {"Bags": ["bag"]}, by="stars")
    assert list(found) == ["theme", "group", "documents", "of", "share", "low", "high"]
    assert list(found.group) == ["2", "10", "11", "(no stars)"]
    assert (list(found.documents), list(found.of)) == ([1, 1, 0, 2], [2, 1, 1, 2])
    assert list(found.share) == [0.5, 1, 0, 1]
    assert (found.low[0], found.high[0]) == pytest.approx(binomtest(1, 2).proportion_ci(method="wilson"))
    assert list(wordheft.themes(rated, {"Bags": ["bag"]}, by="stars", bin=10).of) == [2, 2, 2]


def test_the_last_row_is_of_the_documents_with_no_theme(rated):
    shares = shares_of(rated, (Theme("Bags", ("bag",)), Theme("Gates", ("gate",))), "stars")
    assert shares.documents[-1].tolist() == [0, 0, 1, 0]
    assert Counter(shares.codes[shares.has(-1)].tolist()) == {2: 1}


def test_a_word_that_occurs_nowhere_is_named(rated):
    with pytest.warns(UserWarning, match="“Gates”: No document holds “gatte” .* did you mean “gate”"):
        assert wordheft.themes(rated, {"Gates": ["gatte", "shut"]}).documents[0] == 1
    with pytest.warns(UserWarning, match="“[$]gate” finds every “gate”"):
        wordheft.themes(rated, {"Gates": ["$gate"]})


@pytest.mark.parametrize(
    ("themes", "message"),
    [
        ({}, "at least one theme"),
        (["bag"], "at least one theme"),
        ("bag", "at least one theme"),
        ({"Bags": "bag"}, "as a list"),
        ({"Bags": ["bag", 7]}, "as a list"),
        ({"Bags": None}, "as a list"),
        ({"Bags": [" "]}, "has no words"),
        ({" ": ["bag"]}, "has no name"),
        ({7: ["bag"]}, "name is text"),
        ({"Bags": ["bag"], "bags ": ["gate"]}, "Two themes are named"),
        ({"a" * 61: ["bag"]}, "at most 60 characters"),
        ({"Bags": ["bag " * 60]}, "at most 200 characters"),
        ({"Bags": [f"bag{n}" for n in range(101)]}, "at most 100"),
        ({str(n): ["bag"] for n in range(31)}, "at most 30"),
    ],
)
def test_a_mistake_is_named(rated, themes, message):
    with pytest.raises(wordheft.WordheftError, match=message):
        wordheft.themes(rated, themes)


def test_too_many_groups_and_a_bin_without_a_label_are_refused(rated):
    many = wordheft.count(wordheft.Corpus.from_texts(["bag"] * 501), language="en")
    with pytest.raises(wordheft.WordheftError, match="501 groups"):
        wordheft.themes(many, {"Bags": ["bag"]}, by="document number")
    with pytest.raises(wordheft.WordheftError, match="needs its label"):
        wordheft.themes(rated, {"Bags": ["bag"]}, bin=10)


def test_typed_words_are_parted_at_commas_but_not_within_a_number():
    assert typed_entries(" bag,lost  bag;1,000 miles,\n2,3") == ("bag", "lost bag", "1,000 miles", "2", "3")

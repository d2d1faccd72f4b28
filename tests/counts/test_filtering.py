"""A filter keeps the documents that it says, and they count as if they had been loaded alone."""

import operator

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordheft
from wordheft import WordheftError
from wordheft.corpus.labels.conditions import Condition, conditions, describe_filter
from wordheft.text.tokens import stream

pytestmark = pytest.mark.filterwarnings("ignore:The filter leaves out")

TABLE = pd.DataFrame(
    [
        ("a", "The ferry is late.", "Whig", "1.945,5", "31/03/2021 18:00"),
        ("b", "Ferries and the harbour wall.", "whig", "2.000", "01/04/2021"),
        ("c", "A wall of the harbour.", "New Deal", "3", "02/01/2022"),
        ("d", "Lamps, gates.", "", "n/a", ""),
    ],
    columns=["id", "text", "Party name", "sum", "date"],
)
CORPUS = wordheft.read(TABLE)
COUNTS = wordheft.count(CORPUS, language="en")


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ("party_name=WHIG", "ab"),
        (["party name = Whig", "Party name == 'new deal'"], "abc"),
        ("party name != Whig", "cd"),
        ("party name =", "d"),
        ('party name != ""', "abc"),
        ("sum > 1945", "ab"),
        ("sum <= 1945.5", "ac"),
        ("sum = 2000", "b"),
        (["sum >= 3", "sum < 2.000"], "ac"),
        ("date <= 2021-03-31", "a"),
        ("date <= 2021", "ab"),
        ("date > 2021-03", "bc"),
        ("date = April 2021", "b"),
        ("date >= 01/04/2021", "bc"),
        ("date < 2021-03-31 18:01", "a"),
        ("holds Harbour", "bc"),
        ("holds harbour wall", "b"),
        (["lacks the"], "d"),
        (["holds wall", "party name = whig"], "b"),
    ],
)
def test_a_condition_keeps_what_it_says(where, kept, monkeypatch):
    monkeypatch.setattr(stream, "split_corpus", None)  # nothing is cut again
    assert wordheft.select(COUNTS, where).documents == tuple(kept)
    assert conditions(map(str, conditions(where))) == conditions(where)


def test_a_word_is_held_as_it_is_counted():
    assert wordheft.select(wordheft.count(CORPUS, language="en", stem=True), "holds ferry").documents == (
        "a",
        "b",
    )


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("year > 1", "no label “year”; choose from “id”, “Party name”"),
        ("party name = Wig", "did you mean “Whig”"),
        ("party name > Whig", "holds text"),
        ("sum > many", "give a number"),
        ("sum > 9000", "sum is above 9000, as it runs from 3 to 2.000"),
        (["sum > 100", "date = 2022"], "sum is above 100 and date is 2022; drop or widen"),
        ("holds zebra", "No document holds “zebra”"),
        ("sum", "is no condition"),
        ("sum >", "is no condition"),
        (7, "is no condition"),
    ],
)
def test_a_mistake_gets_a_sentence_with_the_way_out(where, message):
    with pytest.raises(WordheftError, match=message):
        wordheft.select(COUNTS, where)


def test_a_filter_is_told_in_plain_words():
    where = conditions(
        ["sum >= 3", "party name = Whig", "sum <= 9", "party name =", "date > 2020", "lacks ice"]
    )
    assert describe_filter(CORPUS, where) == (
        "sum is from 3 to 9, Party name is Whig or blank, date is after 2020 and the text lacks “ice”"
    )
    assert conditions(str(Condition("a<b", "=", "'c'"))) == (Condition("a<b", "=", "'c'"),)


def test_reading_filters_before_it_groups():
    corpus = wordheft.read(TABLE, group_by="party name", where="sum < 2000")
    assert (corpus.documents, corpus.text(0)) == (("Whig", "New Deal"), "The ferry is late.")
    assert "The filter keeps 2 of 4 texts, where sum is below 2000, leaving out 1" in " ".join(corpus.notes)
    with pytest.raises(WordheftError, match=r"wordheft\.select"):
        wordheft.read(TABLE, where="holds ferry")


def test_an_ambiguous_label_is_read_as_told():
    table = pd.DataFrame({"text": ["the ferry", "the wall"], "date": ["03/04/2021", "04/03/2021"]})
    with pytest.raises(WordheftError, match="3 April 2021 or 4 March 2021"):
        wordheft.read(table, where="date = 2021-04")
    for order, kept in {"day-first": "0", "month-first": "1"}.items():
        assert wordheft.read(table, where="date = 2021-04", label_formats={"Date": order}).documents == (
            kept,
        )
    with pytest.raises(WordheftError, match="cannot be read as numbers"):
        wordheft.read(table, label_formats={"date": "decimal-comma"})


def test_documents_are_named_from_their_labels():
    corpus = wordheft.read(TABLE, name_from=["sum", "party name"], where="id != b")
    assert corpus.documents == ("1.945,5 Whig", "3 New Deal", "n/a")
    assert wordheft.read(TABLE, renamed={"b": " First  one ", "c": "a"}).documents == (
        "a",
        "First one",
        "a (2)",
        "d",
    )


WORDS = ["ferry", "Ferry", "ferries", "harbour", "dock", "the", "of", ","]
COMPARISONS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt}
rows = st.tuples(
    st.lists(st.sampled_from(WORDS), max_size=9).map(lambda words: " ".join(["quay", *words])),
    st.sampled_from(["red", "blue", ""]),
    st.integers(1990, 1994),
)


@settings(max_examples=60)
@given(
    st.lists(rows, min_size=2, max_size=8),
    st.sets(st.sampled_from(["red", "blue", ""])),
    st.sampled_from(list(COMPARISONS)),
    st.booleans(),
    st.fixed_dictionaries({"stem": st.booleans(), "phrases": st.integers(1, 2), "keep_case": st.booleans()}),
)
def test_a_filtered_corpus_equals_the_same_documents_loaded_alone(rows, teams, sign, needs_dock, options):
    table = pd.DataFrame(rows, columns=["text", "team", "year"])
    on_labels = [f"year {sign} 1992", *(f"team = {team}" for team in sorted(teams))]
    meets = COMPARISONS[sign](table.year, 1992) & (table.team.isin(teams) | (not teams))
    chosen = table[meets & (table.text.str.contains("dock") | (not needs_dock))]

    def counted(source, where=None):
        return wordheft.count(
            wordheft.read(source, text_column="text", where=where), language="en", **options
        )

    def keywords(counts):
        return wordheft.keywords(counts, "bm25", top=None)

    where = on_labels + ["holds dock"] * needs_dock
    if chosen.empty:
        with pytest.raises(WordheftError):
            wordheft.select(counted(table), where)
        return
    alone = counted(chosen)
    for filtered in (
        wordheft.select(counted(table), where),
        wordheft.select(counted(table, on_labels), where[len(on_labels) :]),
    ):
        assert filtered.terms == alone.terms
        pd.testing.assert_frame_equal(keywords(filtered), keywords(alone))
        pd.testing.assert_frame_equal(filtered.corpus.metadata, alone.corpus.metadata)

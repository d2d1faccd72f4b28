"""A typed wildcard stands for the same words wherever it is typed."""

from dataclasses import replace

import pandas as pd
import pytest

import wordheft
from wordheft import WordheftError
from wordheft.counts.counting import count_with
from wordheft.counts.counting_notes import counting_notes
from wordheft.counts.lookup.editing import merged
from wordheft.counts.lookup.places import positions
from wordheft.counts.lookup.term_lookup import TermLookup, query_terms
from wordheft.counts.lookup.wildcards import wildcard_sentence
from wordheft.groups.trends import time_axis
from wordheft.ranking.concordance import concordance_table, every_hit, sorted_hits
from wordheft.ranking.word_status import left_out_sentence
from wordheft.retrieval.hits import cut_query

TEXTS = [
    "A fish swam by the quay.",
    "The Fishermen mend nets, and the fisherman's boat leaks.",
    "Fishing boats left the fishery.",
    "A selfish woman and two women sold the boat.",
]
CORPUS = wordheft.read(pd.DataFrame({"text": TEXTS, "year": [1990, 1991, 1992, 1993]}))
OPTIONS = [{}, {"stem": True}, {"phrases": 2}, {"keep_case": True}, {"merges": [("fishing boats", "nets")]}]


def counted(**options):
    return wordheft.count(CORPUS, language="en", **options)


@pytest.mark.parametrize("options", OPTIONS, ids=str)
@pytest.mark.parametrize(
    ("typed", "times"),
    [
        ("fish*", [1, 2, 2, 0]),
        ("“FISH*”", [1, 2, 2, 0]),
        ("*fish", [1, 0, 0, 1]),
        ("fisherm?n", [0, 2, 0, 0]),
        ("the fish*", [0, 2, 1, 0]),
        ("fish* boat*", [0, 1, 1, 0]),
        ("th*", [1, 2, 1, 1]),
    ],
)
def test_the_filter_the_lines_and_the_hits_agree(typed, times, options):
    counts = counted(**options)
    if "keep_case" in options and typed.startswith("the "):
        times = [0, 1, 1, 0]
    holding = [place for place, n in enumerate(times) if n]
    assert wordheft.select(counts, f"holds {typed}").rows.tolist() == holding
    assert time_axis(counts, "year", None).trend(typed, (typed,), False).count.tolist() == times
    assert [len(positions(counts, place, typed)) for place in range(4)] == times
    assert len(every_hit(counts, typed)) == sum(times)


def test_lacks_and_the_concordance_follow_it():
    counts = counted()
    assert wordheft.select(counts, "lacks fish*").rows.tolist() == [3]
    hits = every_hit(counts, "wom?n")
    assert concordance_table(hits, sorted_hits(hits, "text"))["hit"].tolist() == ["woman", "women"]


def test_it_hides_and_finds_the_terms_that_it_would_stop():
    counts = counted()
    stopped = set(counts.terms) - set(counted(extra_stop_words=["fish*"]).terms)
    assert stopped == {"fish", "fisherman", "fishermen", "fishery", "fishing"}
    listed = wordheft.keywords(counts, "classic", top=None, hidden=["fish*"])["term"].str.lower()
    assert set(counts.terms) - set(listed) == stopped
    spelled_out = wordheft.search(counts, "bm25", f"boat {' '.join(stopped)}")
    pd.testing.assert_frame_equal(wordheft.search(counts, "bm25", "boat (fish*)"), spelled_out)


def test_it_may_begin_after_a_hyphen():
    corpus = wordheft.Corpus.from_texts(["The ex-fishermen met.", "A selfish act."])
    assert wordheft.select(wordheft.count(corpus, language="en"), "holds fish*").rows.tolist() == [0]
    assert "ex-fishermen" not in wordheft.count(corpus, language="en", extra_stop_words=["fish*"]).terms


def test_a_place_for_one_term_names_those_that_fit():
    counts = counted()
    assert TermLookup(counts).find("fish*") is None
    assert wildcard_sentence(counts, "wom?n").endswith("each with a score of its own: “woman”, “women”.")
    assert wildcard_sentence(counts, "zeb*") == "“zeb*” fits no counted term."


def test_a_merge_takes_in_all_that_fit():
    counts = counted()
    options = merged(counts, "fish", "fish*")
    assert [term for term in count_with(CORPUS, options).terms if term.startswith("fish")] == ["fish"]
    in_a_recipe = count_with(CORPUS, replace(options, merges=(("boat", "fish*"),)))
    assert "“fish*” is no wildcard in a merge" in " ".join(counting_notes(in_a_recipe))


def test_signs_that_are_no_wildcards():
    texts = ["Die Lehrer*innen streiken.", "Der Lehrer fragt warum", "Das Gen Hla*27 fehlt"]
    counts = wordheft.count(wordheft.Corpus.from_texts(texts), language="de")
    assert wordheft.select(counts, "holds Lehrer*innen").rows.tolist() == [0]
    assert wordheft.select(counts, "holds fragt?").rows.tolist() == [1]
    assert query_terms(counts, "Hla*27")[0].term == TermLookup(counts).find("hla")


def test_a_search_for_too_many_terms_is_refused():
    words = " ".join(f"ba{first}{second}" for first in "bcdfghjklmn" for second in "aeiouybcdf")
    counts = wordheft.count(wordheft.Corpus.from_texts([words, "quay"]), stop_words="none")
    with pytest.raises(WordheftError, match="fits 110 terms, and at most 100"):
        wordheft.search(counts, "bm25", "ba*")
    sentence = left_out_sentence(counts, cut_query(counts, "quay ba* zeb*").left_out)
    assert "“ba*” fits 110 terms" in sentence and "“zeb*” fits no counted term" in sentence

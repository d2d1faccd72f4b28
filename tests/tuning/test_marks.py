from itertools import pairwise

import pandas as pd
import pytest

import wordheft
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.errors import WordheftError
from wordheft.ranking.decisions import Mark
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import EVERYTHING
from wordheft.tuning import quick_quality as quick
from wordheft.tuning.gold import possible_gold_columns, read_gold
from wordheft.tuning.marks import NO_GOLD, Marks
from wordheft.tuning.matching import matches_of
from wordheft.tuning.quick_quality import quick_quality, quick_sample

TEXTS = [
    "The ferry, a ferry, the ferry and a ferry. A wall, a wall and a wall. The tide and the tide. A gull.",
    "The harbour walls and the harbour walls were in the storm. It was on the harbour's wall.",
    "There was a market in the town, and it was on the square.",
]
BY_COUNT = wordheft.preset(idf="none")


def corpus_with(*cells):
    cells = [*cells, *[""] * (len(TEXTS) - len(cells))]
    return wordheft.read(pd.DataFrame({"text": TEXTS, "Key Words": cells}), text_column="text")


def gold_marks(corpus, column):
    return Marks(read_gold(corpus, column))


def decided(counts, *marks, gold=NO_GOLD, done=()):
    """Each mark begins with its document's position."""
    key = counts.corpus.key
    return Marks(gold, tuple(Mark(key(at), *rest) for at, *rest in marks), tuple(map(key, done)))


def verdicts(marks, counts, document, *words):
    found = matches_of(counts, marks).among([document])
    is_good = dict(zip(counts.matrix.indices[found.places], found.is_good[found.marks].tolist(), strict=True))
    return [is_good.get(TermLookup(counts).find(word)) for word in words]


def figures(counts, marks, k, listing=EVERYTHING):
    matches = matches_of(counts, marks)
    found = quick_quality(counts, BY_COUNT, matches, k, listing)
    return pytest.approx((found.precision, found.recall, found.f, len(matches.documents)))


@pytest.mark.parametrize(
    "cell",
    [
        ["ferry", "sea wall", "tide"],
        "ferry; sea wall; tide",
        " ferry ;sea  wall;; tide; ",
        "ferry；sea wall；tide",
        "ferry, sea wall, tide",
        "ferry\nsea wall\r\ntide",
        "ferry|sea wall|tide",
        "ferry | sea wall | tide",
        "['ferry', 'sea wall', 'tide']",
        "['ferry' 'sea wall'\n 'tide']",
        '["ferry","sea wall","tide"]',
        '["f\\u0065rry", "sea wall", "tide"]',
        "[“ferry”, “sea wall”, “tide”]",
        'c("ferry", "sea wall", "tide")',
        "[ferry, sea wall, tide]",
    ],
)
def test_a_list_is_read_however_it_is_typed(cell):
    assert gold_marks(corpus_with(cell), "key_words ").gold.keywords == {
        0: (("ferry",), ("sea wall",), ("tide",))
    }


@pytest.mark.parametrize(
    "cell", [[["boat", "ferry"], ["tide"]], "boat | ferry; tide", "[['boat', 'ferry'], ['tide']]"]
)
def test_a_keyword_may_have_several_forms(cell):
    corpus = corpus_with(cell)
    marks = gold_marks(corpus, "key words")
    assert len(marks.gold.keywords[0]) == 2
    assert verdicts(marks, wordheft.count(corpus), 0, "ferry", "wall", "tide") == [True, None, True]


def test_among_semicolons_one_comma_is_part_of_a_keyword():
    marks = gold_marks(corpus_with("Paris, Texas", "Smith, Ann; storm", "town; square"), "key words")
    assert marks.gold.keywords[0] == (("Paris, Texas",),)
    assert marks.gold.keywords[1] == (("Smith, Ann",), ("storm",))


@pytest.mark.parametrize(
    ("cells", "column", "cause"),
    [
        (["a"], "tags", "the columns are “Key Words”"),
        (["a"], "Text", "read as the text"),
        (["[]"], "key words", "empty"),
    ],
)
def test_an_unusable_column_is_refused_with_its_cause(cells, column, cause):
    with pytest.raises(WordheftError, match=cause):
        gold_marks(corpus_with(*cells), column)


@pytest.mark.parametrize("options", [{}, {"stem": True}, {"keep_case": True}])
def test_gold_meets_terms_in_any_case_and_inflection(options):
    corpus = corpus_with("FERRIES", "Harbour Wall; storms")
    counts, marks = wordheft.count(corpus, phrases=2, **options), gold_marks(corpus, "key words")
    assert verdicts(marks, counts, 0, "ferry", "wall") == [True, None]
    assert verdicts(marks, counts, 1, "harbour walls", "harbour wall", "storm", "harbour") == [True] * 3 + [
        None
    ]


def test_gold_is_averaged_over_documents_and_absent_keywords_count():
    corpus = corpus_with("ferry; gull; submarine; a phrase too long", "harbour")
    found = figures(wordheft.count(corpus), gold_marks(corpus, "key words"), 2)
    assert found == (1 / 2, (1 / 4 + 1) / 2, (1 / 3 + 2 / 3) / 2, 2)


def test_two_forms_of_one_gold_keyword_are_one_hit():
    corpus = corpus_with("", "wall; Walls")
    assert figures(wordheft.count(corpus), gold_marks(corpus, "key words"), 4) == (1 / 4, 1, 2 / 5, 1)


def test_undecided_words_count_neither_way_until_the_document_is_done():
    counts, kept = wordheft.count(corpus_with()), [(0, "ferry", True), (0, "gull", True)]
    assert figures(counts, decided(counts, *kept), 3) == (1, 1 / 2, 2 / 3, 1)
    assert figures(counts, decided(counts, *kept, done=[0]), 3) == (1 / 3, 1 / 2, 2 / 5, 1)
    marks = decided(counts, *kept, (0, "wall", False))
    assert figures(counts, marks, 3) == (1 / 2, 1 / 2, 1 / 2, 1)
    assert figures(counts, marks, 3, ListOptions(hidden=("wall",))) == (1, 1, 1, 1)


def test_a_document_without_a_good_keyword_is_not_judged():
    counts = wordheft.count(corpus_with())
    marks = decided(counts, (0, "ferry", False), (0, "gull", False), (1, "harbour", True), done=[2])
    assert figures(counts, marks, 2) == (1, 1, 1, 1)


def test_an_added_word_is_missed_even_if_the_text_lacks_it():
    counts = wordheft.count(corpus_with())
    for word in ("submarine", "gull"):
        marks = decided(counts, (0, "ferry", True), (0, word, True, "", True))
        assert figures(counts, marks, 1) == (1, 1 / 2, 2 / 3, 1)


@pytest.mark.parametrize(("word", "name"), [("ferry", "boat"), ("gull", "ferry"), ("boat", "ferry")])
def test_a_renamed_keyword_is_one_hit_under_either_name(word, name):
    counts = wordheft.count(corpus_with())
    assert figures(counts, decided(counts, (0, word, True, name), done=[0]), 4) == (1 / 4, 1, 2 / 5, 1)


def test_decisions_work_on_top_of_gold():
    corpus = corpus_with("Ferries; tide")
    counts, gold = wordheft.count(corpus), read_gold(corpus, "key words")
    marks = decided(counts, (0, "ferry", True), (0, "tide", False), (0, "gull", True), gold=gold)
    assert verdicts(marks, counts, 0, "ferry", "tide", "gull") == [True, False, True]
    assert figures(counts, marks, 3) == (1 / 3, 1 / 2, 2 / 5, 1)
    assert verdicts(Marks(gold), counts, 0, "ferry", "tide", "gull") == [True, True, None]


def test_rejecting_one_form_of_a_gold_keyword_leaves_the_other():
    corpus = corpus_with("", "wall")
    counts = wordheft.count(corpus)
    marks = decided(counts, (1, "walls", False), gold=read_gold(corpus, "key words"))
    assert verdicts(marks, counts, 1, "wall", "walls") == [True, False]


def test_decisions_outlive_a_change_of_the_word_options():
    plain, stemmed = wordheft.count(corpus_with()), wordheft.count(corpus_with(), stem=True, phrases=2)
    marks = decided(plain, (1, "wall", False), (1, "harbour walls", True), (1, "storm", True))
    assert verdicts(marks, stemmed, 1, "walls", "harbour wall") == [False, True]
    assert verdicts(marks, plain, 1, "walls", "wall") == [None, False]


def test_many_marked_documents_are_sampled_and_one_more_hardly_changes_the_sample(counts, monkeypatch):
    every = matches_of(counts, gold_marks(counts.corpus, "gold words"))
    assert quick_sample(counts, every) is every
    monkeypatch.setattr(quick, "MOST_SLOTS", 0)
    samples = [set(quick_sample(counts, every.among(range(n))).documents) for n in range(12, 25)]
    assert all(len(sample) == 10 for sample in samples)
    assert all(len(one - other) <= 1 for one, other in pairwise(samples))
    assert samples[0] != samples[-1]


def test_any_column_of_words_could_be_gold(tmp_path):
    for name in ("a", "b"):
        rows = "".join(f"{text},{name} topic,199{at},2020-01-0{at + 1},\n" for at, text in enumerate("xyz"))
        (tmp_path / f"{name}.csv").write_text(f"text,subject,year,day,empty\n{rows}")
    corpus = wordheft.read(tmp_path, text_column="text")
    assert {"file", "year", "day"} < set(corpus.label_names)
    assert possible_gold_columns(corpus) == ["subject"]

import numpy as np
import pandas as pd
import pytest

import wordheft
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.errors import WordheftError
from wordheft.ranking.listing import ListOptions
from wordheft.tuning.gold import gold_marks
from wordheft.tuning.marks import Marks
from wordheft.tuning.quality import judge

TEXTS = [
    "The ferry, a ferry, the ferry and a ferry. A wall, a wall and a wall. The tide and the tide. A gull.",
    "The harbour walls and the harbour walls were in the storm. It was on the harbour's wall.",
    "There was a market in the town, and it was on the square.",
]
BY_COUNT = wordheft.preset(idf="none")


def corpus_with(*cells):
    cells = [*cells, *[""] * (len(TEXTS) - len(cells))]
    return wordheft.read(pd.DataFrame({"text": TEXTS, "Key Words": cells}), text_column="text")


def verdicts(marks, counts, document, *words):
    return marks.verdicts(counts, document, np.array([TermLookup(counts).find(word) for word in words]))


def figures(quality):
    return pytest.approx((quality.precision, quality.recall, quality.f, quality.documents))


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
    assert gold_marks(corpus_with(cell), "key_words ").gold == {0: (("ferry",), ("sea wall",), ("tide",))}


@pytest.mark.parametrize(
    "cell", [[["boat", "ferry"], ["tide"]], "boat | ferry; tide", "[['boat', 'ferry'], ['tide']]"]
)
def test_a_keyword_may_have_several_forms(cell):
    corpus = corpus_with(cell)
    marks = gold_marks(corpus, "key words")
    assert marks.n_good == 2
    assert verdicts(marks, wordheft.count(corpus), 0, "ferry", "wall", "tide") == [True, None, True]


def test_among_semicolons_one_comma_is_part_of_a_keyword():
    marks = gold_marks(corpus_with("Paris, Texas", "Smith, Ann; storm", "town; square"), "key words")
    assert marks.gold[0] == (("Paris, Texas",),)
    assert marks.gold[1] == (("Smith, Ann",), ("storm",))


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
    quality = judge(wordheft.count(corpus), BY_COUNT, gold_marks(corpus, "key words"), 2)
    assert figures(quality) == (1 / 2, (1 / 4 + 1) / 2, (1 / 3 + 2 / 3) / 2, 2)


def test_two_forms_of_one_gold_keyword_are_one_hit():
    corpus = corpus_with("", "wall; Walls")
    quality = judge(wordheft.count(corpus), BY_COUNT, gold_marks(corpus, "key words"), 4)
    assert figures(quality) == (1 / 4, 1, 2 / 5, 1)


def test_unmarked_words_count_neither_way_among_clicks():
    counts = wordheft.count(corpus_with())
    marks = Marks(clicks={0: {"ferry": True, "gull": True}})
    assert figures(judge(counts, BY_COUNT, marks, 3)) == (1, 1 / 2, 2 / 3, 1)
    marks = Marks(clicks={0: {"ferry": True, "gull": True, "wall": False}})
    assert figures(judge(counts, BY_COUNT, marks, 3)) == (1 / 2, 1 / 2, 1 / 2, 1)
    assert figures(judge(counts, BY_COUNT, marks, 3, ListOptions(hidden=("wall",)))) == (1, 1, 1, 1)
    assert "unmarked words count neither way" in judge(counts, BY_COUNT, marks, 3).rule


def test_only_bad_marks_score_the_share_kept_off_the_list():
    marks = Marks(clicks={0: {"ferry": False, "gull": False}})
    quality = judge(wordheft.count(corpus_with()), BY_COUNT, marks, 2)
    assert figures(quality) == (1 / 2, 0, 1 / 2, 1)
    assert "only bad marks" in quality.rule


def test_clicks_work_on_top_of_gold():
    corpus = corpus_with("Ferries; tide")
    counts, gold = wordheft.count(corpus), gold_marks(corpus, "key words")
    marks = gold.with_clicks({0: {"ferry": True, "tide": False, "gull": True}})
    assert verdicts(marks, counts, 0, "ferry", "tide", "gull") == [True, False, True]
    assert (marks.n_good, marks.n_bad) == (2, 1)
    assert verdicts(gold, counts, 0, "ferry", "tide", "gull") == [True, True, None]


def test_clicks_outlive_a_change_of_the_word_options():
    marks = Marks(clicks={1: {"wall": False, "harbour walls": True}})
    stemmed = wordheft.count(corpus_with(), stem=True, phrases=2)
    assert verdicts(marks, stemmed, 1, "walls", "harbour wall") == [False, True]
    assert verdicts(marks, wordheft.count(corpus_with()), 1, "walls", "wall") == [None, False]

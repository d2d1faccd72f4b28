"""Scales with words and dates of every spelling have their place, and what has none is counted."""

import numpy as np
import pandas as pd
import pytest

import wordheft
from wordheft import WordheftError
from wordheft.corpus.labels.bins import bins_of
from wordheft.corpus.labels.corpus_labels import label_of
from wordheft.groups.trends import time_axis
from wordheft.ranking.dispersion import across_documents


def corpus_with(values, **options):
    texts = [f"ferry {word}" for word in ("quay", "tide", "rope", "mast") * 5][: len(values)]
    return wordheft.read(pd.DataFrame({"text": texts, "mark": values}), text_column="text", **options)


def label(values):
    return label_of(corpus_with(values), "mark")


def counted(values):
    return wordheft.count(corpus_with(values), language="en")


@pytest.mark.parametrize(
    "top",
    [
        *("5 - Superb", "5-Superb", "5 – Very good", "5 = Superb", "5: Superb", "5. Superb", "5) Superb"),
        *("(5) Superb", "5 (Superb)", "5 Superb", "5 stars", "5.0 out of 5 stars", "5 - 非常に良い"),
        *("Superb (5)", "Superb [5]", "Superb - 5", "Superb = 5", "Superb 5", "Very\ngood\n5"),
    ],
)
def test_a_point_on_a_scale_is_its_number(top):
    values = [top, "4", "2", "10", "5"]
    found = label(values)
    assert (found.points.tolist(), found.sizes.tolist()) == ([5, 4, 2, 10, 5], [1, 1, 2, 1])
    assert bins_of(found, 5).codes.tolist() == [1, 0, 0, 2, 1]
    assert corpus_with(values, where="mark > 4").documents == ("0", "3", "4")
    assert corpus_with(values, where="mark = 5").documents == ("0", "4")


@pytest.mark.parametrize(
    "values",
    [
        ["Good (1)", "Awful (-2)", "Fair (0)"],
        ["+1 - Good", "-2 - Awful", "0 - Fair"],
        ["1 Good", "−2 Awful", "0 Fair"],
    ],
)
def test_a_scale_with_words_at_every_point_is_in_the_order_of_its_numbers(values):
    counts = counted(values)
    assert label_of(counts.corpus, "mark").points.tolist() == [1, -2, 0]
    assert across_documents(counts, wordheft.preset(), 0, "mark").index.tolist() == [1, 2, 0]
    assert wordheft.select(counts, f"mark >= {values[2]}").documents == ("0", "2")


def test_one_number_with_different_words_stays_different_values():
    values = ["1 - Apples", "1 - Pears", "1 – apples", "2 - Plums"]
    assert label(values).sizes.tolist() == [2, 1, 1]
    assert corpus_with(values, where="mark = 1 - Pears").documents == ("1",)
    assert len(corpus_with(values, where="mark = 1")) == 3


@pytest.mark.parametrize(
    "values",
    [
        ["Wave 1", "Wave 2"],
        ["5-Apr", "3-May"],
        ["Nov 23", "Dec 24"],
        ["10:30:15", "11:20:10"],
        ["18-24 years", "25-34 years"],
        ["2 weeks", "3 days", "1 year"],
        ["2 days ago", "5 months ago"],
        ["1 High Street", "1 Mill Lane"],
        [f"{number} - Ward {letter}" for number, letter in enumerate("ABCDEFGHIJKL")],
    ],
)
def test_names_and_codes_with_a_number_stay_text(values):
    assert label(values).kind == "text"


@pytest.mark.parametrize("code", ["99 - Don't know", "6 - N/A", "Prefer not to say (9)", "2 billion"])
def test_a_code_for_no_answer_or_a_multiple_is_no_point_on_the_scale(code):
    with pytest.warns(UserWarning, match="leaves out 1 document"):
        kept = corpus_with([code, "0 - None", "1", "4", "5 - Superb"], where="mark >= 2")
    assert kept.documents == ("3", "4")


def test_a_bound_is_not_its_number():
    assert np.isnan(label(["Less than 1", "1", "2", "3", "4"]).points[0])


@pytest.mark.parametrize(
    ("written", "moment"),
    [
        *((each, "2022-02-01T00:00") for each in ("Feb-22", "févr.-22", "Feb '22", "02/2022", "2.2022")),
        *((each, "2022-02-01T00:00") for each in ("2022 Feb", "2022 Feb-Mar", "2022/02//")),
        *((each, "2022-02-15T00:00") for each in ("Tue, 15.02.2022", "2022-02-15Z", "2022-02-15+01:00")),
        *(
            (each, "2022-02-15T21:05")
            for each in (
                *("February 15, 2022 at 9:05 PM", "15-02-2022 21.05", "15/02/22 9.05 pm"),
                *("15.2.2022 klo 21.05", "15 février 2022 à 21h05", "9:05 PM · Feb 15, 2022"),
                *("Tue, 15 Feb 2022 21:05:00 +0100 (CET)", "Tue Feb 15 21:05:00 2022", "20220215T210500Z"),
            )
        ),
        ("Feb 15, 2022, 9 PM", "2022-02-15T21:00"),
    ],
)
def test_dates_of_sheets_mail_and_feeds(written, moment):
    assert label([written]).points[0] == np.datetime64(moment)


def test_short_months_go_into_quarters():
    assert bins_of(label(["Apr-24", "Nov-23", "Dec-23"]), "quarter").values == ("2023 Q4", "2024 Q2")


def test_an_unclear_order_of_day_and_month_is_never_guessed():
    with pytest.raises(WordheftError, match="can mean 4 February 2015 or 2 April 2015"):
        bins_of(label(["04-02-2015 11.35", "05-03-2015 09.10"]), "month")
    with pytest.raises(WordheftError, match="day or the month comes first; write 2021-04-03 or 2021-03-04"):
        corpus_with(["2021-03-20", "2021-05-01"], where="mark > 03/04/2021")


MARKS = ["1", "2", "3", "4", "5", "", "so-so", "Don't know"]
UNPLACED = r"3 documents whose mark is blank or no number \(“Don't know”, “so-so”\)"


@pytest.mark.parametrize("where", ["mark >= 4", "mark < 4", "mark = 4"])
def test_a_filter_counts_what_it_cannot_compare(where):
    with pytest.warns(UserWarning, match=f"The filter leaves out {UNPLACED}"):
        corpus = corpus_with(MARKS, where=where)
    assert "leaving out 3 documents whose mark" in " ".join(corpus.notes)
    with pytest.warns(UserWarning, match=UNPLACED):
        wordheft.select(counted(MARKS), where)


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_filter_that_keeps_them_has_nothing_to_count():
    assert len(corpus_with(MARKS, where="mark != 4")) == 7


@pytest.mark.parametrize(("against", "start"), [(None, "The rest includes"), (4, "The bins leave out")])
def test_bins_count_what_falls_into_none(against, start):
    counts = counted(MARKS)
    with pytest.warns(UserWarning, match=f"{start} {UNPLACED}"):
        wordheft.contrast(counts, "mark", bin=2, against=against)
    assert time_axis(counts, "mark", None).undated.startswith("3 documents whose mark is blank or no number")

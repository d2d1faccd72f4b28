"""Labels are typed as people write them, asked about where they are ambiguous, and put into bins."""

import numpy as np
import pandas as pd
import pytest

import wordheft
from wordheft import WordheftError
from wordheft.corpus.labels.bins import bin_choices, bins_of
from wordheft.corpus.labels.corpus_labels import label_of
from wordheft.corpus.labels.label import AmbiguousLabelError


def corpus_with(values, name="label", **options):
    return wordheft.read(pd.DataFrame({"text": "some words", name: values}), text_column="text", **options)


def label(values, name="label", **options):
    return label_of(corpus_with(values, name, **options), name)


def dates(found):
    return [str(point).removesuffix("T00:00:00") for point in found.points]


@pytest.mark.parametrize(
    ("written", "numbers"),
    [
        (["1.945,5", "2.000", "3"], [1945.5, 2000, 3]),
        (["1,945.5", "2,000", ".5"], [1945.5, 2000, 0.5]),
        (["1\u202f945,5", "1'200", "−3", "+4"], [1945.5, 1200, -3, 4]),
        (["$1,200.50", "-$3", "(40)", "20 €", "15%"], [1200.5, -3, -40, 20, 15]),
        (["0.125", "1.250", "1e-05"], [0.125, 1.25, 1e-5]),
        (["２０１９", "2.019E+03", "#DIV/0!"], [2019, 2019, np.nan]),
        (["12,34,567", "1,000"], [1234567, 1000]),
        (["1945", "n/a", "", "unknown"], [1945, np.nan, np.nan, np.nan]),
    ],
)
def test_numbers_are_read_as_people_write_them(written, numbers):
    found = label(written)
    assert (found.kind, found.question) == ("number", None)
    np.testing.assert_array_equal(found.points, numbers)


@pytest.mark.parametrize(
    "written",
    [
        ["2021-04-03", "2021-12-25"],
        ["2021/4/3", "2021/12/25"],
        ["03/04/2021", "25/12/2021"],
        ["4/3/21", "12/25/21"],
        ["03.04.2021", "25.12.21"],
        ["3 April 2021", "Dec. 25th, 2021"],
        ["Samstag, 3. April 2021", "25 de diciembre de 2021"],
        ["03-Apr-21", "25 décembre 2021"],
        ["2021年4月3日", "25 декабря 2021 г."],
        ["44289", "44555"],
        ["20210403", "20211225"],
        ["1617408000", "1640390400000"],
    ],
)
def test_dates_are_read_as_people_write_them(written):
    found = label(written, "date")
    assert (dates(found), found.question) == (["2021-04-03", "2021-12-25"], None)


def test_a_clock_counts_as_written():
    written = ["2021-04-03T23:30:05-05:00", "4/13/2021 12:05 AM", "4/3/21, 1:05\u202fpm"]
    written += ["Sat Apr 03 20:19:24 +0000 2021", "Sat, 3 Apr 2021 08:00:00 +0200"]
    assert dates(label(written)) == [
        "2021-04-03T23:30:05",
        "2021-04-13T00:05:00",
        "2021-04-03T13:05:00",
        "2021-04-03T20:19:24",
        "2021-04-03T08:00:00",
    ]


@pytest.mark.parametrize(
    "written",
    [["1.2.10", "1.3.11"], ["1234567890123456789", "1234567890123456788"], ["May", "June"], ["1", "a", "b"]],
)
def test_what_only_looks_like_a_number_or_date_stays_text(written):
    found = label(written)
    assert (found.kind, len(found.values)) == ("text", len(written))


def test_numbers_are_no_dates_unless_the_name_says_so():
    assert label(["44289", "44555"], "salary").kind == "number"


def test_an_ambiguous_label_is_asked_about_only_where_its_meaning_matters():
    found = label(["03/04/2021", "05/04/2021"], "date")
    assert len(bins_of(found).values) == 2
    with pytest.raises(AmbiguousLabelError, match=r"3 April 2021 or 4 March 2021.*date=day-first"):
        bins_of(found, "month")
    assert "about 2 or 1945" in str(label(["1.945", "12"]).question)
    assert label(["03.04.2021", "05.04.2021"]).question is None


def test_values_are_merged_and_come_in_their_natural_order():
    found = label(["Wave 10", "spd", "SPD", "SPD", "SPD.", "", "Wave 2"])
    assert (found.values, found.sizes.tolist()) == (("SPD", "Wave 2", "Wave 10"), [4, 1, 1])
    assert found.codes.tolist() == [2, 0, 0, 0, 0, -1, 1]
    assert label(["10", "9", "10.0", "n/a", "1.1", "1.10"]).values == ("1.1", "1.10", "9", "10", "n/a")


@pytest.mark.parametrize(
    ("written", "bin", "names", "codes"),
    [
        (["1801", "1789", "", "1809"], "decade", ("1780–1789", "1800–1809"), [1, 0, -1, 1]),
        (["0.3", "0.29"], 0.1, ("0.2 to under 0.3", "0.3 to under 0.4"), [1, 0]),
        (["1969-12-31", "2021-04-01"], "quarter", ("1969 Q4", "2021 Q2"), [0, 1]),
        (["2021-03-31 23:59", "2021-04-01"], "month", ("2021-03", "2021-04"), [0, 1]),
        (["2021-04-04", "2021-04-05"], "week", ("week of 2021-03-29", "week of 2021-04-05"), [0, 1]),
        (["1789-04-30", "1793-03-04"], 10, ("1780–1789", "1790–1799"), [0, 1]),
    ],
)
def test_bins(written, bin, names, codes):
    bins = bins_of(label(written), bin)
    assert (bins.values, bins.codes.tolist()) == (names, codes)
    assert bins.code_of(written[0]) == bins.code_of(names[codes[0]].replace("–", "-")) == codes[0]


def test_the_first_choice_of_bin_suits_the_span():
    assert bin_choices(label(["1789", "2025"]))[0] == "decade"
    assert bin_choices(label(["2021-01-05", "2022-03-01"]))[0] == "month"
    assert bin_choices(label(["a", "b"])) == []


def test_mistakes_name_the_way_out():
    corpus = corpus_with(["Whig", "Democratic"], "party")
    with pytest.raises(WordheftError, match="no label “year”; choose from “party”"):
        label_of(corpus, "year")
    with pytest.raises(WordheftError, match="did you mean “Democratic”"):
        label_of(corpus, "Party").code_of("Democrat")
    with pytest.raises(WordheftError, match="holds text"):
        bins_of(label_of(corpus, "party"), 10)
    with pytest.raises(WordheftError, match="give a width"):
        bins_of(label(["1", "2"]), "month")


def test_some_documents_keep_the_reading_that_all_of_them_showed():
    corpus = corpus_with(["12/25/2021", "03/04/2021", ""])
    part = corpus.take([1, 2])
    assert dates(label_of(part, "label")) == ["2021-03-04", "NaT"]
    assert (part.documents, part.text(0), part.take([1]).documents) == (("1", "2"), "some words", ("2",))
    assert part.metadata["label"].tolist() == ["03/04/2021", ""]

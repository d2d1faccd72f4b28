"""A first or last bin that the documents cover only in part is named, and drawn, as that part."""

import numpy as np
import pytest
from groups.labelled import labelled

import wordheft
from wordheft.corpus.labels.bins import bins_of
from wordheft.figures.plotting.axes import as_numbers
from wordheft.figures.trend_lines import TrendLines
from wordheft.groups.grouping_labels import grouping_label
from wordheft.groups.trends import Trends, time_axis


def counted(values, label="when"):
    return labelled(["steam"] * len(values), **{label: list(map(str, values))})


def plot_of(axis):
    return TrendLines(Trends(axis, {"steam": ("steam",)})).plot(1)


@pytest.mark.parametrize(
    ("written", "bin", "names"),
    [
        ([1789, 1801, 2026], "decade", ("1789", "1800–1809", "2020–2026")),
        ([1981, 2025], 5, ("1981–1984", "2025")),
        ([1901, 1905], "century", ("1901–1905",)),
        ([-7, 3], 10, ("-7 to -1", "0–3")),
        ([0.25, 0.31, 0.45], 0.1, ("0.25 to under 0.3", "0.3 to under 0.4", "0.4 to 0.45")),
        (["1789-04-30", "2026-02-24"], "decade", ("1789", "2020–2026")),
        (["1790-01-08", "2026-02-24"], "year", ("1790", "2026-01 to 2026-02")),
        (["2021-02-10", "2021-04-01"], "quarter", ("2021-02 to 2021-03", "2021-04")),
        (["2021-03-01", "2021-04-08 23:59"], "month", ("2021-03", "2021-04-01 to 2021-04-08")),
        (["2021-04-04", "2021-04-11"], "week", ("2021-04-04", "week of 2021-04-05")),
        (["2021-04-04 12:00", "2021-04-11 08:00"], "day", ("2021-04-04", "2021-04-11")),
        (["Nov-23", "Feb-24"], "month", ("2023-11", "2024-02")),
        (["2023 Q4", "2024 Q2"], "quarter", ("2023 Q4", "2024 Q2")),
    ],
)
def test_a_name_reaches_no_further_than_the_documents_and_both_names_find_the_bin(written, bin, names):
    bins = bins_of(grouping_label(counted(written).corpus, "when"), bin)
    assert bins.names == names
    for either in (bins.names, bins.values):
        assert list(map(bins.code_of, either)) == list(range(len(names)))


def test_a_filter_shortens_a_name_and_keeps_a_stored_cut_and_target():
    counts = wordheft.select(counted(range(1950, 2027), "year"), "year >= 1985")
    axis = time_axis(counts, "year", "decade")
    periods = Trends(axis, {"steam": ("steam",)}).table()["period"].tolist()
    assert (periods[0], periods[-1]) == ("1985–1989", "2020–2026")
    assert axis.cut_named("2020–2029") == 4
    assert wordheft.contrast(counts, "year", None, bin=10, target="1980–1989")["count"].tolist() == [5]


@pytest.mark.parametrize(
    ("label", "written", "bin", "period"),
    [
        ("year", [1981, 2026], "5", "5-year period"),
        ("year", [1981, 2026], "year", "year"),
        ("year", [1981, 2026], None, "year"),
        ("date", ["2021-02-10", "2021-04-01"], "month", "month"),
        ("price", [3, 90], "20", "price, in bins of 20"),
    ],
)
def test_the_title_and_the_axis_name_the_bins(label, written, bin, period):
    plot = plot_of(time_axis(counted(written, label), label, bin))
    assert plot.title == f"“steam” by {period}"
    assert plot.subplots[0].x.title.endswith(period)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("make", "bin"),
    [
        *((lambda days: 1900 + days // 3, bin) for bin in ("year", "5", "decade", None)),
        (lambda days: (days / 7).round(2), "2.5"),
        *(
            (lambda days: np.datetime64("2020-02-11") + days, bin)
            for bin in ("day", "week", "month", "quarter")
        ),
        *((lambda days: np.datetime64("1890-02-11") + 99 * days, bin) for bin in ("year", "5", "century")),
    ],
)
def test_no_point_or_tick_lies_outside_the_data(seed, make, bin):
    values = make(np.random.default_rng(seed).integers(0, 400, 30))
    subplot = plot_of(time_axis(counted(values), "when", bin)).subplots[0]
    drawn = [*subplot.x.ticks, *(dot.x for shape in subplot.shapes for dot in getattr(shape, "dots", ()))]
    assert len(drawn) > len(subplot.x.ticks) > 0
    assert as_numbers(values).min() <= min(drawn) and max(drawn) <= as_numbers(values).max()

import numpy as np
import pytest

from wordheft.figures.plotting.axes import (
    amount_axis,
    count_axis,
    date_axis,
    range_axis,
    rate_axis,
    tally_axis,
)


def labels(axis):
    return " ".join(axis.ticks.values())


def test_ticks_are_round_numbers():
    assert labels(amount_axis("", [0.07, 0.28])) == "0 0.1 0.2 0.3"
    assert labels(amount_axis("", [-0.2, 1], 2)) == "−1 0 1"
    assert labels(range_axis("", 1789, 2025, 5, write="{:.0f}".format)) == "1800 1850 1900 1950 2000"
    assert labels(range_axis("", 0, 2, 7)) == "0 1 2"
    assert labels(tally_axis("", 2500)) == "0 10 100 1,000"
    assert labels(rate_axis("", 0.2, 50)) == "0 1 3 10 30"


def test_a_count_axis_names_both_ends_and_keeps_clear_of_the_last():
    assert labels(count_axis("", 21, 7, is_log=False)) == "1 5 10 15 21"
    assert labels(count_axis("", 1, 7, is_log=False)) == "1"
    assert labels(count_axis("", 1100, 5, is_log=True)) == "1 10 100 1,100"


def test_dates_fall_on_the_starts_of_months_or_years():
    start = np.datetime64("2021-01-30")
    assert labels(date_axis("", start, np.datetime64("2021-12-31"), 4)) == "2021-04 2021-07 2021-10"
    assert labels(date_axis("", start, np.datetime64("2040-06-01"), 4)) == "2025 2030 2035 2040"


@pytest.mark.parametrize("values", [[], [0], [1e-320], [1e308], [-1e308, 1e308], [-3e-9, 7e12]])
def test_any_amounts_lie_on_their_axis(values):
    axis = amount_axis("", values)
    shares = axis.shares([0, *values])
    assert ((shares > -1e-6) & (shares < 1 + 1e-6)).all()

from dataclasses import replace
from itertools import combinations
from math import dist

import numpy as np
import pytest
from groups.labelled import labelled

import wordheft
from wordheft.figures import colours
from wordheft.figures.group_styles import group_styles
from wordheft.groups.comparison import Comparison, contrast_of
from wordheft.groups.group_choices import GroupChoices, GroupStyle
from wordheft.project.stored_json import converted, read_json, write_json
from wordheft.ranking.ranking import EVERYTHING


def counts_by(values):
    return labelled([f"ferry number {place}" for place in range(len(values))], by=values)


def styles_of(counts, **chosen):
    return group_styles(counts, "by", None, GroupChoices().with_style(GroupStyle("by", **chosen)))


def sides(counts, target, against, **chosen):
    contrast = contrast_of(counts, Comparison("by", None, target, against), EVERYTHING)
    return styles_of(counts, **chosen).of_sides(contrast)


def name_of(colour):
    named = {"red": "ff0000", "green": "00a000", "blue": "3080ff", "orange": "ffa000", "black": "303030"}
    return min(named, key=lambda name: dist(bytes.fromhex(named[name]), bytes.fromhex(colour[1:])))


@pytest.mark.parametrize(
    "expected",
    [
        {"Republican": "red", "Democratic": "blue"},
        {"D": "blue", "R": "red"},
        {"SPD": "red", "BÜNDNIS 90/DIE GRÜNEN": "green", "AfD": "blue", "CDU/CSU": "black"},
        {"spd": "red", "gruene": "green", "cducsu": "black"},
        {"Conservative": "blue", "Labour": "red", "Green Party": "green"},
        {"Liberal": "red", "Conservative": "blue", "NDP": "orange"},
    ],
)
def test_parties_have_their_conventional_colours(expected):
    styles = styles_of(counts_by(list(expected)))
    assert {value: name_of(styles.colour(value)) for value in expected} == expected


@pytest.mark.parametrize(
    "values", [["Conservative", "Liberal"], ["G", "PG", "R"], [*"ABCDR"], ["Capital", "Labour", "Land"]]
)
def test_values_that_only_resemble_parties_do_not(values):
    assert list(styles_of(counts_by(values)).colours.values()) == list(colours.GROUPS[: len(values)])


def test_a_colour_belongs_to_its_group_on_either_side_and_under_a_filter():
    counts = counts_by([*"xyzxyz"])
    assert sides(counts, "y", "z") == sides(counts, "z", "y")[::-1] == colours.GROUPS[1:3]
    assert sides(counts, "z", None) == (colours.GROUPS[2], colours.BASELINE)
    assert sides(wordheft.select(counts, where="by!=x"), "y", "z") == colours.GROUPS[1:3]


def test_any_two_sides_can_be_told_apart_unless_the_user_made_them_alike():
    counts = counts_by([str(number) for number in range(20)])
    for pair in combinations(["0", "1", "9", "10", "19"], 2):
        own, other = (bytes.fromhex(colour[1:]) for colour in sides(counts, *pair))
        assert sum(abs(a - b) for a, b in zip(own, other, strict=True)) >= 50
        assert sides(counts, *pair) == sides(counts, *pair[::-1])[::-1]
    alike = (("0", "#112233"), ("1", "#112234"))
    assert sides(counts, "0", "1", colours=alike) == ("#112233", "#112234")


@pytest.mark.parametrize(
    "in_order", [["1", "2", "10"], ["Nov 2023", "Dec 2023", "Feb 2024"], ["January", "April", "August"]]
)
def test_numbers_and_dates_keep_their_own_order_along_a_ramp(in_order):
    styles = styles_of(counts_by([*in_order[::-1], in_order[1]]), order=(in_order[2],))
    assert styles.has_own_order and list(styles.values) == in_order
    assert list(map(styles.colour, in_order)) == list(colours.RAMP[::2])


def test_text_stands_as_it_comes_or_from_a_to_z_until_the_user_orders_it():
    assert styles_of(counts_by([*"zzxxyy"])).values == tuple("zxy")
    mixed = counts_by([*"zxyzxy"])
    assert styles_of(mixed).values == tuple("xyz")
    ordered = styles_of(mixed, order=("gone", "z"))
    assert (ordered.values, ordered.codes) == (tuple("zxy"), (2, 0, 1))
    assert ordered.colours == styles_of(mixed).colours


@pytest.mark.parametrize("colour", ["red", "#12345", '#123456"><b>', "#123456\n", ""])
def test_a_stored_colour_is_six_hex_digits(colour):
    choices = GroupChoices().with_style(GroupStyle("by").with_colour("x", "#123456"))
    stored = read_json(write_json(choices))
    assert converted(stored, GroupChoices) == choices
    stored["styles"][0]["colours"][0][1] = colour
    with pytest.raises(ValueError, match="colour"):
        converted(stored, GroupChoices)


def test_styles_can_be_kept_to_the_groups_that_are_there():
    style = GroupStyle("by", None, (("x", "#123456"), ("gone", "#654321")), ("gone", "y"))
    choices = GroupChoices(styles=(style, replace(style, label="gone")))
    assert choices.styling_only(counts_by([*"xy"]).corpus).styles == (
        GroupStyle("by", None, (("x", "#123456"),), ("y",)),
    )


# What becomes of linear red, green and blue: in usual sight, without red cones, and without green ones.
SIGHTS = (
    np.eye(3),
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
)
XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]])


def linear(colour):
    channels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)


def lab(colour, sight):
    x, y, z = np.cbrt(XYZ @ np.clip(sight @ linear(colour), 0, 1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("palette", [colours.GROUPS, colours.RAMP])
def test_the_usual_colours_show_on_both_pages_and_differ_for_colour_blind_eyes(palette):
    for sight in SIGHTS:
        for one, other in combinations((*palette, colours.BASELINE), 2):
            assert np.linalg.norm(lab(one, sight) - lab(other, sight)) > 15, (one, other)
    dark, *inks, light = (XYZ[1] @ linear(each) + 0.05 for each in ("#12151c", *palette, "#ffffff"))
    assert light / max(inks) > 2 and min(inks) / dark > 3

import re
from pathlib import Path

from wordheft.scoring.keyness import MEASURE_SLIDERS, MEASURES, PARTS, Measure

PAGE = (Path(__file__).parents[2] / "docs/groups.md").read_text(encoding="utf-8")


def table(heading, width):
    found = re.search(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", PAGE, re.M)
    return [[cell.strip(" `") for cell in row.split("|")[1 : width + 1]] for row in found[1].splitlines()]


def test_the_measures_in_the_manual_are_those_of_the_code():
    assert table("Measure", 4) == [
        [row.id, row.expression, row.label, row.source] for row in MEASURES.values()
    ]
    assert dict(table("Part", 2)) == PARTS
    assert table("Slider", 4) == [
        [row.label, row.id, f"{row.low:g} to {row.high:g}", f"{Measure().position(row):g}"]
        for row in MEASURE_SLIDERS.values()
    ]

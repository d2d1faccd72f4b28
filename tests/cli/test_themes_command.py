"""`wordheft themes`, and the themes' columns of `wordheft tag`."""

import io
import json

import openpyxl
import pandas as pd
import pytest
import xlsxwriter
from files.builders import saved, workbook

import wordheft
from wordheft.counts.lookup.theme import Theme
from wordheft.progress import silent
from wordheft.project.project import Project
from wordheft.project.project_files import from_paths
from wordheft.project.saving import write_project
from wordheft.project.view import View

LONG = "They lost my bag again on the way home from the islands last night"
ROWS = [
    ["text", "desk"],
    [LONG, "north"],
    ["The gate was shut", "north"],
    [LONG, "south"],
    ["", "south"],
    ["Two bags stood at the gate", "south"],
    ["The coffee was cold", "west"],
]
THEMES = "--theme 'Bags=bag*' --theme 'Gates=the gate, door'"


@pytest.fixture
def table(tmp_path):
    pd.DataFrame(ROWS[1:], columns=ROWS[0]).to_csv(tmp_path / "t.csv", index=False)
    return tmp_path / "t.csv"


def counted(cli, flags, *paths):
    outcome = cli(f"themes --format json {flags}", *paths)
    return [(row["theme"], row["group"], row["documents"], row["of"]) for row in json.loads(outcome.out)]


def test_the_command_gives_pythons_table_and_tells_of_the_rest(cli, table):
    outcome = cli(f"themes {THEMES} --by desk --format csv", table)
    with pytest.warns(UserWarning, match="door"):
        themes = {"Bags": ["bag*"], "Gates": ["the gate", "door"]}
        expected = wordheft.themes(wordheft.count(wordheft.read(table)), themes, by="desk")
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(outcome.out)), expected, check_dtype=False)
    assert list(expected.documents) == [1, 2, 0, 1, 1, 0]
    assert "1 of 5 documents has no theme. Those talk about coffee (1), cold (1)." in outcome.err
    assert "No document holds “door”" in outcome.err


def test_flags_add_to_the_themes_of_a_recipe_or_a_project(cli, table):
    recipe, project = table.with_name("r.toml"), table.with_name("p.wordheft")
    recipe.write_text('version = 3\n[themes]\nBags = ["bag"]\nGates = ["gate"]')
    own = Project(from_paths([str(table)], None, silent)).with_themes([Theme("Bags", ("bag",))])
    project.write_bytes(write_project(own, View()))
    assert counted(cli, "--recipe keyphrases", project) == [("Bags", "all", 3, 5)]
    found = counted(cli, "--theme Cold=cold --theme bags=bags --recipe", recipe, table)
    assert found == [("bags", "all", 1, 5), ("Gates", "all", 2, 5), ("Cold", "all", 1, 5)]
    assert [theme.name for theme in wordheft.load_recipe(recipe).themes] == ["Bags", "Gates"]
    counts = wordheft.count(wordheft.read(table))
    assert list(wordheft.themes(counts, wordheft.load_recipe(recipe).themes).documents) == [2, 2]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "no theme to count"),
        ("--theme bag", "with a name"),
        ("--theme =bag", "has no name"),
        ("--theme Bags=,", "has no words"),
        ("--theme A=bag --theme a=gate", "Two themes"),
        ("--theme A=bag --by floor", "no label “floor”"),
        ("--theme A=bag --by desk --bin 2", "holds text"),
    ],
)
def test_a_mistake_is_one_sentence(cli, table, flags, message):
    outcome = cli(f"themes {flags}", table)
    assert (outcome.status, outcome.out) == (1, "")
    assert message in outcome.err.splitlines()[-1]


@pytest.mark.parametrize(("source", "ending"), [(".csv", ".csv"), (".csv", ".xlsx"), (".xlsx", ".xlsx")])
@pytest.mark.parametrize(
    ("flags", "bags"),
    [
        ("", [1, 0, 1, None, 1, 0]),
        ("--leave-out copies", [1, 0, None, None, 1, 0]),
        ("--where 'desk = south' --leave-out copies", [None, None, 1, None, 1, None]),
        ("--where 'holds gate'", [None, 0, None, None, 1, None]),
        ("--group-by desk", [1, None, 1, None, None, 0]),
    ],
)
def test_a_themes_column_adds_up_to_its_count(cli, table, source, ending, flags, bags):
    table.with_suffix(".xlsx").write_bytes(saved(workbook(Data=ROWS)))
    table, out = table.with_suffix(source), table.with_name(f"out{ending}")
    assert cli(f"tag {THEMES} {flags}", table, "--out", out).status == 0
    tagged = pd.read_csv(out) if ending == ".csv" else pd.read_excel(out, dtype=object, engine="openpyxl")
    assert list(tagged) == ["text", "desk", "keywords", "Bags", "Gates"]
    assert [None if pd.isna(cell) else cell for cell in tagged.Bags] == bags
    sums = [(name, "all", tagged[name].sum(), tagged[name].count()) for name in ("Bags", "Gates")]
    assert sums == counted(cli, f"{THEMES} {flags}", table)


def test_a_themes_name_takes_no_column_and_runs_no_formula(cli, table):
    flags, out = (
        "tag --theme desk=gate --theme keywords=bag --theme '+SUM(A1)=cold'",
        table.with_name("o.csv"),
    )
    cli(flags, table, "--out", out)
    assert list(pd.read_csv(out)) == ["text", "desk", "keywords", "desk (2)", "keywords (2)", "'+SUM(A1)"]
    cli(flags, table, "--out", out.with_suffix(".xlsx"))
    title = openpyxl.load_workbook(out.with_suffix(".xlsx")).active["F1"]
    assert (title.value, title.data_type) == ("+SUM(A1)", "s")


def test_several_tables_each_get_their_own_rows(cli, table):
    other, out = table.with_name("u.csv"), table.with_name("out.csv")
    other.write_text("text,desk\nA torn bag lay there,east\nNothing more to say,east\n")
    cli("tag --theme Bags=bag", table, other, "--out", out)
    assert pd.read_csv(out).Bags.fillna(-1).tolist() == [1, 0, 1, -1, 0, 0, 1, 0]


def tagged_sheet(cli, folder, frame, themes):
    with xlsxwriter.Workbook(folder / "t.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(ROWS[:3]):
            sheet.write_row(number, 0, row)
        frame(sheet)
    flags = " ".join(f"--theme {name}=bag" for name in themes)
    cli(f"tag --text-column text {flags}", folder / "t.xlsx", "--out", folder / "out.xlsx")
    return openpyxl.load_workbook(folder / "out.xlsx").active


def test_a_formatted_table_takes_the_themes_in(cli, tmp_path):
    columns = {"columns": [{"header": name} for name in ROWS[0]]}
    sheet = tagged_sheet(cli, tmp_path, lambda sheet: sheet.add_table("A1:B3", columns), ["Bags", "Desk"])
    [table] = sheet.tables.values()
    assert (table.ref, table.column_names) == ("A1:E3", [cell.value for cell in sheet[1]])
    assert table.column_names[3:] == ["Bags", "Desk (2)"]


def test_many_themes_write_over_no_remark_beside_the_table(cli, tmp_path):
    sheet = tagged_sheet(cli, tmp_path, lambda sheet: sheet.write("H2", "ask again"), "abcdef")
    assert sheet["H2"].value == "ask again"
    assert [cell.value for cell in sheet[2]][-6:] == [1] * 6

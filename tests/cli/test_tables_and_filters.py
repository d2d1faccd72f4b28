"""--where, the flags that overrule a guess, and `wordheft tag`."""

import csv
import io
import json

import openpyxl
import pytest
from files.builders import saved, workbook

ROWS = [
    ["Harbour survey"],
    ["id", "", "text", "sum", "sum", "keywords"],
    ["007", "", "<b>Ferry</b> late, ferry cold", "-3", "=1+1", "old"],
    ["8", "", "", "0.10", "<r>x</r>", ""],
    [""] * 6,
    ["9", "", "Wall leaks\n- wall cold", "1e5", "a;=b", ""],
    ["10", "", "Lamp dim, lamp late", "2", "", ""],
]


@pytest.fixture
def table(tmp_path):
    with open(tmp_path / "t.csv", "w", newline="") as file:
        csv.writer(file).writerows(ROWS)
    return tmp_path / "t.csv"


def rows_of(path, **dialect):
    if path.suffix == ".csv":
        return list(csv.reader(io.StringIO(path.read_text("utf-8-sig")), **dialect))
    sheet = openpyxl.load_workbook(path).active
    assert {cell.data_type for row in sheet.iter_rows() for cell in row if cell.value} == {"s"}
    return [[value or "" for value in row] for row in sheet.values]


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
def test_tag_gives_the_table_back_as_it_came(cli, table, ending):
    out = table.with_name(f"out{ending}")
    outcome = cli("tag --top 1", table, "--out", out)
    assert (outcome.status, outcome.out) == (0, "")
    assert "Tagged 3 of 3 documents with 3 different tags, 3 of them used only once." in outcome.err
    title, *rows = rows_of(out)
    expected = [[cell.replace("=", "'=") if ending == ".csv" else cell for cell in row] for row in ROWS[1:]]
    assert (title[0], [row[:-1] for row in rows]) == ("Harbour survey", expected)
    assert [row[-1].lower() for row in rows] == ["keywords (2)", "ferry", "", "", "wall", "lamp"]


def tags(cli, table, flags):
    out = table.with_name("out.csv")
    assert cli(f"tag {flags}", table, "--out", out).status == 0
    return [row[-1].lower() for row in rows_of(out)[2:]]


def test_tags_can_be_drawn_from_shared_terms(cli, table):
    assert tags(cli, table, "--min-rows 2") == ["cold; late", "", "", "cold", "late"]


def test_rows_that_the_filter_leaves_out_stay_without_tags(cli, table):
    assert tags(cli, table, "--top 1 --where 'id != 9'") == ["ferry", "", "", "", "lamp"]
    assert tags(cli, table, "--top 1 --where 'id > 8' --where 'holds cold' --idf none") == [
        "",
        "",
        "",
        "wall",
        "",
    ]


def test_the_rows_of_a_group_share_its_tags(cli, table):
    assert tags(cli, table, "--top 1 --group-by keywords") == ["ferry", "", "", "lamp", "lamp"]


def test_a_survey_keeps_its_header_rows_and_semicolons(cli, tmp_path):
    rows = [["Q1", "Q2"], ["How many stars?", "What is wrong?"], ["1", "ferry late"], ["2", "wall late"]]
    (tmp_path / "t.csv").write_text("\n".join(map(";".join, rows)))
    cli("tag", tmp_path / "t.csv", "--out", tmp_path / "out.csv")
    added = ["keywords", "", "ferry", "wall"]
    assert rows_of(tmp_path / "out.csv", delimiter=";") == [[*r, a] for r, a in zip(rows, added, strict=True)]


def test_texts_are_tagged_in_the_table_that_labels_them_or_in_a_new_one(cli, tmp_path):
    (tmp_path / "texts").mkdir()
    for name, text in {"a.txt": "ferry late", "b.txt": "wall late"}.items():
        (tmp_path / "texts" / name).write_text(text)
    (tmp_path / "about.csv").write_text("file,year\nb.txt,1990\nc.txt,1991\na.txt,1992\n")
    out = tmp_path / "out.csv"
    cli("tag", tmp_path / "texts", "--out", out)
    assert rows_of(out) == [["document", "keywords"], ["a.txt", "ferry"], ["b.txt", "wall"]]
    cli("tag --name-from year", tmp_path / "texts", tmp_path / "about.csv", "--out", out)
    assert rows_of(out)[1:] == [["b.txt", "1990", "wall"], ["c.txt", "1991", ""], ["a.txt", "1992", "ferry"]]


def test_each_sheet_is_tagged(cli, tmp_path):
    (tmp_path / "t.xlsx").write_bytes(saved(workbook(May=[["text"], ["ferry"]], June=[["text"], ["wall"]])))
    cli("tag", tmp_path / "t.xlsx", "--out", tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert {sheet.title: sheet["B2"].value for sheet in book} == {"May": "ferry", "June": "wall"}
    cli("tag", tmp_path / "t.xlsx", "--out", tmp_path / "out.csv")
    assert rows_of(tmp_path / "out.csv")[2] == ["wall", "t.xlsx/June", "wall"]


@pytest.mark.parametrize(
    ("flags", "out", "message"),
    [
        ("", "out.pdf", "end in .csv"),
        ("", "t.csv", "one of the files"),
        ("--split 2", "out.csv", "stop splitting"),
    ],
)
def test_tag_refuses_with_a_way_out(cli, table, flags, out, message):
    outcome = cli(f"tag {flags}", table, "--out", table.with_name(out))
    assert (outcome.status, message in outcome.err, rows_of(table)) == (1, True, ROWS)


def test_a_cell_that_excel_would_cut_is_refused(cli, tmp_path):
    (tmp_path / "t.csv").write_text(f"id,text\n1,{'ferry ' * 6000}\n2,wall\n")
    assert "row 2 than an XLSX" in cli("tag", tmp_path / "t.csv", "--out", tmp_path / "out.xlsx").err


def test_where_sets_n_and_df_and_says_how_many_it_keeps(cli, table):
    outcome = cli("keywords --format json --where 'id >= 9' --where 'id != 11'", table)
    assert "The filter keeps 2 of 3 documents, where id is not 11 and is at least 9." in outcome.err
    assert "No document has “11” as its “id”" in outcome.err
    assert {(row["document"], row["df"]) for row in json.loads(outcome.out)} == {("9", 1), ("10", 1)}


def test_a_guess_names_the_flag_that_overrules_it(cli, table):
    assert "--keep-markup" in cli("keywords", table).err
    assert "--keep-markup" not in cli("keywords --keep-markup", table).err


def test_asking_for_the_speaker_makes_each_turn_a_document(cli, tmp_path):
    said = [("Ann", "ferry late"), ("Bo", "wall leaks"), ("Ann", "ferry cold")]
    chat = tmp_path / "chat.txt"
    chat.write_text("".join(f"13/05/2025, 09:10 - {name}: {text}\n" for name, text in said))
    outcome = cli("keywords --format json --where speaker=Ann", chat)
    assert [row["term"] for row in json.loads(outcome.out)] == ["late", "cold"]
    assert json.loads(cli("contrast --by speaker --format json", chat).out)[0]["term"] == "ferry"

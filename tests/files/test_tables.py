import csv
import datetime
import io
import json

import pandas as pd
import pytest
from files.builders import corpus_of, saved, texts, workbook
from hypothesis import given
from hypothesis import strategies as st

from wordheft.errors import WordheftError

HEADER = ["id", "party", "text"]
ROWS = [
    ["007", "Grüne", 'Die Fähre kommt spät, sagt er; "sehr" spät.'],
    ["8", "SPD", "Die Mauer\nhält nicht."],
    ["9", "", "NA"],
    ["10", "SPD", "null"],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def delimited(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return buffer.getvalue()


CLEAN = delimited([HEADER, *ROWS])
SAME_TABLE = {
    "clean.csv": CLEAN,
    "semicolons.csv": delimited([HEADER, *ROWS], delimiter=";"),
    "tabs.csv": delimited([HEADER, *ROWS], delimiter="\t"),
    "tabs.tsv": delimited([HEADER, *ROWS], delimiter="\t"),
    "hint.csv": "sep=|\n" + delimited([HEADER, *ROWS], delimiter="|"),
    "bom-crlf.csv": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "cr.csv": CLEAN.replace("\n", "\r"),
    "utf-16.csv": CLEAN.encode("utf-16"),
    "quoted.csv": delimited([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
    "backslashes.csv": delimited([HEADER, *ROWS]).replace('""sehr""', '\\"sehr\\"'),
    "empty-rows.csv": delimited([[], HEADER, ROWS[0], [], ["", "", ""], *ROWS[1:], []]),
    "title.csv": "Survey of the harbour, 2024\n\n" + delimited([HEADER, *ROWS], delimiter=";"),
    "titles.csv": delimited([["Survey", "", ""], ["Exported:", "1 May", ""], HEADER, *ROWS]),
    "trailing.csv": delimited([[*row, ""] for row in (HEADER, *ROWS)]),
    "joined.csv": delimited([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
    "offset.xlsx": saved(workbook(Data=[["Survey"], [], *([None, *row] for row in (HEADER, *ROWS))])),
    "notes.xlsx": saved(workbook(About=[["About"], ["Exported in May"]], Data=[HEADER, *ROWS], Spare=[])),
    "array.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"title": "Survey", "count": 4, "results": RECORDS}),
    "keyed.json": json.dumps({id: {"party": party, "text": text} for id, party, text in ROWS}),
    "columns.json": pd.DataFrame(RECORDS).to_json(),
    "split.json": pd.DataFrame(RECORDS).to_json(orient="split"),
    "lists.json": json.dumps(pd.DataFrame(RECORDS).to_dict("list")),
    "lines.jsonl": "\n\n".join(map(json.dumps, RECORDS)),
    "lines.json": "\r\n".join(map(json.dumps, RECORDS)),
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_a_table_reads_the_same_however_it_is_saved(name):
    corpus = corpus_of({name: SAME_TABLE[name]})
    assert corpus.documents == ("007", "8", "9", "10")
    assert texts(corpus) == [row[2] for row in ROWS]
    assert corpus.metadata.to_dict("list") == {
        "id": ["007", "8", "9", "10"],
        "party": ["Grüne", "SPD", "", "SPD"],
    }


@given(
    st.lists(st.text('ab ,;|\t"\n').map(lambda text: f"the {text} ferry"), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
)
def test_whatever_the_csv_module_writes_is_read_back(cells, separator):
    data = delimited([["id", "text"], *enumerate(cells)], delimiter=separator)
    assert texts(corpus_of({"t.csv": data})) == cells


def test_a_cell_may_hold_a_megabyte():
    long = "ferry, wall\n" * 90_000
    assert texts(corpus_of({"t.csv": delimited([["id", "text"], [1, long], [2, "gate"]])})) == [long, "gate"]


@pytest.mark.parametrize("blank", ["", " "])
def test_blank_text_cells_are_skipped_and_counted(blank):
    corpus = corpus_of({"t.csv": f'year,text\n1,"{blank}"\n2,the ferry\n3,"{blank}"\n4,the wall\n'})
    assert (corpus.documents, texts(corpus)) == (("t.csv:2", "t.csv:4"), ["the ferry", "the wall"])
    assert list(corpus.metadata["year"]) == ["2", "4"]
    assert "t.csv: skipped 2 rows with blank text." in corpus.notes


def test_rows_with_one_id_both_stay():
    corpus = corpus_of({"t.csv": "ID,text\n007,the ferry\n007,the wall\n,the gate\n"})
    assert corpus.documents == ("007", "007 (2)", "t.csv:3")
    assert list(corpus.metadata["ID"]) == ["007", "007", ""]


SURVEY = (
    "link,name,Text ,answer\n"
    "https://example.org/the/long/address/of/a/page/number/1,Ann,ok,The ferry is always late in winter\n"
    "https://example.org/the/long/address/of/a/page/number/2,Bo,,The harbour wall leaks at high tide\n"
)


def test_the_long_text_column_is_chosen_and_named():
    corpus = corpus_of({"t.csv": SURVEY})
    assert corpus.text(1) == "The harbour wall leaks at high tide"
    assert corpus.notes == ("t.csv: the text is taken from the column “answer”.",)
    report = corpus.files[0]
    assert (report.format, report.documents, report.text_columns) == ("CSV", 2, ("answer",))
    assert report.columns == ("link", "name", "Text", "answer")


def test_columns_are_found_however_they_are_typed_and_joined_by_a_blank_line():
    corpus = corpus_of({"t.csv": SURVEY}, text_columns=("text", "ANSWER"), id_column="Name")
    assert corpus.documents == ("Ann", "Bo")
    assert texts(corpus) == [
        "ok\n\nThe ferry is always late in winter",
        "The harbour wall leaks at high tide",
    ]


@pytest.mark.parametrize("option", [{"text_columns": ("body",)}, {"id_column": "body"}, {"group_by": "body"}])
def test_a_wrong_column_name_lists_the_real_ones(option):
    with pytest.raises(WordheftError, match=r"“body”.*“link”, “name”, “Text”"):
        corpus_of({"t.csv": SURVEY}, **option)


@pytest.mark.parametrize("header", ["answer\n", "What would you change first?\n", "Survey\nanswer\n", ""])
@pytest.mark.parametrize(
    "lines",
    [
        ["The ferry is late, as ever.", "The wall leaks", "Gates, locks, and lamps"],
        ["The ferry is late, as ever.", "The wall leaks, they say."],
        ["The ferry is late", "Gates, locks", "The wall leaks", "No idea"],
    ],
)
def test_a_single_column_keeps_its_commas(header, lines):
    assert texts(corpus_of({"t.csv": header + "\n".join(lines)})) == lines


def test_a_table_without_a_header_loses_no_row():
    corpus = corpus_of({"t.csv": "1,The ferry is always late\n2,The wall leaks at high tide\n"})
    assert texts(corpus) == ["The ferry is always late", "The wall leaks at high tide"]
    assert "no header" in corpus.notes[0]


def test_the_row_names_of_pandas_are_no_title():
    corpus = corpus_of({"t.csv": ",text\n0,the ferry\n1,the wall\n"})
    assert (texts(corpus), corpus.files[0].text_columns) == (["the ferry", "the wall"], ("text",))


def test_stray_quotes_and_commas_lose_no_text():
    assert texts(corpus_of({"t.tsv": 'id\ttext\n1\t"Late, he said\n2\tthe wall\n'})) == [
        '"Late, he said',
        "the wall",
    ]
    corpus = corpus_of({"t.csv": "id,text\n1,late, as ever, again\n2,the wall\n3,the gate\n"})
    assert texts(corpus) == ["late, as ever, again", "the wall", "the gate"]
    assert "row 1 below the header had more cells" in corpus.notes[0]


def test_spreadsheet_values_are_written_as_a_person_sees_them():
    values = [
        2014,
        0.1 + 0.2,
        datetime.date(2024, 3, 1),
        datetime.datetime(2024, 3, 1, 9, 30),
        True,
        7,
        0.155,
    ]
    book = workbook(Data=[[], [None, *"abcdefg", "text"], [None, *values, "the ferry"]])
    book["Data"]["G3"].number_format, book["Data"]["H3"].number_format = "000", "0.0%"
    seen = list(corpus_of({"t.xlsx": saved(book)}).metadata.iloc[0])
    assert seen == ["2014", "0.3", "2024-03-01", "2024-03-01 09:30:00", "true", "007", "15.5%"]


def test_every_visible_sheet_is_read():
    book = workbook(
        May=[["text"], ["the ferry"]], June=[["Text"], ["the wall"]], Old=[["text"], ["the gate"]]
    )
    book["Old"].sheet_state = "hidden"
    corpus = corpus_of({"t.xlsx": saved(book)})
    assert corpus.documents == ("t.xlsx/May:1", "t.xlsx/June:1")
    assert list(corpus.metadata["sheet"]) == ["May", "June"]


def test_json_lists_become_metadata_and_never_the_text():
    records = [
        {"id": 1, "body": "the ferry", "gold": ["late ferry in winter", ["harbour", "port"]]},
        {"id": 2.50, "body": None},
        {"id": 3, "body": "the wall", "by": {"name": "Bo"}},
    ]
    corpus = corpus_of({"t.jsonl": "\n".join(map(json.dumps, records))})
    assert texts(corpus) == ["the ferry", "the wall"]
    assert corpus.metadata.to_dict("list") == {
        "id": ["1", "3"],
        "gold": ["late ferry in winter; harbour | port", ""],
        "by.name": ["", "Bo"],
    }


@pytest.mark.parametrize(
    ("value", "names"),
    [
        (["the ferry", "the wall"], ("t.json:1", "t.json:2")),
        ({"a": "the ferry", "b": "the wall"}, ("a", "b")),
        ({"id": "a", "text": "the ferry", "tags": ["x"]}, ("a",)),
    ],
)
def test_json_without_a_list_of_records(value, names):
    corpus = corpus_of({"t.json": json.dumps(value)})
    assert (corpus.documents, corpus.text(0)) == (names, "the ferry")


@pytest.mark.parametrize("form", ["[{}]", "{}"])
def test_json_larger_than_one_block_is_read_whole(form):
    bodies = [f"{number} {'ferry ' * 300_000}" for number in range(5)]
    records = ",\n".join(json.dumps({"text": text}) for text in bodies)
    assert texts(corpus_of({"t.json": form.format(records)})) == bodies
    with pytest.raises(WordheftError, match="broken on line 6"):
        corpus_of({"t.json": form.format(records + ",\n{oops}")})

"""XLS, ODS and Parquet, and spreadsheets whose odd cells must cost nothing."""

import datetime
import io
import json
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlwt
from files.builders import corpus_of, saved, texts, workbook, zipped

from wordheft.errors import WordheftError
from wordheft.files.cell_text import cell_text

DAY = datetime.date(2024, 3, 1)
ROWS = [["007", 2014, DAY, "Die Fähre  kommt\nspät"], ["8", 0.1, DAY, "the wall"]]
HEADER = ["id", "year", "day", "text"]


def xls(rows, number_format="General"):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            style = xlwt.easyxf(num_format_str="yyyy-mm-dd" if value is DAY else number_format)
            sheet.write(row, column, value, style)
    return saved(book)


def ods_cell(value):
    if value is DAY:
        return '<table:table-cell office:value-type="date" office:date-value="2024-03-01"/>'
    if not isinstance(value, str):
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
    paragraphs = "".join(f"<text:p>{line.replace('  ', ' <text:s/>')}</text:p>" for line in value.split("\n"))
    remark = "<office:annotation><text:p>a remark</text:p></office:annotation>"
    return f'<table:table-cell office:value-type="string">{remark}{paragraphs}</table:table-cell>'


def ods(rows, more=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style")
    )
    body = "".join(f"<table:table-row>{''.join(map(ods_cell, row))}</table:table-row>" for row in rows)
    sheet = f'<table:table table:name="Data">{body}{more}</table:table>'
    return zipped({"content.xml": f"<office:document-content {spaces}>{sheet}</office:document-content>"})


def parquet(table):
    buffer = io.BytesIO()
    pq.write_table(table, buffer)
    return buffer.getvalue()


FILES = {
    "t.xls": xls([HEADER, *ROWS]),
    "renamed.xls": saved(workbook(Data=[HEADER, *ROWS])),
    "t.ods": ods([HEADER, *ROWS]),
    "t.parquet": parquet(pa.table(dict(zip(HEADER, zip(*ROWS, strict=True), strict=True)))),
}


@pytest.mark.parametrize("name", FILES)
def test_a_table_reads_the_same_in_every_format(name):
    corpus = corpus_of({name: FILES[name]})
    assert texts(corpus) == [row[3] for row in ROWS]
    assert corpus.metadata.values.tolist() == [["007", "2014", "2024-03-01"], ["8", "0.1", "2024-03-01"]]


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_is_cut_short_is_skipped(name):
    corpus = corpus_of({name: FILES[name][:300], "a.txt": "ferry"})
    assert corpus.documents == ("a.txt",) and "damaged" in corpus.skipped[0].reason


def test_parquet_may_hold_lists_records_and_pictures():
    table = pa.table(
        {
            "text": [b"the ferry", None],
            "tags": [["late", "cold"], None],
            "by": [{"name": "Bo"}, None],
            "picture": [b"\xff\xd8", None],
            "score": pa.array([0.1, None], pa.float32()),
        }
    )
    corpus = corpus_of({"t.parquet": parquet(table)})
    labels = {name: value for name, value in corpus.metadata.iloc[0].items() if value}
    assert (texts(corpus), labels) == (["the ferry"], {"tags": "late; cold", "by.name": "Bo", "score": "0.1"})


def test_what_is_stored_once_and_repeated_counts_towards_the_limit(monkeypatch):
    monkeypatch.setenv("WORDHEFT_MAX_TEXT_MB", "5")
    repeats = pa.DictionaryArray.from_arrays([0] * 2000, ["ferry " * 100_000])
    row = f'<table:table-row table:number-rows-repeated="900000000">{ods_cell("ferry")}</table:table-row>'
    for name, data in {"t.parquet": parquet(pa.table({"text": repeats})), "t.ods": ods([], row)}.items():
        with pytest.raises(WordheftError, match="limit of 5 MB"):
            corpus_of({name: data})


@pytest.mark.parametrize("stray", ["XFD1", "XFD2", "XFD1048576", "B1048576"])
@pytest.mark.parametrize("rows", [2, 7000])
def test_a_stray_cell_far_from_the_table_costs_nothing(stray, rows):
    if rows > 2 and stray != "XFD2":
        rows = 3
    book = workbook(Data=[["text"], *([f"the ferry {n}"] for n in range(rows))])
    book["Data"][stray] = "x"
    assert texts(corpus_of({"t.xlsx": saved(book)})) == [f"the ferry {n}" for n in range(rows)]


def test_a_hidden_sheet_of_an_ods_is_left_out():
    style = '<style:style style:name="off"><style:table-properties table:display="false"/></style:style>'
    rows = "".join(f"<table:table-row>{ods_cell(cell)}</table:table-row>" for cell in ("text", "the wall"))
    data = ods([["text"], ["the ferry"]], f'</table:table>{style}<table:table table:style-name="off">{rows}')
    assert texts(corpus_of({"t.ods": data})) == ["the ferry"]


def test_a_stray_cell_in_an_ods_costs_nothing():
    gap = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'
    stray = f'<table:table-cell table:number-columns-repeated="16383"/>{ods_cell("x")}'
    data = ods([["text"], ["the ferry"], ["the wall"]], f"{gap}<table:table-row>{stray}</table:table-row>")
    assert texts(corpus_of({"t.ods": data})) == ["the ferry", "the wall"]


@pytest.mark.parametrize("number", [1_700_000_000, 447_911_123_456])
def test_a_timestamp_or_telephone_number_in_a_column_of_dates_is_read_as_its_number(number):
    book = workbook(Data=[["text", "day"], ["the ferry", number]])
    book["Data"]["B2"].number_format = "yyyy-mm-dd"
    assert corpus_of({"t.xlsx": saved(book)}).metadata["day"][0] == str(number)


@pytest.mark.parametrize("days", [1e9, -1e15])
def test_a_duration_that_calamine_cannot_hold_costs_only_its_own_file(days):
    corpus = corpus_of({"t.xls": xls([["text", "took"], ["ferry", days]], "[h]:mm:ss"), "a.txt": "wall"})
    assert corpus.documents == ("a.txt",) and "far out of range" in corpus.skipped[0].reason


@pytest.mark.parametrize(
    ("value", "code", "label"),
    [
        (0.004, "0%", "0.4%"),
        (0.15549, "0%", "15.549%"),
        (0.07, "0.00%", "7.00%"),
        (-1, "0%", "-100%"),
        (7, "000", "007"),
        (7.6, "000", "7.6"),
        (datetime.timedelta(hours=30, seconds=9), "[h]:mm", "30:00:09"),
    ],
)
def test_a_label_holds_the_value_and_not_its_rounded_picture(value, code, label):
    book = workbook(Data=[["text", "label"], ["the ferry is late", value]])
    book["Data"]["B2"].number_format = code
    assert corpus_of({"t.xlsx": saved(book)}).metadata["label"].tolist() == [label]


@pytest.mark.parametrize(
    ("kind", "value", "shown", "label"),
    [
        ("percentage", 'value="0.004"', "0%", "0.4%"),
        ("percentage", 'value="0.07"', "7,00 %", "7.00%"),
        ("float", 'value="7"', "007", "007"),
        ("float", 'value="7.6"', "008", "7.6"),
        ("time", 'time-value="PT30H00M09S"', "06:00", "30:00:09"),
    ],
)
def test_so_does_a_label_from_an_open_spreadsheet(kind, value, shown, label):
    cell = f'<table:table-cell office:value-type="{kind}" office:{value}><text:p>{shown}</text:p>'
    row = f"<table:table-row>{ods_cell('the ferry is late')}{cell}</table:table-cell></table:table-row>"
    assert corpus_of({"t.ods": ods([["text", "label"]], row)}).metadata["label"].tolist() == [label]


def test_a_filter_keeps_a_share_that_is_shown_as_zero():
    book = workbook(Data=[["text", "share"], ["the ferry is late", 0.004], ["the wall is low", 0]])
    book["Data"]["B2"].number_format = book["Data"]["B3"].number_format = "0%"
    assert texts(corpus_of({"t.xlsx": saved(book)}, where="share > 0")) == ["the ferry is late"]


@pytest.mark.parametrize(
    "make", [xls, ods, lambda rows: saved(workbook(Data=rows))], ids=["xls", "ods", "xlsx"]
)
def test_three_decimals_in_a_number_cell_are_no_thousands_but_in_text_they_may_be(make, request):
    rows = [
        ["", "text", "size", "typed"],
        ["", "the ferry is late", 1.945, "1.945"],
        ["", "a low wall", 12, "12"],
    ]
    files = {f"t.{request.node.callspec.id}": make(rows)}
    assert texts(corpus_of(files, where="size > 2")) == ["a low wall"]
    with pytest.raises(WordheftError, match="can mean"):
        corpus_of(files, where="typed > 2")


SIZES = {"text": ["the ferry is late", "a low wall"], "size": [1.945, 12.125], "typed": ["1.945", "12"]}


@pytest.mark.parametrize(
    "files",
    [
        {"t.json": json.dumps(SIZES)},
        {"t.parquet": parquet(pa.table(SIZES))},
        {"t.parquet": parquet(pa.table(SIZES | {"size": pa.array(SIZES["size"], pa.float32())}))},
        {"t.parquet": parquet(pa.table(SIZES | {"size": [Decimal("1.945"), Decimal("12.125")]}))},
    ],
    ids=["json", "float64", "float32", "decimal"],
)
def test_nor_are_they_in_json_or_parquet(files):
    assert texts(corpus_of(files, where="size > 2")) == ["a low wall"]
    with pytest.raises(WordheftError, match="can mean"):
        corpus_of(files, where="typed > 2")


@pytest.mark.parametrize(
    ("seconds", "label"), [(0.4, "00:00:00.4"), (-61.25, "-00:01:01.25"), (60, "00:01:00")]
)
def test_a_duration_keeps_its_fraction_of_a_second(seconds, label):
    assert cell_text(datetime.timedelta(seconds=seconds)) == label

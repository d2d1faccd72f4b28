"""The tagged workbook is the user's own, with one more column."""

import datetime
import io
import random
import re
import zipfile

import openpyxl
import pytest
import xlsxwriter
import xlwt
from files.builders import corpus_of, saved, workbook, zipped
from openpyxl.styles import Font, PatternFill

from wordheft.export.tagged_table import tagged_table

CELLS = [
    (0.15549, "0%"),
    (1234.5678, "#,##0.00 €"),
    (7, "000"),
    (-3, "General"),
    (1e-20, "0.00E+00"),
    (True, "General"),
    (datetime.datetime(2024, 3, 1), "dd.mm.yyyy"),
    (datetime.datetime(2024, 3, 1, 9, 30, 15), "d mmm yy h:mm"),
    (datetime.time(6, 30), "h:mm"),
    (datetime.timedelta(hours=30), "[h]:mm"),
    ("=SUM(1,2)", "0.0"),
    ("#N/A", "General"),
    ("@anna", "General"),
    ("+49 30 1234", "@"),
    ("007", "@"),
    ("<c>&</c>", "General"),
    (None, "0%"),
]


def tagged(files, ending=".xlsx", **options):
    """Each text's keywords are that text in capitals."""
    corpus = corpus_of(files, **options)
    return tagged_table(corpus, [text.upper() for text in corpus.texts.to_pylist()], ending)


def opened(data, **options):
    return openpyxl.load_workbook(io.BytesIO(data), **options)


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def cells(sheet):
    return {
        place: (cell.value, cell.data_type, cell.number_format, cell.font.b, cell.fill.fgColor.rgb)
        for place, cell in sheet._cells.items()  # noqa: SLF001 (the public way makes every empty cell)
        if cell.value is not None or cell.has_style
    }


def random_table(sheet, chance):
    """Gives the cells that tagging should add."""
    row, left, width = chance.choice([1, 1, 3, 90]), chance.randint(1, 3), chance.randint(2, 5)
    if chance.random() < 0.5:
        sheet.cell(row, left, "A title")
        row += chance.randint(1, 3)
    header, added = ["text", *(f"label {n}" for n in range(width - 1))], {(row, left + width): "keywords"}
    for number in range(chance.randint(6, 12)):
        if number == 0 or (number > 3 and chance.random() < 0.1):
            for place, name in enumerate(header):
                sheet.cell(row, left + place, name).font = Font(bold=True)
        else:
            sheet.cell(row, left + 1, number)
            for place in range(2, width):
                value, code = chance.choice(CELLS)
                cell = sheet.cell(row, left + place, value)
                cell.number_format, cell.fill = code, PatternFill("solid", fgColor=f"{number:06}")
            if number < 4 or chance.random() < 0.8:
                added[row, left + width] = sheet.cell(row, left, f"ferry & <tide> {row}").value.upper()
        row += chance.choice([1, 1, 1, 2, 9])
    if chance.random() < 0.3:
        sheet.cell(chance.choice([row + 5, 200_000]), chance.choice([60, 16_384]), "a stray remark")
    return added


@pytest.mark.parametrize("seed", range(25))
def test_every_sheet_and_cell_comes_back_with_the_keywords_beside_their_texts(seed):
    chance, book = random.Random(seed), workbook()
    names = chance.sample(["Ann's answers", "R&D <2>", "回答"], chance.randint(1, 3))
    added = {name: random_table(book.create_sheet(name), chance) for name in names}
    for name, state in (("Codes", "visible"), ("Secret", "hidden")):
        side = book.create_sheet(name, chance.randint(0, len(names)))
        side.sheet_state, side["B2"], side["B3"] = state, "code", "=1+1"
    before, made = opened(saved(book)), tagged({"t.xlsx": saved(book)}, text_columns=["text"])
    after = opened(made.data)
    assert [(each.title, each.sheet_state) for each in after] == [(e.title, e.sheet_state) for e in before]
    for sheet in before:
        old, new = cells(sheet), cells(after[sheet.title])
        assert {place: new[place] for place in old} == old
        assert {place: new[place][0] for place in new.keys() - old} == added.get(sheet.title, {})
    assert not made.note


def report_book(frame):
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed) as book:
        sheet = book.add_worksheet("Data")
        for row, text in enumerate(["text", "ferry late", "wall low"]):
            sheet.write_row(row, 0, [text, row or "stars"])
        frame(sheet)
        sheet.set_column("C:XFD", None, None, {"hidden": True})
        sheet.write_comment("A2", "ask again")
        sums = book.add_worksheet("Sums")
        sums.write_formula("A1", "=SUM(Data!B2:B3)", None, 3)
        (chart := book.add_chart({"type": "bar"})).add_series({"values": "=Data!$B$2:$B$3"})
        sums.insert_chart("C1", chart)
    return packed.getvalue()


def test_charts_comments_and_results_of_formulas_stay_to_the_byte():
    before = report_book(lambda sheet: None)
    old, new = parts(before), parts(data := tagged({"t.xlsx": before}).data)
    assert [name for name in old if old[name] != new[name]] == ["xl/worksheets/sheet1.xml"]
    widths = opened(data)["Data"].column_dimensions
    assert (widths["C"].hidden, widths["D"].hidden, widths["D"].max) == (False, True, 16_384)
    assert [row[2] for row in opened(data, read_only=True)["Data"].values] == [
        "keywords",
        "FERRY LATE",
        "WALL LOW",
    ]


def test_a_filter_or_a_table_takes_the_column_in_so_that_sorting_keeps_rows_whole():
    filtered = tagged({"t.xlsx": report_book(lambda sheet: sheet.autofilter("A1:B3"))}).data
    assert opened(filtered)["Data"].auto_filter.ref == "A1:C3"
    assert b"Data!$A$1:$C$3" in parts(filtered)["xl/workbook.xml"]

    columns = {"columns": [{"header": "text"}, {"header": "Keywords"}]}
    sheet = opened(tagged({"t.xlsx": report_book(lambda sheet: sheet.add_table("A1:B3", columns))}).data)[
        "Data"
    ]
    [table] = sheet.tables.values()
    assert (table.ref, table.autoFilter.ref) == ("A1:C3", "A1:C3")
    assert table.column_names == [cell.value for cell in sheet[1]] == ["text", "Keywords", "keywords (2)"]


def test_a_formula_without_a_result_or_a_merged_cell_is_not_written_over():
    book = workbook(Data=[["text", "n"], ["ferry late", 1, "=B2*2"], ["wall low", 2]])
    book["Data"].merge_cells("C3:D3")
    rows = list(opened(tagged({"t.xlsx": saved(book)}).data)["Data"].values)
    assert rows[1] == ("ferry late", 1, "=B2*2", None, "FERRY LATE")


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda xml: re.sub(rb' r="\w+"', b"", xml),
        lambda xml: re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x="),
    ],
    ids=["no places", "prefixes"],
)
def test_a_sheet_as_other_programs_write_it(rewrite):
    files, part = parts(saved(workbook(Data=[["text", "n"], ["ferry late", 1]]))), "xl/worksheets/sheet1.xml"
    data = tagged({"t.xlsx": zipped(files | {part: rewrite(files[part])})}).data
    assert list(opened(data)["Data"].values) == [("text", "n", "keywords"), ("ferry late", 1, "FERRY LATE")]


@pytest.mark.parametrize(("header_rows", "expected"), [(0, ["Q1", "WHY?"]), (2, ["keywords", None])])
def test_the_keywords_follow_the_chosen_header_rows(header_rows, expected):
    book = workbook(Data=[["Q1"], ["Why?"], ["ferry late"]])
    data = tagged({"t.xlsx": saved(book)}, header_rows=header_rows).data
    assert [cell.value for cell in opened(data)["Data"]["B"]] == [*expected, "FERRY LATE"]


def test_several_workbooks_keep_their_sheets_and_values():
    moment, long = datetime.datetime(2024, 3, 1, 9, 30), datetime.timedelta(hours=30)
    values = ["the ferry is late", 0.15549, moment, long, True, "007"]
    book = workbook(**{"Ann's answers": [["text", *"abcde"], values], "Codes": [["code"], [4]]})
    book["Ann's answers"]["B2"].number_format = "0%"
    old = xlwt.Workbook()
    sheet = old.add_sheet("Old")
    for place, value in enumerate(["text", "a", "the wall is low", 2.5]):
        sheet.write(*divmod(place, 2), value)
    made = tagged({"a.xlsx": saved(book), "b.xls": saved(old)}, text_columns=["text"])
    assert {sheet.title: list(sheet.values)[1] for sheet in opened(made.data)} == {
        "Ann's answers": (*values, "THE FERRY IS LATE"),
        "Codes": (4,),
        "Old": ("the wall is low", 2.5, "THE WALL IS LOW"),
    }
    assert "Formulas" in made.note


CSV = "text,by,phone,stars,code,size\nferry late,@anna,+49 30 1,5,007,1.5\nwall low,=1+1,0301,,8,-2\n"


def test_a_csv_keeps_its_text_and_its_columns_of_numbers_in_xlsx():
    made = tagged({"t.csv": CSV}, text_columns=["text"])
    sheet = opened(made.data).active
    assert list(sheet.values)[1:] == [
        ("ferry late", "@anna", "+49 30 1", 5, "007", 1.5, "FERRY LATE"),
        ("wall low", "=1+1", "0301", None, "8", -2, "WALL LOW"),
    ]
    assert (sheet["B3"].data_type, made.note) == ("s", "")


def test_a_csv_says_how_many_cells_it_marked():
    made = tagged({"t.csv": CSV}, ".csv", text_columns=["text"])
    assert made.data.count(b"'") == 3 and made.note.startswith("3 cells got an apostrophe")
    assert not tagged({"t.csv": "text,n\nferry,-1\n"}, ".csv").note


def test_a_long_sheet_reports_its_progress_as_it_is_written_into():
    rows = [["text"], *([f"ferry number {n}"] for n in range(3000))]
    corpus, shares = corpus_of({"t.xlsx": saved(workbook(Data=rows))}), []
    tagged_table(corpus, ["ferry"] * 3000, ".xlsx", progress=lambda share, _: shares.append(share))
    assert shares == sorted(shares) and shares[0] < 0.1 and 0.7 < shares[-1] <= 1

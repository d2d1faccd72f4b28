"""However a CSV's quotation marks are damaged, its rows stay apart or a note names the place."""

import csv
import io
import random
import re

import pytest
from files.builders import corpus_of, texts

from wordheft.files.limits import Budget
from wordheft.files.tables import delimited


def written(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n", **dialect).writerows(rows)
    return buffer.getvalue()


@pytest.mark.parametrize("separator", [",", ";", "\t", ", "])
@pytest.mark.parametrize("order", [(0, 1, 2), (0, 2, 1), (1, 0, 2)])
@pytest.mark.parametrize("later", ["the wall", 'say "no" twice', '"quoted, as it should be"', '"two\nlines"'])
def test_a_stray_quote_merges_no_rows(separator, order, later):
    rows = [["id", "text", "stars"], ["1", '"the ferry', "5"], ["2", "the gate", "4"], ["3", later, "3"]]
    rows.append(["4", "the lamp", "2"])
    corpus = corpus_of({"t.csv": "".join(separator.join(row[p] for p in order) + "\n" for row in rows)})
    assert corpus.documents == ("1", "2", "3", "4")
    assert texts(corpus) == ['"the ferry', "the gate", later[1:-1] if later[0] == '"' else later, "the lamp"]
    assert "t.csv: a stray quotation mark on line 2 is read as text." in corpus.notes


def test_a_stray_quote_in_a_single_column_merges_no_rows():
    lines = ['"The ferry is late', "The wall leaks", 'They said "no" twice', "The gate is shut"]
    assert texts(corpus_of({"t.csv": "\n".join(["text", *lines])})) == lines


PAIRED = ['"the ferry', "the gate", 'a pipe of 12"', "the lamp"]


def test_two_strays_that_pair_up_between_tabs_are_text():
    assert texts(corpus_of({"t.tsv": "id\ttext\n" + "".join(f"a\t{text}\n" for text in PAIRED)})) == PAIRED


@pytest.mark.parametrize("start", ["", "a,", "a;", "a, "])
def test_where_the_file_breaks_no_rule_their_line_is_named(start):
    corpus = corpus_of({"t.csv": "".join(f"{start}{text}\n" for text in ["text", *PAIRED])})
    assert "t.csv: the quotation mark on line 2 makes one cell of several lines" in corpus.notes[0]


@pytest.mark.parametrize("mark", ['"', '\\"'])
def test_quotes_inside_a_quoted_cell_need_not_be_doubled(mark):
    cells = ['He said "no" to me, twice', 'First, this\nthen "that" too,\nand more', 'A "good" day']
    rows = "".join(f'{n},"{cell.replace(chr(34), mark)}",5\n' for n, cell in enumerate(cells))
    corpus = corpus_of({"t.csv": f"id,text,stars\n{rows}"})
    assert (texts(corpus), len(corpus.notes)) == (cells, 1)


@pytest.mark.parametrize("cell", ["(Beifall)\n1,2\u00a0Millionen kamen", "good,fast\nabout 2,000 came"])
def test_lines_of_prose_in_a_cell_are_not_taken_for_rows(cell):
    assert texts(corpus_of({"t.csv": written([["id", "text"], [1, cell], [2, "gate"]])})) == [cell, "gate"]


@pytest.mark.parametrize("header", [["id", "text"], ["text", "id"]])
def test_paragraphs_in_a_cell_need_no_note(header):
    cells = {"id": "a", "text": "First, 2,000 met,\nand “ate,” they say\n\nThen, as ever, 1,2 Millionen"}
    assert len(corpus_of({"t.csv": written([header, map(cells.get, header)])}).notes) == 1


def damaged_records(chance):
    """The header and the rows as text. Each word ends in the number of its row."""
    names = chance.sample(["id", "stars", "shop"], chance.randint(0, 3))
    names.insert(chance.randint(0, len(names)), "text")
    dialect = {
        "delimiter": chance.choice(",;\t"),
        "quoting": chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    }
    shapes = ["the w#", "a w# is w#", "w#, the w#", 'a "w#" w#', "the w#\nw#", "w#, w#\n\nw#, a w#\nw#"]
    records = [written([names], **dialect)]
    for row in range(chance.randint(4, 9)):
        cells = (chance.choice(shapes) if name == "text" else "w#" for name in names)
        records.append(written([[cell.replace("#", str(row)) for cell in cells]], **dialect))
    for _ in range(chance.randint(1, 3)):
        record = records[row := chance.randrange(1, len(records))]
        place = chance.choice([found.start() for found in re.finditer(r'\b|"', record)])
        lost = record[place] == '"' and chance.random() < 0.7
        records[row] = record[:place] + ("" if lost else '"') + record[place + lost :]
    return records


def test_damaged_tables_never_merge_rows_silently():
    chance, merges = random.Random(1), 0
    for _ in range(1500):
        records = damaged_records(chance)
        [table] = delimited.parse_text("".join(records), Budget(10**6))
        rows = [" ".join(row.values()) for row in table.cells.to_pylist()]
        every_word = re.findall(r"w\d", " ".join([*table.cells.column_names, *rows]))
        assert every_word == re.findall(r"w\d", "".join(records)), records
        merged = [found for row in rows if len(found := {int(n) for n in re.findall(r"w(\d)", row)}) > 1]
        if merged:
            merges += 1
            named = [int(line) for line in re.findall(r"mark on line (\d+)", " ".join(table.notes))]
            assert named and min(named) <= "".join(records[: min(merged[0]) + 2]).count("\n"), records
    assert merges > 10


def test_one_typo_in_a_long_speech_needs_no_note():
    speech = "\n\n".join(["We know that,our harbour is old.", *["The wall, as ever, leaks."] * 12])
    assert len(corpus_of({"t.csv": written([["id", "text"], ["a", speech]])}).notes) == 1

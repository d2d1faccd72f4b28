"""A large CSV is parsed a block at a time by Arrow, and must come out as it does row by row."""

import random

import pytest

import wordheft
from wordheft.files import decoding
from wordheft.files.limits import Budget
from wordheft.files.sources import Upload
from wordheft.files.tables import csv_rows, delimited

REGULAR = ["ferry", "Küche", "12", "", '"late, again"', '"a ""b"" c"', '"one\ntwo"', '5" disk', "end ", "NA"]
ODD = [
    " ferry",
    ' "a"',
    '"a"b',
    '"open',
    '"a "b" c"',
    '"a\n1,2;3\t4,5;6\t7"',
    "\ufeffa",
    "a,b;c\td",
    "\0",
    "\xa0",
]


def some_csv(chance):
    separator, width = chance.choice(",;\t|"), chance.randint(1, 4)
    header = separator.join(["id", "text", "year", "place"][:width])
    lines = [header]
    for _ in range(200):
        cells = [chance.choice(ODD if chance.random() < 0.01 else REGULAR) for _ in range(width)]
        is_odd = chance.random() < 0.02
        lines.append(
            chance.choice([header, "", separator * (width - 1), "a"]) if is_odd else separator.join(cells)
        )
    return (
        chance.choice(["", "Reviews\n\n", f"sep={separator}\n"])
        + "\n".join(lines)
        + chance.choice(["", "\n"])
    )


def parsed(blocks):
    [table] = delimited.parse(iter(blocks), Budget(10**6))
    return table.cells.to_pydict(), table.notes, table.layout


def test_blocks_give_the_same_table_as_rows(monkeypatch):
    chance, whole = random.Random(1), []
    regular_cells = csv_rows.regular_cells

    def counted(*arguments):
        whole.append(cells := regular_cells(*arguments))
        return cells

    monkeypatch.setattr(csv_rows, "regular_cells", counted)
    for _ in range(200):
        text = some_csv(chance)
        # The first block holds the head, from which the separator is told.
        lines = [f"{line}\n".encode() for line in text.split("\n")]
        lines[-1] = lines[-1][:-1]
        blocks = [b"".join(lines[:150]), *(b"".join(lines[n : n + 7]) for n in range(150, len(lines), 7))]
        assert parsed(blocks) == parsed([text.encode()]), text
    assert sum(map(bool, whole)) > 500


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_table_of_many_blocks_is_read_whole_with_progress(monkeypatch, encoding, line_end):
    monkeypatch.setattr(decoding, "TEXT_BLOCK_BYTES", 3000)
    texts = [f"Die Fähre {n}, überfüllt,\nkam „spät“ an Åland vorbei …" for n in range(1000)]
    table = "id,text\n" + "".join(f'{n},"{text}"\n' for n, text in enumerate(texts))
    shares = []
    upload = Upload("a.csv", table.replace("\n", line_end).encode(encoding))
    corpus = wordheft.read(upload, encoding=encoding, progress=lambda share, step: shares.append(share))
    assert corpus.texts.to_pylist() == texts
    assert shares == sorted(shares)
    assert len(shares) > 10

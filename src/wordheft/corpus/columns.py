"""Which column of a table is the text, and which the id."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from wordheft.arrays import TEXT
from wordheft.corpus.reply_columns import without_replies
from wordheft.files.arrow_text import has_text
from wordheft.files.content import Table
from wordheft.files.names import find_name, find_titled, folded_name

# Names and categories are shorter than this on average.
LABEL_BYTES = 30
_SAMPLE_ROWS, _HEAD_CHARACTERS = 2000, 2000
# Links, addresses, file names, hashes and timestamps can be long, but they are not text.
_CODE = r"^\s*[!-~]*[0-9@/_][!-~]*\s*$|^\s*[!-~]+\.[a-zA-Z]{2,4}\s*$|^\PL*$"
_ABSTRACT_NAMES = ("abstract", "abstract note", "abstracts", "AB")
_LISTING_NAME = re.compile(
    r"(?:cited )?references|bibliography|(?:authors with )?affiliations|addresses|cr|c1"
)
_LISTING_BYTES = 60
_MARK, _ENTRY = r"[,;]|\d+|\b\p{Lu}\.", r";|\b(?:19|20)\d\d\b"


@dataclass(frozen=True)
class ColumnChoice:
    text_columns: tuple[str, ...]
    id_column: str | None
    guessed: bool


def find_column(wanted: str, table: Table) -> str | None:
    return find_titled(wanted, table.cells.column_names, table.questions)


def choose_columns(table: Table, text_columns: Sequence[str], id_column: str | None) -> ColumnChoice:
    names = table.cells.column_names
    asked = tuple(dict.fromkeys(filter(None, (find_column(wanted, table) for wanted in text_columns))))
    # In the Web of Science's tables, ID holds keywords and UT the id.
    usual_id = "UT" if {"PT", "UT"} <= set(names) else "id"
    identifier = (find_column(id_column, table) if id_column else None) or find_name(usual_id, names)
    identifier = identifier or table.name_column
    if asked or table.text_columns:
        return ColumnChoice(asked or table.text_columns, identifier, guessed=False)
    lengths = {name: length for name, length in prose_lengths(table).items() if length and name != identifier}
    if len(lengths) > 1:
        sample = _sample(table)
        prose = {name: length for name, length in lengths.items() if not _is_listing(name, sample[name])}
        lengths = prose if max(prose.values(), default=0) >= LABEL_BYTES else lengths
        lengths = without_replies(lengths, sample, LABEL_BYTES)
    longest = max(lengths, key=lengths.__getitem__, default=None)
    named = find_name("text", names) or find_name("texts", names)
    named = named or next(filter(None, (find_name(name, list(lengths)) for name in _ABSTRACT_NAMES)), None)
    if named and named not in table.list_columns:
        outweighed = longest and lengths[longest] >= max(4 * lengths.get(named, 0), LABEL_BYTES)
        longest = longest if outweighed else named
    return ColumnChoice((longest,) if longest else (), identifier, guessed=True)


def _is_listing(name: str, cells: pa.ChunkedArray) -> bool:
    """Whether a column lists references, authors or addresses, which can be longer than any abstract."""
    size = pc.sum(pc.binary_length(cells)).as_py()
    if size < _LISTING_BYTES * max(has_text(cells).sum(), 1):
        return False
    if _LISTING_NAME.fullmatch(folded_name(name)):
        return True
    start = pc.utf8_slice_codeunits(cells.slice(0, 200), 0, 3000)
    size = pc.sum(pc.binary_length(start)).as_py()
    marks, entries = (pc.sum(pc.count_substring_regex(start, pattern)).as_py() for pattern in (_MARK, _ENTRY))
    # Prose has a comma or a number every 50 bytes or so, and a list of references every 10 to 20.
    return 18 * marks > size and 200 * entries > size


def without_side_sheets(choices: dict[Table, ColumnChoice]) -> dict[Table, ColumnChoice]:
    """Leaves out a workbook's notes and code lists: slight sheets that lack the main sheet's text column."""
    main = max(choices, key=lambda table: (not choices[table].guessed, _text_bytes(table, choices[table])))

    def is_side_sheet(table: Table, choice: ColumnChoice) -> bool:
        if not choice.guessed or any(
            find_name(name, choice.text_columns) for name in choices[main].text_columns
        ):
            return False
        size, main_size = _text_bytes(table, choice), _text_bytes(main, choices[main])
        is_note = table.cells.num_columns == 1 < main.cells.num_columns
        return not choices[main].guessed or is_note or 10 * size < main_size

    return {
        table: choice
        for table, choice in choices.items()
        if table is main or not is_side_sheet(table, choice)
    }


def _text_bytes(table: Table, choice: ColumnChoice) -> int:
    return sum(table.cells[name].nbytes for name in choice.text_columns)


def prose_lengths(table: Table) -> dict[str, float]:
    """Each column's bytes of text per row. A value that repeats, such as a question, counts once."""
    lengths = _prose_lengths(_sample(table), table.list_columns)
    return lengths if any(lengths.values()) else _prose_lengths(table.cells, table.list_columns)


def _sample(table: Table) -> pa.Table:
    rows = len(table.cells)
    # Slices, because taking rows from a chunked column would first copy it whole.
    starts = range(0, max(rows, 1), max(rows // 20, _SAMPLE_ROWS // 20))
    return pa.concat_tables(table.cells.slice(start, _SAMPLE_ROWS // 20) for start in starts)


def _prose_lengths(cells: pa.Table, left_out: frozenset[str]) -> dict[str, float]:
    lengths = {}
    for name in cells.column_names:
        if name not in left_out:
            # A cell is known by its start and its size, since comparing whole ones would copy them all.
            heads = pc.utf8_slice_codeunits(cells[name], 0, _HEAD_CHARACTERS)
            sizes = pc.binary_length(cells[name])
            keys = pc.binary_join_element_wise(heads, sizes.cast(TEXT), pa.scalar(" ", TEXT))
            firsts = pc.index_in(pc.unique(keys), keys)
            is_prose = pc.invert(pc.match_substring_regex(heads.take(firsts), _CODE))
            lengths[name] = (pc.sum(sizes.take(firsts).filter(is_prose)).as_py() or 0) / max(len(cells), 1)
    return lengths

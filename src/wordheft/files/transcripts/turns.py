"""A transcript as a table with a row for each turn."""

from collections.abc import Sequence
from typing import NamedTuple

import pyarrow as pa

from wordheft.files.arrow_text import BREAK, each_text, to_column
from wordheft.files.content import Table
from wordheft.wording import plural

SPEAKER, TEXT = "speaker", "text"
TURN_LABELS = (SPEAKER, "date", "time")


class Turn(NamedTuple):
    speaker: str
    when: str
    text: str


def table_of_turns(turns: Sequence[Turn], when: str, notices: int = 0) -> Table:
    """`when` names the label: a chat has dates, and subtitles have a time from their start."""
    columns = dict(zip((SPEAKER, when, TEXT), zip(*turns, strict=True), strict=False))
    cells = {name: to_column(values) for name, values in columns.items() if any(values)}
    notes = (f"left out {plural(notices, 'notice')} of the app",) if notices else ()
    return Table(
        pa.table(cells), notes=notes, is_transcript=True, text_columns=(TEXT,), may_hold_markup=False
    )


def as_one_text(table: Table) -> str:
    return BREAK.join(each_text(table.cells[TEXT]))

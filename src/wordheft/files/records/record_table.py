"""Records as a table whose text and names need no guess."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import pyarrow as pa

from wordheft.files.arrow_text import to_column
from wordheft.files.content import Table
from wordheft.files.limits import Budget, UnreadableError

# Each column's value. All the records of a file have the same columns.
Fields = Mapping[str, str]


def table_of_records(
    records: Iterable[Fields], budget: Budget, *, named_by: str, text_columns: tuple[str, ...]
) -> Table:
    """A column that no record fills is left out."""
    columns: dict[str, list[str]] = defaultdict(list)
    for record in records:
        budget.spend(sum(map(len, record.values())), documents=1)
        for name, value in record.items():
            is_running_text = name == text_columns[-1]
            columns[name].append(value.strip() if is_running_text else " ".join(value.split()))
    cells = {name: to_column(values) for name, values in columns.items() if any(values)}
    if not (filled := tuple(name for name in text_columns if name in cells)):
        raise UnreadableError("it holds no text of its own" if columns else "it holds no records")
    name_column = named_by if named_by in cells else None
    return Table(pa.table(cells), text_columns=filled, name_column=name_column, may_hold_markup=False)

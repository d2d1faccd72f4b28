"""A sheet's filled cells, moved together so that a stray one far from the table costs nothing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from wordheft.files.content import Row, Table
from wordheft.files.limits import Budget, UnreadableError
from wordheft.files.tables.rows import table_from_rows

Cells = dict[int, str]  # by column

# So many empty rows or columns stay of a wider gap.
_WIDEST_GAP = 3
_FEW_CELLS, _MOST_CELLS_PER_FILLED = 2_000_000, 100


def without_gaps(places: Iterable[int]) -> dict[int, int]:
    """New places, from 0, for the rows or columns in use."""
    moved: dict[int, int] = {}
    old = new = -1
    for place in sorted(places):
        old, new = place, new + min(place - old, _WIDEST_GAP + 1)
        moved[place] = new
    return moved


def check_density(name: str, rows: int, columns: int, filled: int) -> None:
    if rows * columns > max(_FEW_CELLS, _MOST_CELLS_PER_FILLED * filled):
        raise UnreadableError(
            f"its sheet “{name}” spans too many cells; delete any that lie far from the table"
        )


def table_from_sheet(
    name: str, filled_rows: Sequence[tuple[int, Cells]], decimals: set[int], budget: Budget
) -> Table:
    """`decimals` are the columns that hold a fraction."""
    columns = without_gaps({column for _, cells in filled_rows for column in cells})
    places = without_gaps(number for number, _ in filled_rows)
    first, width = min(columns.values(), default=0), max(columns.values(), default=0) + 1
    check_density(name, len(filled_rows), width, sum(len(cells) for _, cells in filled_rows))

    def rows() -> Iterator[Row]:
        following = 0
        for number, cells in filled_rows:
            yield from [[]] * (places[number] - following)
            following = places[number] + 1
            row = [""] * (width - first)
            for column, cell in cells.items():
                row[columns[column] - first] = cell
            yield row

    table = replace(table_from_rows(rows(), budget), sheet=name)
    return table.with_decimals_at({place - first for column, place in columns.items() if column in decimals})

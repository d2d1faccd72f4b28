"""A heat map with its numbers written in: an HTML table on the page, a chart when saved."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wordheft.figures import colours, markup
from wordheft.figures.chart import Chart

# Tints stay light enough for the numbers on them to be read.
_STRONGEST_TINT = 0.5


class Click(NamedTuple):
    action: str
    value: str
    spoken: str


class Cell(NamedTuple):
    label: str
    # From −1 (a fall) to 1 (a rise, or simply much).
    tone: float = 0.0
    aside: str = ""
    outlined: bool = False
    click: Click | None = None


@dataclass(frozen=True)
class Grid:
    title: str
    corner: str
    rows: Sequence[str]
    columns: Sequence[str]
    cells: Sequence[Sequence[Cell]]
    # Whether tones are rises and falls, or amounts.
    signed: bool = True
    row_html: Callable[[str], str] = markup.text
    starred: frozenset[str] = field(default_factory=frozenset)
    slanted: bool = False
    note: str = ""
    # With this action, a click anywhere in a column reaches the server with that column's name.
    column_action: str = ""
    # The column that stays in sight when the table has to scroll.
    pinned: str | None = None
    is_imaginary: bool = False
    known_as: str = ""

    def _colour(self, cell: Cell) -> str:
        return colours.FALL if cell.tone < 0 else colours.RISE if self.signed else colours.CURRENT

    def _cell_html(self, cell: Cell, column: str) -> str:
        opacity = round(min(abs(cell.tone), 1) * _STRONGEST_TINT * 255)
        colour, is_pinned = f"{self._colour(cell)}{opacity:02x}", column == self.pinned
        attributes = ' class="outlined pinned"' if is_pinned else " class=outlined" * cell.outlined
        if opacity:
            # Other cells pass under a pinned one, so its tint lies on an opaque ground.
            paint = f"background-image:linear-gradient({colour} 0 0)" if is_pinned else f"background:{colour}"
            attributes += f' style="{paint}"'
        if self.column_action:
            attributes += f' data-action="{self.column_action}" data-value="{markup.text(column)}"'
        aside = f" <small>{markup.text(cell.aside)}</small>" if cell.aside else ""
        label = markup.text(cell.label)
        if cell.click:
            action, value, spoken = cell.click
            label = markup.button(cell.label, action, value, spoken=f"{cell.label} at {spoken}", kind="cell")
        return f"<td{attributes}>{label}{aside}</td>"

    def _column_html(self, name: str) -> str:
        return (
            markup.button(name, self.column_action, name, kind="cell")
            if self.column_action
            else markup.text(name)
        )

    def html(self) -> str:
        head = "".join(
            f'<th scope="col"{" class=pinned" * (name == self.pinned)} title="{markup.text(name)}">'
            f"<span>{self._column_html(name)}</span></th>"
            for name in self.columns
        )
        body = "".join(
            f'<tr><th scope="row"><span>{"★ " * (name in self.starred)}{self.row_html(name)}</span></th>'
            f"{''.join(map(self._cell_html, cells, self.columns))}</tr>"
            for name, cells in zip(self.rows, self.cells, strict=True)
        )
        table = (
            f'<table class="wh-grid{" slanted" * self.slanted}" style="--columns:{len(self.columns)}">'
            f'<thead><tr><th scope="col">{markup.text(self.corner)}'
            f"</th>{head}</tr></thead><tbody>{body}</tbody></table>"
        )
        note = markup.paragraph(self.note, "muted") if self.note else ""
        return markup.heading(self.title) + markup.scrolling(table, self.title) + note

    def chart(self) -> Chart:
        import altair as alt

        values = [
            {
                "row": "★ " * (row in self.starred) + row,
                "column": column,
                "label": f"{cell.label} {cell.aside}".strip(),
                "colour": self._colour(cell),
                "tint": min(abs(cell.tone), 1) * _STRONGEST_TINT,
                "outlined": cell.outlined or column == self.pinned,
            }
            for row, cells in zip(self.rows, self.cells, strict=True)
            for column, cell in zip(self.columns, cells, strict=True)
        ]
        axis = alt.Axis(orient="top", labelAngle=-45 if self.slanted else 0, labelLimit=240)
        in_the_corner = alt.Axis(labelLimit=240, titleAngle=0, titleAlign="right", titleX=-7, titleY=-7)
        base = alt.Chart({"values": values}).encode(
            alt.X("column:N", sort=None, title=None, axis=axis),
            alt.Y("row:N", sort=None, title=self.corner, axis=in_the_corner),
        )
        tints = base.mark_rect().encode(alt.Color("colour:N", scale=None), alt.Opacity("tint:Q", scale=None))
        outlines = base.transform_filter("datum.outlined").mark_rect(filled=False, stroke="black")
        labels = base.mark_text().encode(alt.Text("label:N"))
        size = {"width": alt.Step(48 if self.slanted else 84), "height": alt.Step(24)}
        spec = (tints + outlines + labels).properties(**size).to_dict(validate=False)
        return Chart(self.title, spec, (self.note,) * bool(self.note))

"""A figure with axes, as one value: the page and the saved picture are both painted from it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from wordheft.figures import markup
from wordheft.figures.chart import Chart
from wordheft.figures.plotting.plot_html import plot_html
from wordheft.figures.plotting.shapes import LegendEntry, Subplot


@dataclass(frozen=True, eq=False)
class Plot:
    title: str
    subplots: Sequence[Subplot]
    legend: Sequence[LegendEntry] = ()
    # How to read it.
    note: str = ""
    # How it was made. Only a saved picture says so, since it travels alone.
    method: tuple[str, ...] = ()
    columns: int = 1
    # What a screen reader says, if the title and the axes are not enough.
    spoken: str = ""
    is_imaginary: bool = False
    # What it shows at this setting. It stands underneath, so that the plot holds still as it grows.
    remark: str = ""
    # What a reader must not miss. It stands under the title, even where the method is left out.
    finding: str = ""
    known_as: str = ""

    def html(self) -> str:
        finding = self.finding and markup.paragraph(self.finding)
        note = self.note and markup.paragraph(self.note, "muted")
        remark = self.remark and markup.paragraph(self.remark, "muted")
        body = plot_html(self.subplots, self.legend, self.columns, self.spoken or self.title)
        return markup.heading(self.title) + finding + note + body + remark

    def chart(self) -> Chart:
        # Altair is slow to import, and most visits save nothing.
        from wordheft.figures.plotting.plot_altair import plot_spec

        lines = tuple(filter(None, (self.note, self.remark, *self.method)))
        return Chart(
            self.title,
            plot_spec(self.subplots, self.legend, self.columns),
            lines,
            (self.finding,) * bool(self.finding),
        )


def even_columns(n_subplots: int, most: int) -> int:
    """The number that makes the fewest rows, and those about equally full."""
    return ceil(n_subplots / ceil(n_subplots / most))

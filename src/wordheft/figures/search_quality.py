"""Search quality: the measures, the queries that won and lost, and the landscape of two sliders."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from wordheft.figures import markup
from wordheft.figures.grid import Cell, Click, Grid
from wordheft.retrieval.judged import JudgedQuery
from wordheft.retrieval.landscape import Landscape
from wordheft.retrieval.metrics import METRICS, Metric
from wordheft.wording import plural

# Below this, two values of a measure differ only by rounding.
_SAME = 1e-12
_QUERIES_SHOWN = 4
_QUERY_CHARACTERS = 70


def _change(difference: float) -> str:
    """In points."""
    if abs(difference) < _SAME:
        return ""
    kind, sign = ("rise", "▲") if difference > 0 else ("fall", "▼")
    points = f"{100 * abs(difference):.1f}"
    return f'<span class="wh-{kind}">{sign}{"&lt;0.1" if points == "0.0" else points}</span>'


def measure_table(now: Mapping[str, float], baseline: Mapping[str, float] | None) -> str:
    head = "".join(
        f'<th scope="col" class="num"><abbr title="{measure.meaning}">{measure.label}</abbr></th>'
        for measure in METRICS.values()
    )
    rows = {"current": [f"<b>{now[id]:.1%}</b>" for id in METRICS]}
    if baseline:
        rows = {
            "current": [f"{_change(now[id] - baseline[id])} <b>{now[id]:.1%}</b>" for id in METRICS],
            "baseline": [f"{baseline[id]:.1%}" for id in METRICS],
        }
    cell = '<td class="num">{}</td>'.format
    body = "".join(
        f'<tr><th scope="row">{name}</th>{"".join(map(cell, cells))}</tr>' for name, cells in rows.items()
    )
    head = f'<thead><tr><th scope="col">setting</th>{head}</tr></thead>'
    table = f'<table class="wh-table wh-measures">{head}<tbody>{body}</tbody></table>'
    return markup.scrolling(table, "Search quality")


def wins_and_losses(
    queries: Sequence[JudgedQuery], measure: Metric, now: np.ndarray, baseline: np.ndarray
) -> str:
    """A click on a query reaches the server as `query`, with its text."""
    gains = now - baseline
    order = np.argsort(-gains, kind="stable")
    won, lost = order[gains[order] > _SAME], order[gains[order] < -_SAME]
    if len(won) or len(lost):
        kind = "the queries that moved most"
        shown = [*won[:_QUERIES_SHOWN], *lost[-_QUERIES_SHOWN:]]
        sentence = (
            f"Against the baseline, {plural(len(won), 'query', 'queries')} won, {len(lost):,} lost and "
            f"{len(gains) - len(won) - len(lost):,} stayed the same."
        )
    else:
        kind = "the hardest queries"
        shown = list(np.argsort(now, kind="stable")[: 2 * _QUERIES_SHOWN])
        sentence = "No query has won or lost against the baseline."
    rows: list[Sequence[str]] = [
        (_query_button(queries[at].text), f"{baseline[at]:.0%}", f"{now[at]:.0%}", _change(gains[at]))
        for at in shown
    ]
    columns: Sequence[str] = (f"{kind}, by {measure.label}", "baseline", "current", "change")
    if not len(won) and not len(lost):
        columns, rows = columns[::2], [row[::2] for row in rows]
    table = markup.table("Wins and losses", columns, rows, numeric=(1, 2, 3))
    return f'{markup.paragraph(sentence)}<div class="wh-queries">{table}</div>'


def _query_button(text: str) -> str:
    if len(text) <= _QUERY_CHARACTERS:
        return markup.button(text, "query", text)
    return markup.button(f"{text[: _QUERY_CHARACTERS - 1].rstrip()}…", "query", text, spoken=text)


def landscape_grid(landscape: Landscape, name: str, here: tuple[float, float] | None) -> Grid:
    """A click on a cell reaches the server as `go`, with both positions. `here` is where the sliders are."""
    values, down, across = landscape.values, landscape.down.label, landscape.across.label
    # By rank, since a few hopeless corners would leave all the rest one colour.
    levels = np.unique(values.round(9))
    tones = 0.04 + 0.96 * (np.searchsorted(levels, values.round(9)) / max(len(levels) - 1, 1)) ** 2
    outlined = here and (_nearest(landscape.rows, here[0]), _nearest(landscape.columns, here[1]))
    cells = [
        [
            Cell(
                f"{100 * values[at_row, at_column]:.1f}",
                float(tones[at_row, at_column]),
                outlined=outlined == (row, column),
                click=Click("go", f"{row} {column}", f"{down} {row:g}, {across} {column:g}"),
            )
            for at_column, column in enumerate(landscape.columns)
        ]
        for at_row, row in enumerate(landscape.rows)
    ]
    best_row, best_column = np.unravel_index(values.argmax(), values.shape)
    note = (
        f"The highest is {values.max():.1%}, at {down} {landscape.rows[best_row]:g} and "
        f"{across} {landscape.columns[best_column]:g}."
        if len(levels) > 1
        else "These two sliders make no difference here."
    )
    return Grid(
        f"{landscape.measure.label} in % under {name}: {down} down, {across} across",
        down,
        [f"{row:g}" for row in landscape.rows],
        [f"{column:g}" for column in landscape.columns],
        cells,
        signed=False,
        note=note + " The outline is nearest to your sliders." * bool(outlined),
    )


def _nearest(positions: list[float], wanted: float) -> float:
    return min(positions, key=lambda position: abs(position - wanted))

"""The heat map of a measure over two sliders."""

from __future__ import annotations

from dataclasses import dataclass

import streamlit as st

from wordheft.errors import WordheftError
from wordheft.figures.search_quality import landscape_grid
from wordheft.memo import memoised
from wordheft.progress import Progress, silent
from wordheft.project.session import Session
from wordheft.ranking.narration import weighting_name
from wordheft.retrieval.evaluation import Evaluation
from wordheft.retrieval.landscape import Landscape, axis_choices, base_weighting, landscape
from wordheft.retrieval.metrics import Metric
from wordheft.scoring.offered_sliders import idle_sliders
from wordheft.scoring.variants import Slider
from wordheft.ui.controls import figure_controls
from wordheft.ui.controls.widgets import chosen, row, say
from wordheft.ui.live.exchange import Click

# In queries times documents. A landscape is over a hundred evaluations, so only a small one can follow a
# third slider, and a large one waits for a click.
_FOLLOWS_UP_TO, _OPENS_UP_TO = 50_000, 3_000_000


@dataclass
class _Latest:
    drawn: Landscape | None = None


@memoised(1)
def _latest(evaluation: Evaluation) -> _Latest:
    return _Latest()


def show(session: Session, evaluation: Evaluation, measure: Metric) -> None:
    weighting, idle = session.weighting, idle_sliders(session.counts, session.weighting)
    sliders = [slider for slider in axis_choices(weighting) if slider.id not in idle]
    with row(vertical_alignment="center"):
        down = _axis(session, "down", sliders)
        across = _axis(session, "across", [slider for slider in sliders if slider != down])
    try:
        base = base_weighting(weighting, down, across)
    except WordheftError as error:
        say(str(error), "note")
        return
    latest, size = _latest(evaluation), len(evaluation.queries) * len(session.counts.documents)

    def draw(progress: Progress = silent) -> None:
        latest.drawn = landscape(evaluation, base, measure, down, across, progress)

    if latest.drawn and (latest.drawn.measure, latest.drawn.down, latest.drawn.across) != (
        measure,
        down,
        across,
    ):
        latest.drawn = None
    if not latest.drawn or latest.drawn.base != base:
        if size <= (_FOLLOWS_UP_TO if latest.drawn else _OPENS_UP_TO):
            draw()
        else:
            st.button("Draw it for the current weighting", on_click=session.jobs.add, args=(draw,))
    if drawn := latest.drawn:
        _map(session, drawn)


def _axis(session: Session, name: str, sliders: list[Slider]) -> Slider:
    by_id = {slider.id: slider for slider in sliders}
    return by_id[
        chosen(
            session,
            st.selectbox,
            f"The slider that runs {name}",
            name,
            sliders[0].id,
            options=list(by_id),
            format_func=lambda id: f"{name}: {by_id[id].label}",
            label_visibility="collapsed",
            width=200,
        )
    ]


def _map(session: Session, drawn: Landscape) -> None:
    def go(click: Click) -> None:
        down, across = map(float, click["value"].split())
        session.weigh(drawn.weighting_at(down, across), "go to a place in the landscape")

    grid = landscape_grid(drawn, weighting_name(drawn.base), drawn.place_of(session.weighting))
    say("Click a cell to go there.", "muted")
    figure_controls.draw("landscape", grid, go=go)

"""One-click experiments for the home screen."""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from wordheft.figures import markup
from wordheft.project.project import Project
from wordheft.project.project_files import SAMPLES
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.ui.controls.widgets import row
from wordheft.ui.live.panels import panel

_PURPOSE = (
    "wordheft finds the words that set each of your documents apart, and shows how the formula chooses them."
)


class Experiment(NamedTuple):
    # To the usual weighting of the mode.
    changes: dict[str, Any]
    look_at: str
    counts_stop_words: bool = False
    suits_keyphrases: bool = True


EXPERIMENTS = {
    "Ignore rarity": Experiment(
        {"idf_weight": 0},
        "Look at the df column: words that most documents share are back, and the curve has gone flat.",
    ),
    "Favour rarity": Experiment(
        {"idf_weight": 2},
        "Look at the steep curve: words found in few documents rise ▲, even with a low count.",
    ),
    "Favour repetition": Experiment(
        {"tf_weight": 2.5},
        "Look at the matrix: a step to the right, to a higher count, now outweighs a step up.",
        # Their weighting already does.
        suits_keyphrases=False,
    ),
    "No logarithm": Experiment(
        {"idf": "inverse"},
        "Look at the curve: without the logarithm, a second document halves a word's worth.",
    ),
    "Forgive mentions": Experiment(
        {"df_threshold": 2},
        "Look at the df column: a single mention elsewhere no longer counts, so running subjects rise ▲.",
    ),
    "Why “the” loses": Experiment(
        {"tf": "raw", "idf_weight": 0},
        "Stop words now count, and rarity does not. Nudge the idf weight up: "
        "a word that every document has drops out at once.",
        counts_stop_words=True,
        suits_keyphrases=False,
    ),
}


def _offered(project: Project) -> dict[str, Experiment]:
    return {
        label: each
        for label, each in EXPERIMENTS.items()
        if each.suits_keyphrases or not project.lists_keyphrases
    }


def _started(project: Project, experiment: Experiment) -> Project:
    # A click may come from before the switch.
    if experiment not in _offered(project).values():
        return project
    project = project.with_weighting(project.usual_weighting.changed(**experiment.changes))
    return project.pausing_stop_words() if experiment.counts_stop_words else project.resuming_stop_words()


def _start(session: Session, label: str, experiment: Experiment) -> None:
    session.change(f"try “{label}”", partial(_started, experiment=experiment))
    # Its hint points to the charts.
    session.choose(HOME, beside="formula")


def show(session: Session) -> None:
    with st.container(key="experiments", gap="xsmall"):
        panel("hint", hint(session.project))
        with row(gap="xsmall", vertical_alignment="center"):
            st.markdown("Try:", width="content")
            for label, experiment in _offered(session.project).items():
                st.button(label, on_click=_start, args=(session, label, experiment))


def hint(project: Project) -> str:
    """As HTML, since it follows the sliders with the rest of the frame."""
    made = project.weighting.changes_from(project.usual_weighting)
    # Keyphrases take theirs from the corpus, and no hint depends on it.
    if project.lists_keyphrases:
        made.pop("opening", None)
    for changes, look_at, counts_stop_words, _ in _offered(project).values():
        if made == changes and (project.words.stop_words == "none" or not counts_stop_words):
            return markup.paragraph(look_at)
    if project.files.kind in SAMPLES:
        return markup.paragraph(_PURPOSE)
    return markup.paragraph(
        "Click a word to have it explained. Its ✓ keeps it, and its × rejects it.", "muted"
    )

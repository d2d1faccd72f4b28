"""One-click experiments on the samples."""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple

from wordheft.figures import markup
from wordheft.progress import Progress
from wordheft.project.project import Project
from wordheft.project.project_files import SAMPLES, sample
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.scoring.offered_sliders import idle_sliders
from wordheft.scoring.weighting import Weighting
from wordheft.ui.controls.add_texts import start_again
from wordheft.ui.live.exchange import Click
from wordheft.ui.live.panels import panel
from wordheft.ui.pages.keywords.news_note import announce


class Experiment(NamedTuple):
    # To the usual weighting of the mode.
    changes: dict[str, Any]
    look_at: str
    counts_stop_words: bool = False
    suits_keyphrases: bool = True


EXPERIMENTS = {
    "Ignore rarity": Experiment(
        {"idf_weight": 0},
        "Words that most documents share are back, and the curve has gone flat.",
    ),
    "Favour rarity": Experiment(
        {"idf_weight": 2},
        "Look at the steep curve: words found in few documents rise ▲, even with a low count.",
    ),
    "Favour repetition": Experiment(
        {"tf_weight": 2.5},
        "Look at the matrix: a step to the right, to more uses, now gains far more.",
        # Their weighting already does.
        suits_keyphrases=False,
    ),
    "No logarithm": Experiment(
        {"idf": "inverse"},
        "Look at the curve: without the logarithm, a second document halves a word's worth.",
    ),
    "Forgive mentions": Experiment(
        {"df_threshold": 2},
        "A single mention elsewhere no longer counts, so words that other documents only touch on rise ▲.",
    ),
    "Why “the” loses": Experiment(
        {"tf": "raw", "idf_weight": 0},
        "Stop words now count, and rarity does not. Let rarity matter a little: "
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


def _start(session: Session, click: Click) -> None:
    def job(progress: Progress) -> None:
        project, label = session.project, click["value"]
        # The click may come from before a switch of the mode.
        if experiment := _offered(project).get(label):
            project = project.with_weighting(project.usual_weighting.changed(**experiment.changes))
            project = (
                project.pausing_stop_words()
                if experiment.counts_stop_words
                else project.resuming_stop_words()
            )
            session.apply(f"try “{label}”", project, progress)
            announce(session, experiment.look_at)

    session.jobs.add(job)
    # Its hint points to the charts.
    session.choose(HOME, beside="formula")


def show(session: Session) -> None:
    """They are for a newcomer on a sample. With their own texts, people have the Learn page."""
    if session.project.files.kind not in SAMPLES:
        return
    sliders = idle_sliders(session.counts, Weighting())
    buttons = " ".join(
        markup.button(label, "experiment", label, kind="push")
        for label, experiment in _offered(session.project).items()
        if sliders.isdisjoint(experiment.changes)
    )
    if session.project.files.kind != "reviews":
        buttons += " " + markup.button("Open the sample of reviews", "reviews", "", kind="push")
    fold = f'<details class="wh-experiments"><summary>Try an experiment</summary>{buttons}</details>'
    panel(
        "experiments",
        fold,
        experiment=partial(_start, session),
        reviews=lambda _: start_again(session, "switch to the reviews", sample("reviews")),
    )

"""One-click experiments for the home screen."""

from __future__ import annotations

from typing import NamedTuple

import streamlit as st

from wordheft.ui.bench import Bench
from wordheft.ui.widgets import say
from wordheft.weighting.settings import Weighting


class Experiment(NamedTuple):
    weighting: Weighting
    look_at: str
    counts_stop_words: bool = False


EXPERIMENTS = {
    "Ignore rarity": Experiment(
        Weighting(idf_weight=0),
        "Look at the df column: words that most documents share are back, and the curve has gone flat.",
    ),
    "Favour rarity": Experiment(
        Weighting(idf_weight=2),
        "Look at the steep curve: words found in few documents rise ▲, even with a low count.",
    ),
    "Favour repetition": Experiment(
        Weighting(tf_weight=2.5),
        "Look at the matrix: a step to the right, to a higher count, now outweighs a step up.",
    ),
    "No logarithm": Experiment(
        Weighting(idf="inverse"),
        "Look at the curve: without the logarithm, a second document halves a word's worth.",
    ),
    "Forgive mentions": Experiment(
        Weighting(df_threshold=2),
        "Look at the df column: a single mention elsewhere no longer counts, so running subjects rise ▲.",
    ),
    "Why “the” loses": Experiment(
        Weighting("raw", idf_weight=0),
        "Stop words now count, and rarity does not. Nudge the idf weight up: "
        "a word that every document has drops out at once.",
        counts_stop_words=True,
    ),
}


def buttons(bench: Bench) -> None:
    def start(experiment: Experiment) -> None:
        bench.weighting, bench.previous = experiment.weighting, None
        if experiment.counts_stop_words:
            bench.change_words(stop_words="none")

    st.markdown("Try:", width="content")
    for label, experiment in EXPERIMENTS.items():
        st.button(label, on_click=start, args=(experiment,))


def hint(bench: Bench) -> None:
    hints = {experiment.weighting: experiment.look_at for experiment in EXPERIMENTS.values()}
    if bench.weighting in hints:
        say(hints[bench.weighting], "muted")
    elif not bench.listing.hidden:
        say(
            "Click a word to have it explained, or its × to hide it. "
            "To leave out many at once, use the stop list on the Corpus page.",
            "muted",
        )

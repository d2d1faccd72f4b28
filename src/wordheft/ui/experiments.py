"""One-click experiments for the home screen."""

from __future__ import annotations

import streamlit as st

from wordheft.ui.bench import Bench
from wordheft.ui.widgets import say
from wordheft.weighting.scheme import Scheme

EXPERIMENTS = {
    "Ignore rarity": (
        Scheme(idf_weight=0),
        "Look at the df column: words that most documents share are back, and the curve has gone flat.",
    ),
    "Favour rare words": (
        Scheme(idf_weight=2),
        "Look at the steep curve: words found in few documents rise ▲, even with a low count.",
    ),
    "Favour repetition": (
        Scheme(tf_weight=2.5),
        "Look at the matrix: a step to the right, to a higher count, now outweighs a step up.",
    ),
    "Forgive passing mentions": (
        Scheme(df_threshold=2),
        "Look at the df column: a single mention elsewhere no longer counts, so running subjects rise ▲.",
    ),
}


def buttons(bench: Bench) -> None:
    def start(scheme: Scheme) -> None:
        bench.scheme, bench.previous = scheme, None

    for place, (label, (scheme, _)) in enumerate(EXPERIMENTS.items()):
        st.button(f"Try: {label.lower()}", key=f"experiment-{place}", on_click=start, args=(scheme,))


def hint(bench: Bench) -> None:
    hints = dict(EXPERIMENTS.values())
    say(hints.get(bench.scheme, "Click a word to have its score explained, or its × to hide it."), "muted")

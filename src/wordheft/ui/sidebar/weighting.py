"""Presets, variants and sliders."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import streamlit as st

from wordheft.ui.bench import Bench
from wordheft.ui.live import weighting_sliders
from wordheft.ui.sidebar import formula
from wordheft.ui.widgets import controlled, folded, row, say
from wordheft.weighting.presets import PRESETS, preset, preset_name
from wordheft.weighting.variants import BEYOND, IDF, LOG_BASES, NORMS, TF, Variant

_OWN = "your own setting"
_TOOLS = [name for name, entry in PRESETS.items() if entry.matches_a_tool]
_OURS = [name for name in PRESETS if name not in _TOOLS]


def _glossary(introduction: str, meanings: Mapping[str, str]) -> str:
    return introduction + "\n" + "".join(f"\n- **{name}**: {meaning}" for name, meaning in meanings.items())


def _variant(
    bench: Bench, setting: str, label: str, table: Mapping[str, Variant], introduction: str, **options: Any
) -> None:
    controlled(
        st.selectbox,
        label,
        setting,
        getattr(bench.weighting, setting),
        lambda choice: bench.weigh(bench.weighting.changed(**{setting: choice})),
        options=list(table),
        help=_glossary(introduction, {name: entry.label for name, entry in table.items()}),
        **options,
    )


def _choose_preset(bench: Bench, name: str | None) -> None:
    if name in PRESETS:
        bench.weigh(preset(name))


def show(bench: Bench) -> None:
    name = preset_name(bench.weighting) or _OWN
    controlled(
        st.selectbox,
        "Preset",
        "preset",
        name,
        lambda choice: _choose_preset(bench, choice),
        options=_OURS if name in _OURS else [*_OURS, name],
        help=_glossary("Ready-made settings to start from.", {name: PRESETS[name].meaning for name in _OURS}),
    )
    with row(wrap=False):
        _variant(
            bench,
            "tf",
            "tf: repetition",
            TF,
            "**Term frequency**: what it is worth that a word occurs often in the document.",
        )
        _variant(
            bench,
            "idf",
            "idf: rarity",
            IDF,
            "**Inverse document frequency**: what it is worth that few documents hold a word.",
        )
    weighting_sliders(bench, "main", bench.weighting.sliders())
    folded("More weighting", lambda: _more(bench))
    folded("Your own formula", lambda: formula.show(bench))
    folded("Beyond tf-idf", lambda: _beyond(bench))


def _more(bench: Bench) -> None:
    _variant(
        bench,
        "norm",
        "Norm",
        NORMS,
        "Scales each document's scores as a whole. It matters between documents, and never reorders one.",
    )
    controlled(
        st.selectbox,
        "Base of the logarithm",
        "base",
        bench.weighting.base,
        lambda base: bench.weigh(bench.weighting.changed(base=base)),
        options=list(LOG_BASES),
    )
    name = preset_name(bench.weighting)
    controlled(
        st.selectbox,
        "Match another tool",
        "tool",
        name if name in _TOOLS else None,
        lambda choice: _choose_preset(bench, choice),
        options=_TOOLS,
        index=None,
        placeholder="Choose a tool",
        help=_glossary(
            "Gives that tool's numbers. All but sklearn rank words as classic does.",
            {name: PRESETS[name].meaning for name in _TOOLS},
        ),
    )
    if name == "sklearn" and (bench.words.tokens, bench.words.stop_words) != ("sklearn", "none"):
        say("scikit-learn also cuts words its own way, and has no stop list.", "muted")
        st.button(
            "Cut words as it does", on_click=lambda: bench.change_words(tokens="sklearn", stop_words="none")
        )

    def use_smart_code() -> None:
        if code := st.session_state["smart"].strip():
            bench.later(lambda _: bench.weigh(preset(f"smart:{code.removeprefix('smart:')}")))

    st.text_input(
        "SMART code",
        key="smart",
        placeholder="such as ltc",
        on_change=use_smart_code,
        help="Three letters for tf, idf and norm, as gensim reads them.",
    )


def _beyond(bench: Bench) -> None:
    say("Further clues to a keyword. Each is off at 0.", "muted")
    weighting_sliders(bench, "beyond", BEYOND)
    if bench.words.phrases == 1:
        say("Only single words are being counted, so the phrase sliders have little to do.", "muted")
        st.button("Count phrases too", on_click=lambda: bench.change_words(phrases=3))

"""Presets, variants and sliders."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import streamlit as st

from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.scoring.presets import PRESETS, name_in_mode, preset, preset_name, smart_code
from wordheft.scoring.variants import BEYOND, IDF, LOG_BASES, NORMS, TF, Variant
from wordheft.ui.controls import reference_picker
from wordheft.ui.controls.widgets import controlled, expander, row, say
from wordheft.ui.live.sliders import weighting_sliders
from wordheft.ui.sidebar import formula_box

_OWN = "your own setting"


def _glossary(introduction: str, meanings: Mapping[str, str]) -> str:
    return introduction + "\n" + "".join(f"\n- **{name}**: {meaning}" for name, meaning in meanings.items())


def _set(session: Session, setting: str, choice: str) -> None:
    session.change(
        f"choose the {setting} “{choice}”",
        lambda project: project.with_weighting(project.weighting.changed(**{setting: choice})),
    )


def _variant(
    session: Session,
    setting: str,
    label: str,
    table: Mapping[str, Variant],
    introduction: str,
    **options: Any,
) -> None:
    controlled(
        st.selectbox,
        label,
        setting,
        getattr(session.weighting, setting),
        lambda choice: _set(session, setting, choice),
        options=list(table),
        help=_glossary(introduction, {name: entry.label for name, entry in table.items()}),
        **options,
    )


def choose_preset(session: Session, name: str) -> None:
    session.change(
        f"choose the preset “{name}”",
        lambda project: project.with_weighting(project.within_mode(preset(name))),
    )


def _presets(session: Session) -> str:
    """Returns the name that it shows."""
    meanings = {name: row.meaning for name, row in PRESETS.items()}
    remark = "Those named after a tool give that tool's numbers."
    if session.project.lists_keyphrases:
        ours = {name: row.meaning for name, row in PRESETS.items() if not row.matches_a_tool}
        meanings = {"keyphrases": "repetition above all"} | ours
        remark = "Each also weighs what makes a keyphrase, so that phrases stay whole."
    name = name_in_mode(session.weighting, session.project.lists_keyphrases)
    shown = name if name in meanings else _OWN
    controlled(
        st.selectbox,
        "Preset",
        "preset",
        shown,
        lambda choice: choose_preset(session, choice) if choice in meanings else None,
        options=list(dict.fromkeys([*meanings, shown])),
        help=_glossary(f"Ready-made weightings to start from. {remark}", meanings),
    )
    return shown


def show(session: Session) -> None:
    name = _presets(session)
    if name == "sklearn" and (session.words.tokens, session.words.stop_words) != ("sklearn", "none"):
        say("scikit-learn also cuts words its own way, and has no stop list.", "muted")
        st.button(
            "Cut words as it does", on_click=lambda: session.change_words(tokens="sklearn", stop_words="none")
        )
    with row(wrap=False):
        _variant(
            session,
            "tf",
            "tf: repetition",
            TF,
            "**Term frequency**: what it is worth that a word occurs often in the document.",
        )
        _variant(
            session,
            "idf",
            "idf: rarity",
            IDF,
            "**Inverse document frequency**: what it is worth that few documents hold a word.",
        )
    weighting_sliders(session, "main", session.weighting.sliders())
    with row(gap="xsmall"):
        st.button(
            "Pin as baseline",
            on_click=session.change,
            args=("pin the baseline", Project.pinned),
            help="Rises and falls are then measured from the current weighting.",
        )
        st.button(
            "Reset",
            on_click=session.change,
            args=("reset", Project.reset),
            help=f"The weighting and the baseline go back to {preset_name(session.project.usual_weighting)}.",
        )
    reference_picker.show(session)
    expander(session, "More weighting", lambda: _more(session))
    expander(session, "Your own formula", lambda: formula_box.show(session))
    expander(session, "Beyond tf-idf", lambda: _beyond(session))


def _more(session: Session) -> None:
    _variant(
        session,
        "norm",
        "Norm",
        NORMS,
        "Scales each document's scores as a whole. It matters between documents, and never reorders one.",
    )
    controlled(
        st.selectbox,
        "Base of the logarithm",
        "base",
        session.weighting.base,
        lambda base: _set(session, "base", base),
        options=list(LOG_BASES),
    )

    def use_smart_code(typed: str) -> None:
        if code := typed.strip().removeprefix("smart:"):
            choose_preset(session, f"smart:{code}")

    controlled(
        st.text_input,
        "SMART code",
        "smart",
        smart_code(session.weighting) or "",
        use_smart_code,
        placeholder="such as ltc",
        help="Three letters for tf, idf and norm, as gensim reads them.",
    )


def _beyond(session: Session) -> None:
    say("Further clues to a keyword. Each is off at 0.", "muted")
    weighting_sliders(session, "beyond", BEYOND)
    if session.words.phrases == 1:
        say("Only single words are being counted, so the phrase sliders have little to do.", "muted")
        st.button("Count phrases too", on_click=lambda: session.change_words(phrases=3))

"""Presets, variants and sliders."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st

from wordheft.figures import markup
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.scoring.offered_sliders import sliders_on
from wordheft.scoring.presets import PRESETS, name_in_mode, preset, smart_code
from wordheft.scoring.variants import BEYOND, IDF, LOG_BASES, NORMS, TF, Variant
from wordheft.ui.controls import widgets
from wordheft.ui.controls.widgets import controlled, row, say
from wordheft.ui.live.sliders import weighting_sliders
from wordheft.ui.sidebar import formula_box
from wordheft.wording import capitalised

_TOOLS = {name: row.meaning for name, row in PRESETS.items() if row.matches_a_tool}


def by_what_it_does(meaning: str, name: str) -> str:
    """An option's label, with its technical name second."""
    return f"{capitalised(meaning)} ({name})"


def _set(session: Session, setting: str, choice: str) -> None:
    session.change(
        f"choose the {setting} “{choice}”",
        lambda project: project.with_weighting(project.weighting.changed(**{setting: choice})),
    )


def _variant(session: Session, setting: str, label: str, table: Mapping[str, Variant]) -> None:
    controlled(
        st.selectbox,
        label,
        setting,
        getattr(session.weighting, setting),
        lambda choice: _set(session, setting, choice),
        options=list(table),
        format_func=lambda name: by_what_it_does(table[name].label, name),
    )


def choose_preset(session: Session, name: str) -> None:
    session.change(
        f"choose the preset “{name}”",
        lambda project: project.with_weighting(project.within_mode(preset(name))),
    )


def _presets(session: Session) -> None:
    is_keyphrases = session.project.lists_keyphrases
    meanings = {"keyphrases": "repetition first"} if is_keyphrases else {}
    meanings |= {name: row.meaning for name, row in PRESETS.items() if not row.matches_a_tool}
    labels = {name: by_what_it_does(meaning, name) for name, meaning in meanings.items()}
    shown = name_in_mode(session.weighting, is_keyphrases) or ""
    labels.setdefault(shown, f"As {_TOOLS[shown]} weighs" if shown in _TOOLS else "Your own setting")
    controlled(
        st.selectbox,
        "Preset",
        "preset",
        shown,
        lambda choice: choose_preset(session, choice) if choice in meanings else None,
        options=list(labels),
        format_func=labels.get,
    )


def show(session: Session) -> None:
    _presets(session)
    _variant(session, "tf", "Repetition (tf)", TF)
    _variant(session, "idf", "Rarity (idf)", IDF)
    weighting_sliders(session, "main", sliders_on(session.counts, session.weighting))
    project = session.project
    is_usual = project.reset().settled_on(session.counts) == project
    baseline_buttons(
        partial(session.change, "pin the baseline", Project.pinned) if project.pinned() != project else None,
        None if is_usual else partial(session.change, "reset", Project.reset),
    )


def baseline_buttons(pin: Callable[[], None] | None, reset: Callable[[], None] | None) -> None:
    """Each shows only while it would change something."""
    if pin or reset:
        with row(gap="xsmall"):
            for label, action in (("Reset", reset), ("Pin as baseline", pin)):
                if action:
                    st.button(label, on_click=action)


def _other_tools(session: Session) -> None:
    name = name_in_mode(session.weighting, keyphrases=False)
    controlled(
        st.selectbox,
        "Weigh as another tool does",
        "tool",
        name if name in _TOOLS else None,
        lambda choice: choose_preset(session, choice) if choice else None,
        options=list(_TOOLS),
        format_func=_TOOLS.get,
        index=None,
        placeholder="Choose a tool",
    )
    say("These tools also cut words differently, so their own lists can differ.", "muted")
    if name == "sklearn" and (session.words.tokens, session.words.stop_words) != ("sklearn", "none"):
        st.button(
            "Cut words as it does", on_click=lambda: session.change_words(tokens="sklearn", stop_words="none")
        )


def show_more(session: Session) -> None:
    formula_box.show(session)
    if not session.project.lists_keyphrases:
        _other_tools(session)
    _variant(session, "norm", "Scaling of a document (norm)", NORMS)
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
        placeholder="three letters, such as ltc",
    )
    widgets.show(markup.heading("Beyond tf-idf"))
    say("Further clues to a keyword. Each is off at 0.", "muted")
    weighting_sliders(session, "beyond", BEYOND)
    if session.words.phrases == 1:
        say("Only single words are being counted, so the phrase sliders have little to do.", "muted")
        st.button("Count phrases too", on_click=lambda: session.change_words(phrases=3))

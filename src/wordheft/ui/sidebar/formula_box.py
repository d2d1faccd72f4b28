"""The box for a typed formula."""

from __future__ import annotations

import re

import streamlit as st

from wordheft.counts.quantities import QUANTITIES, symbol
from wordheft.figures import markup
from wordheft.project.history import History
from wordheft.project.session import Session
from wordheft.ranking.narration import formula_warning
from wordheft.scoring.parser import FUNCTION_NAMES, FormulaError
from wordheft.scoring.weighting import Weighting
from wordheft.ui.controls import widgets

_NAMES = {"tf, idf": "the variants chosen above"} | {
    symbol(name): row.meaning for name, row in QUANTITIES.items()
}
_KEY = (
    '<details class="wh-text muted"><summary>What a formula can use</summary>'
    f"+ - * / ^, brackets, {', '.join(FUNCTION_NAMES)}. Any other single letter becomes a slider."
    + "".join(f"<br><b>{name}</b>: {markup.text(meaning)}" for name, meaning in _NAMES.items())
    + "</details>"
)


def _with_formula(history: History, text: str) -> Weighting:
    """A letter takes up the position that it last had, so that a slip of the finger resets no slider."""
    weighting = history.project.weighting.changed(formula=text)
    last: dict[str, float] = {}
    for project in history.projects():
        last = dict(project.weighting.letters) | last
    return weighting.changed(letters={letter: last.get(letter, at) for letter, at in weighting.letters})


def show(session: Session) -> None:
    # A mistaken formula stays in the box, to be mended, while only sliders move.
    typed_at, typed, mistake = st.session_state.get("formula-mistake", (None, "", None))
    if typed_at is not session.history.before_latest_gestures().recipe:
        typed, mistake = session.weighting.formula or "", None

    def apply(text: str) -> None:
        st.session_state.pop("formula-mistake", None)
        try:
            session.weigh(_with_formula(session.history, text), "change the formula")
        except FormulaError as error:
            recipe = session.history.before_latest_gestures().recipe
            st.session_state["formula-mistake"] = recipe, text, error.with_traceback(None)

    widgets.controlled(
        st.text_input, "Your own formula", "formula", typed, apply, placeholder="sqrt(count) * idf^a"
    )
    if mistake:
        before, wrong, after = (
            mistake.formula[part]
            for part in (slice(mistake.start), slice(mistake.start, mistake.end), slice(mistake.end, None))
        )
        pointed = f"{markup.text(before)}<mark>{markup.text(wrong or ' ')}</mark>{markup.text(after)}"
        widgets.show(
            f'<div role="alert"><p class="wh-text wh-formula-mistake">{pointed}</p>'
            f"{markup.paragraph(f'{mistake} The last good ranking is still shown.', 'problem')}</div>"
        )
    elif question := formula_warning(session.weighting):
        widgets.say(question, "note")
        st.button("Use N", on_click=apply, args=(re.sub(r"\bn\b", "N", typed),))
    widgets.show(_KEY)
    if session.weighting.formula:
        st.button("Back to the built-in formula", on_click=apply, args=("",))

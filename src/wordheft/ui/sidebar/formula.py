"""The box for a typed formula."""

from __future__ import annotations

import streamlit as st

from wordheft.charts import markup
from wordheft.ui import widgets
from wordheft.ui.bench import Bench
from wordheft.weighting.parser import FUNCTION_NAMES, FormulaError
from wordheft.weighting.typeset import symbol
from wordheft.weighting.variants import QUANTITIES

_HELP = (
    "Use + - * / ^, brackets, "
    + ", ".join(FUNCTION_NAMES)
    + ". Any other single letter becomes a slider.\n\n- **tf**, **idf**: the variants chosen above"
    + "".join(f"\n- **{symbol(name)}**: {meaning}" for name, meaning in QUANTITIES.items())
)


def show(bench: Bench) -> None:
    # A mistaken formula stays in the box, to be mended, until the weighting's formula changes.
    in_force, typed, mistake = st.session_state.get("formula-mistake", (None, "", None))
    if mistake is None or in_force != bench.weighting.formula:
        typed, mistake = bench.weighting.formula or "", None

    def apply(text: str) -> None:
        st.session_state.pop("formula-mistake", None)
        try:
            bench.weigh(bench.weighting.changed(formula=text))
        except FormulaError as error:
            st.session_state["formula-mistake"] = (bench.weighting.formula, text, error.with_traceback(None))

    widgets.controlled(
        st.text_input, "score =", "formula", typed, apply, placeholder="sqrt(count) * idf^a", help=_HELP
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
    else:
        widgets.say("Press Enter to apply it. A free letter, such as a, becomes a slider.", "muted")
    if bench.weighting.formula:
        st.button("Back to the built-in formula", on_click=apply, args=("",))

"""A score worked out line by line."""

from __future__ import annotations

from wordheft.analysis.explanation import Working
from wordheft.charts import markup
from wordheft.weighting.expression import Step
from wordheft.weighting.typeset import WORKING_DIGITS, as_html, symbol
from wordheft.weighting.variants import MEANINGS
from wordheft.wording import figure


def _line(working: Working, step: Step) -> str:
    result = figure(working.value(step), WORKING_DIGITS)
    forms = [as_html(step.body, values, in_steps=True) for values in (None, working.quantities)]
    # A line such as “tf = count = 7 = 7” says the 7 once.
    shown = [form for form in forms if f'aria-label="{result.replace(",", "")}"' not in form]
    equals = "".join(f"<span>= {form}</span> " for form in dict.fromkeys(shown))
    return (
        f'<div class="wh-line"><i>{markup.text(step.name)}</i> {equals}<span>= <b>{result}</b></span></div>'
    )


def worked(working: Working) -> str:
    return "".join(_line(working, step) for step in working.lines)


def quantity_table(working: Working) -> str:
    rows = [
        (f"<i>{symbol(name)}</i>", figure(working.quantities[name], WORKING_DIGITS), markup.text(meaning))
        for name, meaning in MEANINGS.items()
        if name in working.quantities
    ]
    return markup.table("The numbers that went in", ("name", "value", "meaning"), rows, numeric=(1,))

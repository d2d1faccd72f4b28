"""A score worked out line by line."""

from __future__ import annotations

from wordheft.counts.quantities import symbol
from wordheft.figures import markup
from wordheft.ranking.explanation import WorkedScore
from wordheft.scoring.expression import WorkedStep
from wordheft.scoring.typeset import WORKING_DIGITS, as_html
from wordheft.scoring.variants import MEANINGS
from wordheft.wording import readable


def _line(working: WorkedScore, step: WorkedStep) -> str:
    result = readable(working.value(step), WORKING_DIGITS)
    forms = [as_html(step.body, values, in_steps=True) for values in (None, working.quantities)]
    # A line such as “tf = count = 7 = 7” says the 7 once.
    shown = [form for form in forms if f'aria-label="{result.replace(",", "")}"' not in form]
    equals = "".join(f"<span>= {form}</span> " for form in dict.fromkeys(shown))
    return (
        f'<div class="wh-line"><i>{markup.text(step.name)}</i> {equals}<span>= <b>{result}</b></span></div>'
    )


def worked_html(working: WorkedScore) -> str:
    return "".join(_line(working, step) for step in working.lines)


def quantity_table(working: WorkedScore) -> str:
    rows = [
        (f"<i>{symbol(name)}</i>", readable(working.quantities[name], WORKING_DIGITS), markup.text(meaning))
        for name, meaning in MEANINGS.items()
        if name in working.quantities
    ]
    return markup.table("The numbers that went in", ("name", "value", "meaning"), rows, numeric=(1,))

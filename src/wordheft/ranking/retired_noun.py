"""Migrates stored settings that use the retired quantity `noun`, or its slider, to `shape`."""

import re
from typing import Any

from wordheft.scoring.parser import MAX_CHARACTERS
from wordheft.scoring.variants import SLIDERS, Slider
from wordheft.scoring.weighting import checked_position

MIGRATION_NOTE = (
    "These settings used the “noun phrases” slider or the quantity “noun”, which are retired. "
    "“Keyphrase shape” has taken their place, so the keywords may differ. "
    "Save them again, and this note will not come back."
)
# The browser's copy is stored as a link is.
_LAST_VERSION_WITH_NOUN = {"recipe": 2, "project": 1, "link": 3}
_NOUN, _SHAPE = Slider("noun_phrases", "noun phrases", 0, 3, 0.05, ""), SLIDERS["keyphrase_shape"]
# `shape` spreads terms further apart than `noun` did. These two keep the most of a document's top ten.
_SHAPE_PER_NOUN = 1 / 3
_IN_A_FORMULA = "sqrt(shape)"
# The controls that hold a slider's label or id, each with its page.
_SLIDER_CHOICES = (("compare", "slider"), ("tune", "down"), ("tune", "across"))


def migrate_noun(stored: Any, kind: str, version: int) -> bool:
    """Rewrites the tables of a recipe, a project or a link in place, and tells whether they used `noun`.

    The recipe inside a project or a link has a version of its own, and is migrated when it is read.
    """
    if version > _LAST_VERSION_WITH_NOUN[kind]:
        return False
    if kind == "recipe":
        return _migrate_weighting(stored.get("weighting"))
    project = stored["project"]
    return (
        _migrate_weighting(project.get("baseline"))
        | _migrate_report(project.get("report", {}))
        | _migrate_choices(stored["view"].get("choices", {}))
    )


def _migrate_weighting(table: Any) -> bool:
    # Whatever is of the wrong kind is left for the reader to refuse.
    if not isinstance(table, dict):
        return False
    if noun := checked_position(_NOUN, table.pop(_NOUN.id, 0)):
        shape = checked_position(_SHAPE, table.get(_SHAPE.id, 0)) + noun * _SHAPE_PER_NOUN
        table[_SHAPE.id] = min(_SHAPE.steps, key=lambda step: abs(step - shape))
    formula, uses = re.subn(r"\bnoun\b", _IN_A_FORMULA, str(table.get("formula")), flags=re.IGNORECASE)
    if uses:
        table["formula"] = formula if len(formula) <= MAX_CHARACTERS else "".join(formula.split())
    return bool(noun or uses)


def _migrate_report(report: Any) -> bool:
    sliders = report.get("sliders")
    if not isinstance(sliders, list) or _NOUN.id not in sliders:
        return False
    report["sliders"] = list(dict.fromkeys(_SHAPE.id if each == _NOUN.id else each for each in sliders))
    return True


def _migrate_choices(choices: Any) -> bool:
    is_used = False
    for page, control in _SLIDER_CHOICES:
        chosen = choices.get(page, {}).get(control)
        if chosen in (_NOUN.id, _NOUN.label):
            choices[page][control] = _SHAPE.id if chosen == _NOUN.id else _SHAPE.label
            is_used = True
    return is_used

"""The variants that set a group against others. A new measure is a new row."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any

from wordheft.errors import WordheftError
from wordheft.scoring.expression import Apply, Node, Number, WorkedStep, substitute
from wordheft.scoring.parser import parse
from wordheft.scoring.variants import LogSlider, Slider, Variant
from wordheft.scoring.weighting import checked_choice, checked_position
from wordheft.wording import suggestion

MEASURE_QUANTITIES = {
    "a": "the term's count in the group",
    "b": "its count in the others",
    "A": "the sum of all counts in the group",
    "B": "the sum of all counts in the others",
}
# Named parts, which worked arithmetic shows on lines of their own.
PARTS = {
    "Ea": "A * (a + b) / (A + B)",
    "Eb": "B * (a + b) / (A + B)",
    "p": "prior * (a + b)",
    "P": "prior * (A + B)",
}

# fmt: off
MEASURES = {row.id: row for row in (
    Variant("log-likelihood", "weight of evidence",
            "2 * sign(a / A - b / B) * (a * ln(a / Ea) + b * ln(b / Eb))",
            "how far its counts are from what an even spread would give, which favours common words",
            "Rayson and Garside 2000"),
    Variant("log-odds", "cautious odds",
            "(ln((a + p) / (A + P - a - p)) - ln((b + p) / (B + P - b - p)))"
            " / sqrt(1 / (a + p) + 1 / (b + p))",
            "how much better its odds are in the group, held back where it is rare",
            "Monroe, Colaresi and Quinn 2008", ("prior",)),
    Variant("log-ratio", "times as frequent", "log2((max(a, 0.5) / A) / (max(b, 0.5) / B))",
            "how many doublings more frequent it is in the group, which favours rare words", "Hardie 2014"),
    Variant("simple-maths", "rare or common",
            "log2((a * 10 ^ 6 / A + k) / (b * 10 ^ 6 / B + k))",
            "how many doublings more frequent it is, after k is added to both rates per million",
            "Kilgarriff 2009", ("k",)),
)}

MEASURE_SLIDERS = {slider.id: slider for slider in (
    LogSlider("prior", "prior", 0.01, 2, 0.01, "how much rare words are held back"),
    LogSlider("k", "k", 1, 10_000, 0.1, "from rare words to common ones"),
    Slider("long_documents", "long documents", 0, 1, 0.05, "how much length counts"),
    Slider("repeats", "repeats", 0, 1, 0.02, "how much repeats count"),
    Slider("least_documents", "least documents", 1, 20, 1, "documents a word needs"),
)}
# fmt: on


@dataclass(frozen=True)
class Measure:
    """A measure and the positions of its sliders: for groups what a weighting is for documents."""

    name: str = "log-likelihood"
    prior: float = 0.1
    k: float = 100.0
    repeats: float = 1.0
    least_documents: int = 2
    long_documents: float = 0.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", checked_choice("measure", self.name, MEASURES))
        for name, slider in MEASURE_SLIDERS.items():
            object.__setattr__(self, name, checked_position(slider, getattr(self, name)))

    @property
    def variant(self) -> Variant:
        return MEASURES[self.name]

    def changed(self, **changes: Any) -> Measure:
        for name in changes.keys() - {field.name for field in fields(self)}:
            raise WordheftError(f"A measure has no setting “{name}”; {suggestion(name, MEASURE_SLIDERS)}")
        return replace(self, **changes)

    def sliders(self) -> list[Slider]:
        shared = ("long_documents", "repeats", "least_documents")
        return [MEASURE_SLIDERS[name] for name in (*self.variant.parameters, *shared)]

    def position(self, slider: Slider) -> float:
        return getattr(self, slider.id)

    def moved(self, slider: Slider, position: float) -> Measure:
        return self.changed(**{slider.id: position})

    @property
    def in_effect(self) -> Measure:
        """Without the positions of sliders that belong to other measures."""
        return Measure(self.name).changed(**{slider.id: self.position(slider) for slider in self.sliders()})

    @property
    def title(self) -> str:
        moved = [each for each in self.sliders() if self.position(each) != Measure().position(each)]
        return ", ".join([self.name, *(f"{slider.label} {self.position(slider):g}" for slider in moved)])


@lru_cache(maxsize=256)
def measure_tree(measure: Measure) -> Node:
    """The one tree that scores, is typeset and is worked through."""
    known: dict[str, Node] = {name: Number(getattr(measure, name)) for name in measure.variant.parameters}

    def filled(expression: str) -> Node:
        return substitute(_parsed(expression), known)

    known |= {name: WorkedStep(name, filled(expression)) for name, expression in PARTS.items()}
    return filled(measure.variant.expression)


@lru_cache(maxsize=16)
def _parsed(expression: str) -> Node:
    return _with_zero_winning(parse(expression, (*PARTS, *MEASURE_SLIDERS)))


def _with_zero_winning(node: Node) -> Node:
    if not isinstance(node, Apply):
        return node
    operands = tuple(map(_with_zero_winning, node.operands))
    weighs_a_logarithm = node.operation == "*" and getattr(operands[1], "operation", None) == "ln"
    return Apply("times" if weighs_a_logarithm else node.operation, operands)

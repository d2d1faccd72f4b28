"""A weighting: the chosen variants and the positions of the sliders."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from numbers import Real
from typing import Any

from wordheft.counts.quantities import QUANTITIES
from wordheft.errors import WordheftError
from wordheft.scoring.expression import Node, names_in
from wordheft.scoring.parser import parse
from wordheft.scoring.variants import (
    IDF,
    LOG_BASES,
    NORMS,
    SLIDERS,
    TF,
    WEIGHT_SLIDERS,
    Slider,
    letter_slider,
)
from wordheft.wording import suggestion

FORMULA_NAMES = (*QUANTITIES, "tf", "idf", "peak", *WEIGHT_SLIDERS)


@lru_cache(maxsize=64)
def parse_formula(formula: str) -> Node:
    return parse(formula, FORMULA_NAMES)


@dataclass(frozen=True)
class Weighting:
    tf: str = "max"
    idf: str = "log"
    base: str = "e"
    norm: str = "none"
    tf_weight: float = 1.0
    idf_weight: float = 1.0
    rarity_boost: float = 0.0
    df_threshold: int = 1
    K: float = 0.5
    k1: float = 1.2
    b: float = 0.75
    slope: float = 0.25
    early_words: float = 0.0
    longer_phrases: float = 0.0
    whole_phrases: float = 0.0
    clustered_words: float = 0.0
    formula: str | None = None
    letters: tuple[tuple[str, float], ...] = ()
    opening: float = 0.0
    keyphrase_shape: float = 0.0
    full_names: float = 0.0
    # If so, `opening` is only the value that was last taken: `early_subjects.settled` sets it for a corpus.
    measures_opening: bool = False

    def __post_init__(self) -> None:
        tidy: dict[str, Any] = {
            name: checked_choice(name, getattr(self, name), known)
            for name, known in (("tf", TF), ("idf", IDF), ("norm", NORMS), ("base", LOG_BASES))
        }
        tidy |= {name: checked_position(slider, getattr(self, name)) for name, slider in SLIDERS.items()}
        if self.formula is not None and not isinstance(self.formula, str):
            raise WordheftError("A formula must be text, such as “count * log(N / df)”.")
        tidy["formula"] = self.formula if self.formula and self.formula.strip() else None
        tidy["letters"] = _letters(tidy["formula"], self.letters)
        for name, value in tidy.items():
            object.__setattr__(self, name, value)

    def __repr__(self) -> str:
        changes = self.changes_from(Weighting()) | (
            {"measures_opening": True} if self.measures_opening else {}
        )
        return f"Weighting({', '.join(f'{name}={value!r}' for name, value in changes.items())})"

    def changed(self, **changes: Any) -> Weighting:
        for name in changes.keys() - SETTINGS:
            raise WordheftError(f"A weighting has no setting “{name}”; {suggestion(name, SETTINGS)}")
        if "formula" in changes and "letters" not in changes:
            # Letters that the new formula shares with the old one keep their positions.
            letters = dict(replace(self, formula=changes["formula"], letters=()).letters)
            changes["letters"] = {letter: dict(self.letters).get(letter, 1.0) for letter in letters}
        return replace(self, **changes, measures_opening=self.measures_opening and "opening" not in changes)

    def fixed(self) -> Weighting:
        """With the opening that it has, whatever the corpus."""
        return self.changed(opening=self.opening) if self.measures_opening else self

    def changes_from(self, other: Weighting) -> dict[str, Any]:
        return {name: getattr(self, name) for name in SETTINGS if getattr(self, name) != getattr(other, name)}

    def sliders(self) -> list[Slider]:
        """The sliders that have a say in this weighting, apart from those beyond tf-idf."""
        used = names_in(parse_formula(self.formula)) if self.formula else {"tf", *WEIGHT_SLIDERS}
        names = [name for name in WEIGHT_SLIDERS if name in used] + ["df_threshold"]
        names += TF[self.tf].parameters if used & {"tf", "peak"} else ()
        names += NORMS[self.norm].parameters
        return [letter_slider(letter) for letter, _ in self.letters] + [SLIDERS[name] for name in names]

    def position(self, slider: Slider) -> float:
        return getattr(self, slider.id) if slider.id in SLIDERS else dict(self.letters)[slider.label]

    def moved(self, slider: Slider, position: float) -> Weighting:
        if slider.id in SLIDERS:
            return self.changed(**{slider.id: position})
        return self.changed(letters=dict(self.letters) | {slider.label: position})


SETTINGS = tuple(field.name for field in fields(Weighting) if field.name != "measures_opening")


def checked_choice(name: str, value: object, known: Collection[str]) -> str:
    typed = f"{value:g}" if isinstance(value, float) else str(value).strip().lower().replace("_", "-")
    if typed not in known:
        raise WordheftError(f"There is no {name} “{value}”; {suggestion(typed, known)}")
    return typed


def checked_position(slider: Slider, value: Any) -> float:
    whole = slider.step == 1
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not is_number or not slider.low <= value <= slider.high or (whole and value % 1):
        kind = "a whole number" if whole else "a number"
        raise WordheftError(
            f"Set {slider.label} to {kind} from {slider.low} to {slider.high}, not {value!r}."
        )
    return int(value) if whole else float(value)


def _letters(formula: str | None, given: Any) -> tuple[tuple[str, float], ...]:
    if not isinstance(given, Mapping | tuple):
        raise WordheftError("Give the letters of a formula as a table of values, such as a = 1.5.")
    positions = dict(given)
    free = sorted(names_in(parse_formula(formula)).difference(FORMULA_NAMES)) if formula else []
    for letter in positions.keys() - free:
        raise WordheftError(f"The formula has no letter “{letter}”; use it there, or leave its value out.")
    return tuple(
        (letter, checked_position(letter_slider(letter), positions.get(letter, 1.0))) for letter in free
    )

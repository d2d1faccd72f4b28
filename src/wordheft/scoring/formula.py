"""A weighting's settings put into the formulas: the trees that score, typeset and explain."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, lru_cache

from wordheft.scoring.expression import ONE, Apply, Name, Node, Number, WorkedStep, simplify, substitute
from wordheft.scoring.parser import parse
from wordheft.scoring.variants import (
    BEYOND,
    IDF,
    LOG_BASES,
    NORM_QUANTITIES,
    NORMS,
    SCORE,
    SLIDERS,
    TF,
    Slider,
    letter_slider,
)
from wordheft.scoring.weighting import FORMULA_NAMES, Weighting, parse_formula


@dataclass(frozen=True)
class Formula:
    tf: Node
    idf: Node
    weighted_tf: Node
    weighted_idf: Node
    before_norm: Node
    divisor: Node

    @property
    def score(self) -> Node:
        return self.before_norm if self.divisor == ONE else Apply("/", (self.before_norm, self.divisor))


@cache
def _built_in(expression: str) -> Node:
    return parse(expression, (*FORMULA_NAMES, *SLIDERS, *NORM_QUANTITIES))


@lru_cache(maxsize=256)
def formula_of(weighting: Weighting, free: tuple[Slider, ...] = ()) -> Formula:
    """The `free` sliders stay names, by their ids, so that many positions can be evaluated at once."""
    log = LOG_BASES[weighting.base]
    parts: dict[str, Node] = {name: Number(float(getattr(weighting, name))) for name in SLIDERS}
    parts |= {slider.id: Name(slider.id) for slider in free}

    def filled(expression: str, **more: Node) -> Node:
        return simplify(substitute(_built_in(expression), parts | more, log))

    tf, idf = filled(TF[weighting.tf].expression), filled(IDF[weighting.idf].expression)
    parts |= {"tf": WorkedStep("tf", tf), "idf": WorkedStep("idf", idf)}
    highest_tf = filled(TF[weighting.tf].expression, count=Name("max_count"))
    parts["peak"] = simplify(WorkedStep("peak", filled("tf ^ tf_weight", tf=highest_tf)))

    if weighting.formula:
        # A typed letter is the user's own, even where a variant has a parameter of that name.
        letters = {
            letter: parts.get(letter_slider(letter).id, Number(value, letter))
            for letter, value in weighting.letters
        }
        score = substitute(parse_formula(weighting.formula), parts | letters, log)
    else:
        score = filled(SCORE)
    for slider in BEYOND:
        if slider.factor and weighting.position(slider):
            score = Apply("*", (score, WorkedStep(slider.label, filled(slider.factor, x=parts[slider.id]))))
    divisor = simplify(WorkedStep("norm", filled(NORMS[weighting.norm].expression)))
    return Formula(tf, idf, filled("tf ^ tf_weight"), filled("idf ^ idf_weight"), score, divisor)

"""A weighting as an engine's similarity, in its script language Painless, or the nearest one that can be."""

from __future__ import annotations

import math
from contextlib import suppress
from functools import reduce
from typing import Any

import numpy as np

from wordheft.counts.quantities import QUANTITIES
from wordheft.errors import WordheftError
from wordheft.scoring.expression import (
    ONE,
    ZERO,
    Apply,
    Name,
    Node,
    Number,
    WorkedStep,
    evaluate,
    factors,
    names_in,
    simplify,
    substitute,
    walk,
)
from wordheft.scoring.formula import formula_of
from wordheft.scoring.presets import preset
from wordheft.scoring.scores import finite
from wordheft.scoring.typeset import as_text
from wordheft.scoring.variants import BEYOND, NORM_QUANTITIES, NORMS, SLIDERS, TF, WEIGHT_SLIDERS
from wordheft.scoring.weighting import SETTINGS, Weighting, parse_formula
from wordheft.wording import listed

_NEUTRAL = Weighting()
# The settings that a tree is built from. Any other acts on the quantities, which an engine keeps itself.
_IN_THE_TREE = {
    *("tf", "idf", "base", "norm", "formula", "letters", *WEIGHT_SLIDERS),
    *(slider.id for slider in BEYOND),
    *(name for row in (*TF.values(), *NORMS.values()) for name in row.parameters),
}
# What grows from one document to the next roughly as each of these does.
_STAND_INS = {
    "max_count": "sqrt(length)",
    "mean_count": "length ^ 0.1",
    "max_df": "N",
    "L1": "length",
    "L2": "sqrt(length)",
    "mean_L2": "sqrt(avg_length)",
}
# The values on which a score's shape is tried. They take in those that the engines try on a new index.
_TRIALS = {
    "count": [*range(1, 11), 30, 1000],
    "length": [*range(1, 11), 20, 100, 10_000],
    "df": [1, 100, 600, 1100],
    "n_docs": [1100],
    "avg_length": [3000 / 1100, 200],
}
# All that a scripted similarity can see. The casts keep Painless from dividing whole numbers.
VARIABLES = {
    "count": "(double) doc.freq",
    "length": "(double) doc.length",
    "df": "(double) term.docFreq",
    "n_docs": "(double) field.docCount",
    "avg_length": "(double) field.sumTotalTermFreq / field.docCount",
}
_KNOWN_NAMES = {name: name for name in VARIABLES}
OPERATIONS = {
    **{sign: f"({{}} {sign} {{}})" for sign in "+-*/"},
    "negate": "(-{})",
    "^": "Math.pow({}, {})",
    "sign": "Math.signum({})",
    "ln": "Math.log({})",
    "log2": "(Math.log({}) / Math.log(2.0))",
    **{name: f"Math.{name}({{}})" for name in ("log10", "sqrt", "exp", "abs")},
    **{name: f"Math.{name}({{}}, {{}})" for name in ("min", "max")},
}


def obstacles(weighting: Weighting) -> list[str]:
    """Each completes “An engine cannot express this weighting, because …”."""
    tree = formula_of(weighting).score
    reasons = [
        f"it has no {SLIDERS[name].label if name in SLIDERS else name.replace('_', ' ')}"
        for name in _outside_the_tree(weighting)
    ]
    meanings = {name: row.meaning for name, row in QUANTITIES.items()} | NORM_QUANTITIES
    names = [f"{name} ({meanings[name]})" for name in sorted(_unseen_names(tree))]
    unseen = [f"it does not see {listed(names, 'or')}"] if names else []
    unseen += (f"its scripts lack {operation}" for operation in sorted(_unknown_operations(tree)))
    return reasons + (unseen or _faults_of_shape(tree))


def _outside_the_tree(weighting: Weighting) -> list[str]:
    return [
        name for name in SETTINGS if name not in _IN_THE_TREE and name in weighting.changes_from(_NEUTRAL)
    ]


def _unseen_names(tree: Node) -> frozenset[str]:
    return names_in(tree).difference(VARIABLES)


def _unknown_operations(tree: Node) -> set[str]:
    return {node.operation for node in walk(tree) if isinstance(node, Apply)}.difference(OPERATIONS)


def _trial_scores(tree: Node) -> np.ndarray:
    grids = np.meshgrid(*_TRIALS.values(), indexing="ij")
    return finite(evaluate(tree, dict(zip(_TRIALS, grids, strict=True))), grids[0].shape)


def _faults_of_shape(tree: Node) -> list[str]:
    """Lucene skips documents by a bound on their scores, and refuses a similarity that could break it."""
    scores = _trial_scores(tree)
    noise = 1e-9 * np.abs(scores)
    with np.errstate(over="ignore"):
        faults = {
            "below 0": scores < 0,
            "that fall as the count rises": np.diff(scores, axis=0) < -noise[1:],
            "that rise with the document's length": np.diff(scores, axis=1) > noise[:, 1:],
        }
    return [f"it refuses scores {fault}" for fault, where in faults.items() if where.any()]


def nearest_expressible(weighting: Weighting) -> Weighting:
    """Sliders that an engine lacks go back to neutral, and stand-ins take the place of what it cannot see."""
    unseen_factors = [
        slider.id
        for slider in BEYOND
        if _unseen_names(formula_of(preset("bm25", **{slider.id: 1})).score).difference(_STAND_INS)
    ]
    neutral = {name: getattr(_NEUTRAL, name) for name in (*_outside_the_tree(weighting), *unseen_factors)}
    plainer = weighting.changed(**neutral)
    if not obstacles(plainer):
        return plainer
    tree = _without_steps(formula_of(plainer).score)
    tree = simplify(substitute(tree, {name: _stand_in(name) for name in _unseen_names(tree)}))
    for candidate in (tree, Apply("max", (ZERO, tree))):
        # Written out, a formula may pass the limit on its length.
        with suppress(WordheftError):
            typed = Weighting(formula=as_text(candidate).replace("−", "-").replace("×", "*"))
            if not obstacles(typed) and np.ptp(_trial_scores(candidate)):
                return typed
    return preset("bm25")


def _stand_in(name: str) -> Node:
    if name in _STAND_INS:
        return parse_formula(_STAND_INS[name])
    plain = QUANTITIES[name].plain
    return ONE if plain is None else Number(float(plain))


def _without_steps(node: Node) -> Node:
    """With named parts spelt out, and each typed letter as its number."""
    match node:
        case WorkedStep(_, body):
            return _without_steps(body)
        case Apply(operation, operands):
            return Apply(operation, tuple([_without_steps(operand) for operand in operands]))
        case Number(value):
            return Number(value)
    return node


def similarity(weighting: Weighting) -> dict[str, Any]:
    """For a weighting without obstacles."""
    tree = formula_of(weighting).score
    if tree == formula_of(preset("bm25", k1=weighting.k1, b=weighting.b)).score:
        return {"type": "BM25", "k1": weighting.k1, "b": weighting.b}
    # What is the same for every document is worked out once for each term of a query.
    varying = [factor for factor in factors(tree) if names_in(factor) & {"count", "length"}]
    steady = [factor for factor in factors(tree) if factor not in varying]
    return {
        "type": "scripted",
        "weight_script": {"source": _script(steady, "return query.boost * {};")},
        "script": {
            "source": _script(
                varying, "double score = weight * {}; return Double.isFinite(score) ? score : 0.0;"
            )
        },
    }


def _script(multiplied: list[Node], statements: str) -> str:
    product = reduce(lambda left, right: Apply("*", (left, right)), multiplied) if multiplied else ONE
    return declarations(names_in(product)) + statements.format(expression(product))


def expression(node: Node) -> str:
    match node:
        case WorkedStep(_, body):
            return expression(body)
        case Name(name):
            return _KNOWN_NAMES[name]
        case Number(value):
            return _number(value)
    return OPERATIONS[node.operation].format(*map(expression, node.operands))


def _number(value: float) -> str:
    if not math.isfinite(value):
        return (
            "Double.NaN"
            if math.isnan(value)
            else f"Double.{'POSITIVE' if value > 0 else 'NEGATIVE'}_INFINITY"
        )
    return f"({value!r})" if math.copysign(1, value) < 0 else repr(value)


def declarations(names: frozenset[str]) -> str:
    return "".join(f"double {name} = {source}; " for name, source in VARIABLES.items() if name in names)

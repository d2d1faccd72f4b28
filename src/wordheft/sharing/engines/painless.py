"""A formula's tree as Painless, the engines' script language.

Only numbers and the words of these tables are ever written, so nothing that a user typed becomes script.
"""

from __future__ import annotations

import math

from wordheft.weighting.expression import Name, Node, Number, Step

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


def expression(node: Node) -> str:
    match node:
        case Step(_, body):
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

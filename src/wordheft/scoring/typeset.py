"""A tree written out for people, as plain text or as HTML, with names or with the numbers put in."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from wordheft.counts.quantities import symbol
from wordheft.scoring.expression import FUNCTIONS, Apply, Node, Number, Values, WorkedStep, evaluate
from wordheft.wording import readable

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_SIGNS = {"+": "+", "-": "−", "*": "×", "times": "×", "/": "/"}
WORKING_DIGITS = 6
# Enough to repeat any typed number, and too few to show the noise in 1 − 0.35.
_CONSTANT_DIGITS = 15
# The writing, and how tightly it holds together.
_Written = tuple[str, int]


@dataclass(frozen=True)
class _Style:
    name: Callable[[str], str]
    function: Callable[[str], str]
    brackets: Callable[[str], str]
    power: Callable[[str, str], str]
    # None where a fraction is written on one line.
    fraction: Callable[[str, str], str] | None


def _html_brackets(inner: str) -> str:
    return f'<span class="tall">{inner}</span>' if 'class="frac"' in inner else f"({inner})"


_PLAIN = _Style(str, str, "({})".format, "{}^{}".format, None)
_HTML = _Style(
    name=lambda name: f"<i>{escape(name)}</i>",
    function=lambda name: f"log<sub>{name[3:]}</sub>" if name.startswith("log") else name,
    brackets=_html_brackets,
    power='<span class="power"><span>{}</span><sup>{}</sup></span>'.format,
    fraction='<span class="frac"><span>{}</span><span>{}</span></span>'.format,
)


def as_text(node: Node, values: Values | None = None, *, in_steps: bool = False) -> str:
    """With `in_steps`, named parts such as tf stand for themselves and are not spelt out."""
    return _Writer(_PLAIN, values, in_steps).write(node)[0]


def as_html(node: Node, values: Values | None = None, *, in_steps: bool = False) -> str:
    spoken = escape(as_text(node, values, in_steps=in_steps))
    drawn = _Writer(_HTML, values, in_steps).write(node)[0]
    return f'<span class="math" role="math" aria-label="{spoken}">{drawn}</span>'


@dataclass(frozen=True)
class _Writer:
    style: _Style
    values: Values | None
    in_steps: bool

    def write(self, node: Node) -> _Written:
        if isinstance(node, Apply):
            # One frame for each level: the longest formula is 250 levels deep.
            return self.operation(node.operation, *map(self.write, node.operands))
        if isinstance(node, WorkedStep) and not self.in_steps and node.name != "peak":
            return self.write(node.body)
        name = node.symbol if isinstance(node, Number) else node.name
        if name and self.values is None:
            return self.style.name(symbol(name)), _ATOM
        value = float(evaluate(node, self.values or {}))
        # Without thousands separators, which would read as the commas of min and max.
        written = readable(value, WORKING_DIGITS if name else _CONSTANT_DIGITS).replace(",", "")
        return written, _SUM if value < 0 else _ATOM

    def held(self, written: _Written, tightness: int) -> str:
        text, own = written
        return text if own >= tightness else self.style.brackets(text)

    def operation(self, operation: str, *operands: _Written) -> _Written:
        left, right = operands[0], operands[-1]
        if operation in FUNCTIONS:
            inner = ", ".join(text for text, _ in operands)
            return self.style.function(operation) + self.style.brackets(inner), _ATOM
        if operation == "negate":
            return f"−{self.held(left, _PRODUCT)}", _SUM
        if operation == "^":
            exponent = right[0] if self.style.fraction else self.held(right, _ATOM)
            return self.style.power(self.held(left, _ATOM), exponent), _POWER
        if operation == "/" and self.style.fraction:
            return self.style.fraction(left[0], right[0]), _POWER
        own = _SUM if operation in "+-" else _PRODUCT
        second = self.held(right, _PRODUCT if operation in ("*", "times") else own + 1)
        return f"{self.held(left, own)} {_SIGNS[operation]} {second}", own

"""Text becomes a tree. Nothing that is typed is ever executed."""

from __future__ import annotations

import math
import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple, NoReturn

from wordheft.errors import WordheftError
from wordheft.scoring.expression import FUNCTIONS, Apply, Name, Node, Number

MAX_CHARACTERS = 500
MAX_DEPTH = 30
FUNCTION_NAMES = ("log", *FUNCTIONS)

_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)|(?P<name>[^\W\d]\w*)|(?P<sign>\*\*|\S)"
)
# Signs as they arrive when a formula is pasted from a page, ours included.
_SAME_SIGN = {"**": "^", "×": "*", "·": "*", "⋅": "*", "÷": "/", "−": "-", "–": "-"}


class FormulaError(WordheftError):
    """A mistake, with the stretch of the formula where it stands."""

    def __init__(self, problem: str, formula: str, start: int, end: int) -> None:
        super().__init__(f"At character {start + 1} of the formula, {problem}")
        self.formula, self.start, self.end = formula, start, end


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def parse(formula: str, names: Collection[str]) -> Node:
    """Besides `names`, any single letter is a name; `N` is `n_docs` and `e` is Euler's number."""
    if len(formula) > MAX_CHARACTERS:
        problem = f"it passes the limit of {MAX_CHARACTERS} characters; shorten it."
        raise FormulaError(problem, formula[: MAX_CHARACTERS + 1], MAX_CHARACTERS, MAX_CHARACTERS + 1)
    return _Parser(formula, names).whole()


class _Parser:
    def __init__(self, formula: str, names: Collection[str]) -> None:
        self.formula, self.names = formula, names
        self.tokens = [
            _Token(str(found.lastgroup), _SAME_SIGN.get(found[0], found[0]), *found.span())
            for found in _TOKEN.finditer(formula)
        ]
        self.tokens.append(_Token("end", "", len(formula), len(formula) + 1))
        self.at = 0

    @property
    def next(self) -> _Token:
        return self.tokens[self.at]

    def take(self) -> _Token:
        self.at += 1
        return self.tokens[self.at - 1]

    def fail(self, token: _Token, problem: str) -> NoReturn:
        raise FormulaError(problem, self.formula, token.start, token.end)

    def whole(self) -> Node:
        if self.next.text.lower() == "score" and self.tokens[1].text == "=":
            self.at = 2
        tree = self.sum(0)
        if self.next.kind != "end":
            self.fail_on_stray(self.next)
        return tree

    def sum(self, depth: int) -> Node:
        tree = self.product(depth)
        while self.next.text in ("+", "-"):
            tree = Apply(self.take().text, (tree, self.product(depth)))
        return tree

    def product(self, depth: int) -> Node:
        tree = self.power(depth)
        while self.next.text in ("*", "/"):
            tree = Apply(self.take().text, (tree, self.power(depth)))
        return tree

    def power(self, depth: int) -> Node:
        if depth > MAX_DEPTH:
            self.fail(self.next, f"it passes the limit of {MAX_DEPTH} levels; use fewer brackets.")
        if self.next.text in ("+", "-"):
            negative = self.take().text == "-"
            operand = self.power(depth + 1)
            return Apply("negate", (operand,)) if negative else operand
        base = self.atom(depth)
        return Apply(self.take().text, (base, self.power(depth + 1))) if self.next.text == "^" else base

    def atom(self, depth: int) -> Node:
        token = self.take()
        if token.kind == "number":
            if not math.isfinite(float(token.text)):
                self.fail(token, "the number is too large to compute with; use a smaller one.")
            return Number(float(token.text))
        if token.kind == "name":
            return self.call(token, depth) if token.text.lower() in FUNCTION_NAMES else self.name(token)
        if token.text == "(":
            inner = self.sum(depth + 1)
            self.close(token)
            return inner
        if token.kind == "end" or token.text in "*/^),":
            self.fail(token, "a number or a name is missing; put one in, such as count.")
        self.fail_on_stray(token)

    def call(self, token: _Token, depth: int) -> Node:
        function = token.text.lower()
        takes_several = function in ("min", "max")
        example = f"{function}(count, 5)" if takes_several else f"{function}(count)"
        if self.next.text != "(":
            self.fail(token, f"{function} needs brackets, as in {example}.")
        opening = self.take()
        operands = [self.sum(depth + 1)]
        while self.next.text == ",":
            self.take()
            operands.append(self.sum(depth + 1))
        self.close(opening)
        if takes_several != (len(operands) > 1):
            wanted = "two or more values" if takes_several else "one value"
            self.fail(token, f"{function} takes {wanted}, as in {example}.")
        tree = Apply(function, tuple(operands[:2]))
        for operand in operands[2:]:
            tree = Apply(function, (tree, operand))
        return tree

    def name(self, token: _Token) -> Node:
        typed = token.text
        if typed in ("e", "N"):
            return Number(math.e, "e") if typed == "e" else Name("n_docs")
        if typed in self.names or (len(typed) == 1 and typed.isalpha()):
            return Name(typed)
        if typed.lower() in self.names:
            return Name(typed.lower())
        near = get_close_matches(typed.lower(), [*self.names, *FUNCTION_NAMES], n=1)
        way_out = f"did you mean “{near[0]}”?" if near else f"the names are {', '.join(self.names)}."
        self.fail(token, f"“{typed}” is not a known name; {way_out}")

    def close(self, opening: _Token) -> None:
        if self.next.kind == "end":
            self.fail(opening, "this bracket is never closed; add a “)”.")
        if self.next.text != ")":
            self.fail_on_stray(self.next)
        self.take()

    def fail_on_stray(self, token: _Token) -> NoReturn:
        if token.kind in ("number", "name") or token.text == "(":
            self.fail(token, f"a sign is missing before “{token.text}”; to multiply, write *.")
        if token.text == ")":
            self.fail(token, "this bracket was never opened; remove it or add a “(”.")
        if token.text == ",":
            self.fail(token, "a comma stands outside min or max; write decimals with a point, as in 1.5.")
        self.fail(token, f"“{token.text}” has no meaning here; use + - * / ^ and round brackets.")

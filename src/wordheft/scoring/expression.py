"""The tree of a formula, and the one evaluator that turns it into numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

OPERATORS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "negate": np.negative,
    # A product that is 0 whenever its first factor is, which makes 0 ln 0 come out as 0.
    "times": lambda first, second: np.where(first == 0, 0.0, first * second),
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "ln": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "abs": np.abs,
    "sign": np.sign,
    "min": np.minimum,
    "max": np.maximum,
}
_OPERATIONS = OPERATORS | FUNCTIONS


@dataclass(frozen=True)
class Number:
    value: float
    symbol: str | None = None


@dataclass(frozen=True)
class Name:
    name: str


@dataclass(frozen=True)
class Apply:
    operation: str
    operands: tuple[Node, ...]


@dataclass(frozen=True)
class WorkedStep:
    """A named part, such as tf, that worked arithmetic shows on a line of its own."""

    name: str
    body: Node


Node = Number | Name | Apply | WorkedStep
ZERO, ONE = Number(0.0), Number(1.0)


class Values(Protocol):
    def __getitem__(self, name: str, /) -> Any: ...


def evaluate(node: Node, values: Values) -> Any:
    """The value of a tree, as a number or an array. Infinity and NaN are left for the caller."""
    with np.errstate(all="ignore"):
        return _evaluate(node, values)


def _evaluate(node: Node, values: Values) -> Any:
    match node:
        case Apply(operation, operands):
            return _OPERATIONS[operation](*[_evaluate(operand, values) for operand in operands])
        case Name(name):
            return np.asarray(values[name], dtype=np.float64)
        case WorkedStep(_, body):
            return _evaluate(body, values)
    return np.float64(node.value)


def walk(node: Node) -> Iterator[Node]:
    """Every part of a tree, each after the parts that it is made of."""
    if isinstance(node, WorkedStep):
        yield from walk(node.body)
    elif isinstance(node, Apply):
        for operand in node.operands:
            yield from walk(operand)
    yield node


def factors(node: Node) -> Iterator[Node]:
    """The parts that a tree multiplies at its top, or else the tree itself."""
    if isinstance(node, Apply) and node.operation == "*":
        for operand in node.operands:
            yield from factors(operand)
    else:
        yield node


def names_in(node: Node) -> frozenset[str]:
    return frozenset(part.name for part in walk(node) if isinstance(part, Name))


def substitute(node: Node, parts: Mapping[str, Node], log: str = "log") -> Node:
    """Put trees in place of names, and a logarithm of a definite base in place of `log`."""
    match node:
        case Name(name):
            return parts.get(name, node)
        case Apply(operation, operands):
            filled = tuple([substitute(operand, parts, log) for operand in operands])
            return Apply(log if operation == "log" else operation, filled)
    return node


def simplify(node: Node) -> Node:
    """Leave out whatever is at its neutral value. Only for trees whose values are known to be finite."""
    if isinstance(node, WorkedStep):
        body = simplify(node.body)
        return body if body == ONE else WorkedStep(node.name, body)
    if not isinstance(node, Apply):
        return node
    operands = tuple(simplify(operand) for operand in node.operands)
    operation, left, right = node.operation, operands[0], operands[-1]
    if all(isinstance(operand, Number) for operand in operands):
        return Number(float(evaluate(Apply(operation, operands), {})))
    if (operation in "*/^" and right == ONE) or (operation in "+-" and right == ZERO):
        return left
    if (operation == "*" and left == ONE) or (operation == "+" and left == ZERO):
        return right
    if (operation == "*" and ZERO in operands) or (operation == "/" and left == ZERO):
        return ZERO
    if (operation == "^" and (right == ZERO or left == ONE)) or (operation == "/" and left == right):
        return ONE
    return Apply(operation, operands)

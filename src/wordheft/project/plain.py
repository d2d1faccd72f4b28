"""Settings as the plain values of JSON, and back, by their declared types.

A type may be str, int, float, bool, None or Any; a tuple, a dict by strings or a union of types; or a
dataclass or named tuple whose fields have such types.
"""

from __future__ import annotations

import json
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from wordheft.ranking.recipe import Recipe, recipe_from_tables, recipe_tables

# What reading a stored value may raise if it is not as a release wrote it.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError)
_declared = cache(get_type_hints)


def to_plain(value: Any) -> Any:
    """Every field, defaults too, so that what is stored does not hang on a later release's defaults."""
    if isinstance(value, Recipe):
        return recipe_tables(value)
    if is_dataclass(value):
        return {field.name: to_plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, dict):
        return {name: to_plain(item) for name, item in value.items()}
    return list(map(to_plain, value)) if isinstance(value, tuple | list) else value


def from_plain(kind: Any, value: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Any:
        return value
    if kind is Recipe:
        return recipe_from_tables(value)
    if is_dataclass(kind):
        return kind(**fields_from_plain(kind, value))  # type: ignore[operator]
    if origin is UnionType:
        return _of_first_that_fits(parts, value)
    if origin is dict:
        return {name: from_plain(parts[1], item) for name, item in value.items()}
    if origin is tuple:
        items = _checked(list, value)
        kinds = parts[:1] * len(items) if parts[-1] is ... else parts
        return tuple(from_plain(*pair) for pair in zip(kinds, items, strict=True))
    if issubclass(kind, tuple):
        return kind(*from_plain(tuple[*_declared(kind).values()], value))  # type: ignore[misc]
    return value if kind is float and type(value) is int else _checked(kind, value)


def fields_from_plain(kind: Any, table: Any) -> dict[str, Any]:
    return {name: from_plain(_declared(kind)[name], value) for name, value in table.items()}


def _of_first_that_fits(kinds: tuple[Any, ...], value: Any) -> Any:
    if value is None and NoneType in kinds:
        return None
    *others, last = (kind for kind in kinds if kind is not NoneType)
    for kind in others:
        try:
            return from_plain(kind, value)
        except TypeError:
            continue
    return from_plain(last, value)


def _checked(kind: type, value: Any) -> Any:
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}")
    return value


def write_json(plain: Any) -> bytes:
    # A browser can send half of an emoji, which UTF-8 cannot hold.
    return json.dumps(plain, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def read_json(data: bytes) -> Any:
    """Refuses what JSON can spell but no page can show: NaN, infinity and half a surrogate pair."""
    plain = json.loads(data)
    json.dumps(plain, ensure_ascii=False, allow_nan=False).encode()
    return plain

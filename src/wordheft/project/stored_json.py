"""Settings as JSON, and back by their declared types."""

from __future__ import annotations

import json
from dataclasses import is_dataclass
from typing import Any

import msgspec

# What reading a stored value may raise if it is not as a release wrote it. msgspec's errors are ValueErrors.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError)


def write_json(value: Any) -> bytes:
    """Every field, defaults too, so that what is stored does not hang on a later release's defaults."""
    builtins = msgspec.to_builtins(value, enc_hook=lambda numpy_scalar: numpy_scalar.item())
    # A browser can send half of an emoji, which UTF-8 cannot hold and msgspec's own encoder refuses.
    return json.dumps(builtins, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def read_json(data: bytes) -> Any:
    """Unlike `json`, msgspec refuses what no page can show: NaN, infinity and half a surrogate pair."""
    return msgspec.json.decode(data)


def converted(stored: Any, kind: Any) -> Any:
    value = msgspec.convert(stored, kind)
    _refuse_unknown_fields(stored, value)
    return value


def _refuse_unknown_fields(stored: Any, value: Any) -> None:
    """msgspec skips those of a dataclass, and the work would then open with a part of it missing."""
    if is_dataclass(value):
        for name, item in stored.items():
            if name not in vars(value):
                raise ValueError(f"unknown field {name}")
            _refuse_unknown_fields(item, getattr(value, name))
    elif isinstance(value, tuple):
        for pair in zip(stored, value, strict=False):
            _refuse_unknown_fields(*pair)

"""The choices that decide what counts as a term."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from wordheft.errors import WordheftError
from wordheft.files.decoding import decode
from wordheft.files.limits import UnreadableError
from wordheft.text.languages.catalogue import language_code
from wordheft.text.leave_out.kinds import HANDLES, checked_kinds
from wordheft.text.word_rules import Cutting

MAX_PHRASE_WORDS = 4
# No word has an @, so this stop word stands for leaving out handles.
_EVERY_HANDLE = "@*"


@dataclass(frozen=True)
class WordOptions:
    """A df limit below 1 is a share of the documents, and any other is a number of documents."""

    keep_case: bool = False
    stop_words: str = "auto"
    extra_stop_words: tuple[str, ...] = ()
    kept_words: tuple[str, ...] = ()
    language: str | None = None
    stem: bool = False
    phrases: int = 1
    keep_numbers: bool = False
    tokens: Literal["words", "sklearn"] = "words"
    min_df: float = 1
    max_df: float | None = None
    # With `stem` as well, stems serve the languages that have no dictionary.
    lemmas: bool = False
    # Groups of words and phrases that count as one, under the first of them.
    merges: tuple[tuple[str, ...], ...] = ()
    # Pairs of a term and the name to show it by.
    renames: tuple[tuple[str, ...], ...] = ()
    # Kinds of text that are not counted, such as "brackets".
    leave_out: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in ("keep_case", "stem", "lemmas", "keep_numbers"):
            if getattr(self, name) not in (True, False):
                raise WordheftError(f"{name} must be true or false, not {getattr(self, name)!r}.")
        if not isinstance(self.phrases, Integral) or not 1 <= int(self.phrases) <= MAX_PHRASE_WORDS:
            raise WordheftError(
                f"phrases must be a whole number of words from 1 to {MAX_PHRASE_WORDS}, not {self.phrases!r}."
            )
        if self.tokens not in ("words", "sklearn"):
            raise WordheftError(f"tokens must be “words” or “sklearn”, not {self.tokens!r}.")
        has_max = self.max_df is not None and not (isinstance(self.max_df, float) and self.max_df == 1)
        is_detected = self.language is None or str(self.language).strip().lower() == "auto"
        own_words = _entries("extra_stop_words", self.extra_stop_words)
        kinds = (*checked_kinds(self.leave_out), *[HANDLES] * (_EVERY_HANDLE in own_words))
        normal = {
            "stop_words": _list_name(self.stop_words),
            "extra_stop_words": tuple(entry for entry in own_words if entry != _EVERY_HANDLE),
            "kept_words": _entries("kept_words", self.kept_words),
            "leave_out": checked_kinds(kinds),
            "merges": _merges(self.merges),
            "renames": _renames(self.renames),
            "language": None if is_detected else language_code(str(self.language)),
            "phrases": int(self.phrases),
            "min_df": _df_limit("min_df", self.min_df) or 1,
            "max_df": _df_limit("max_df", self.max_df) if has_max else None,
        }
        for name, value in normal.items():
            object.__setattr__(self, name, value)

    @property
    def cutting(self) -> Cutting:
        return "sklearn-lowered" if self.tokens == "sklearn" and not self.keep_case else self.tokens

    def without_stop_words(self, entries: Iterable[str]) -> WordOptions:
        gone = set(entries)
        return replace(
            self, extra_stop_words=tuple(each for each in self.extra_stop_words if each not in gone)
        )

    def df_range(self, n_documents: int) -> tuple[float, float]:
        """The df limits as numbers of documents."""

        def in_documents(limit: float) -> float:
            # Rounded, so that 0.07 of 100 documents is 7 and not a hair more.
            return round(limit * n_documents, 9) if limit < 1 else limit

        return in_documents(self.min_df), math.inf if self.max_df is None else in_documents(self.max_df)


def _list_name(value: object) -> str:
    name = str(value).strip().lower()
    return name if name in ("auto", "none") else language_code(str(value))


def _entries(name: str, value: object) -> tuple[str, ...]:
    if isinstance(value, str):
        return parse_stop_list(value)
    entries: list[Any] = list(value) if isinstance(value, Iterable) else [value]
    if not all(isinstance(entry, str) for entry in entries):
        raise WordheftError(f"{name} must be a list of words, not {value!r}.")
    if isinstance(value, set | frozenset):
        entries.sort()
    return tuple(dict.fromkeys(filter(None, map(str.strip, entries))))


def _groups(value: object) -> list[tuple[str, ...]] | None:
    """Lists of words, from such lists or from a mapping of each one's first word to the rest."""
    if isinstance(value, Mapping):
        value = [
            [first, *(rest if isinstance(rest, list | tuple) else [rest])] for first, rest in value.items()
        ]
    if not isinstance(value, list | tuple) or not all(isinstance(group, list | tuple) for group in value):
        return None
    if not all(isinstance(text, str) and text.strip() for group in value for text in group):
        return None
    return [tuple(" ".join(text.split()) for text in group) for group in value]


def _merges(value: object) -> tuple[tuple[str, ...], ...]:
    groups = _groups(value)
    if groups is None or any(len(group) < 2 for group in groups):
        raise WordheftError(
            f'merges must be lists of two or more words, such as [["United States", "U.S."]], not {value!r}.'
        )
    return tuple(dict.fromkeys(tuple(dict.fromkeys(group)) for group in groups if len(set(group)) > 1))


def _renames(value: object) -> tuple[tuple[str, ...], ...]:
    pairs = _groups(value)
    if pairs is None or any(len(pair) != 2 for pair in pairs):
        raise WordheftError(
            f'renames must be pairs of a term and its new name, such as [["Rd", "Road"]], not {value!r}.'
        )
    return tuple({old: new for old, new in pairs if old != new}.items())


def _df_limit(name: str, value: Any) -> float:
    number: Any = value
    is_number = isinstance(value, Real) and not isinstance(value, bool) and 0 <= number <= sys.float_info.max
    if not is_number or (value > 1 and value % 1):
        raise WordheftError(
            f"{name} must be a whole number of documents or a share between 0 and 1, not {value!r}."
        )
    return float(value) if value < 1 else int(value)


def word_options(base: WordOptions = WordOptions(), **keywords: Any) -> WordOptions:
    """`base` with some options changed. `stop_words` may also be a file or a list of words."""
    names = [field.name for field in fields(WordOptions)]
    if unknown := [name for name in keywords if name not in names]:
        raise WordheftError(f"There is no word option “{unknown[0]}”; choose from {', '.join(names)}.")
    if keywords.get("stem"):
        keywords.setdefault("lemmas", False)
    own_words = _own_stop_words(keywords.get("stop_words"))
    if own_words is None:
        return replace(base, **keywords)
    keywords["stop_words"] = "none"
    options = replace(base, **keywords)
    return replace(options, extra_stop_words=options.extra_stop_words + own_words)


def _own_stop_words(value: object) -> tuple[str, ...] | None:
    """The words of a list or a file, or None for the name of a built-in list."""
    if value is not None and not isinstance(value, str | PathLike):
        return _entries("stop_words", value)
    with suppress(WordheftError):
        if not isinstance(value, PathLike) and _list_name(value):
            return None
    try:
        return parse_stop_list(Path(str(value)).expanduser().read_bytes())
    except OSError:
        raise WordheftError(
            f"The stop words “{value}” are neither a language nor a file that can be read; "
            "give auto, none, a code such as en, or the path of a list."
        ) from None


def parse_stop_list(data: bytes | str) -> tuple[str, ...]:
    """The entries of a stop list, separated by lines, commas, semicolons or tabs. # starts a comment."""
    if isinstance(data, bytes):
        try:
            data = decode(data)[0]
        except UnreadableError:
            raise WordheftError(
                "The stop list is not text; save it as plain text, one word a line."
            ) from None
    text = re.sub(r"(?<![^\s,;])#[^\r\n]*", "", data.lstrip("\ufeff"))
    entries = (" ".join(entry.split()).strip('"“”„') for entry in re.split(r"[\r\n\t,;，；、]", text))
    return tuple(dict.fromkeys(filter(None, entries)))

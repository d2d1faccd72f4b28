"""The kinds of text that can be left out before words are counted."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pyarrow as pa

from wordheft.counting.leave_out.brackets import in_brackets
from wordheft.counting.leave_out.recurring import lines_of, recurring_keys
from wordheft.counting.leave_out.speakers import Label, full_names, labels_in, mentions
from wordheft.errors import WordheftError
from wordheft.wording import suggestion

# For each text in turn, the start and end of its passages.
Passages = Iterator[list[tuple[int, int]]]


@dataclass(frozen=True)
class Familiar:
    """All that leaving out learns from a whole corpus. A saved reference supplies its own."""

    line_keys: frozenset[int] = frozenset()
    speakers: frozenset[tuple[str, ...]] = frozenset()


class Texts:
    """Texts that are read several times, and what more than one kind needs to know of them."""

    def __init__(self, column: pa.ChunkedArray, familiar: Familiar | None = None) -> None:
        self._column, self._familiar = column, familiar

    def __iter__(self) -> Iterator[str]:
        return (text.as_py() for text in self._column)

    @cached_property
    def labels(self) -> list[list[Label]]:
        return list(map(labels_in, self))

    @cached_property
    def lines(self) -> list[np.ndarray]:
        return lines_of(self)

    def speakers(self) -> frozenset[tuple[str, ...]]:
        if self._familiar:
            return self._familiar.speakers
        return frozenset(name for labels in self.labels for name in full_names(labels))

    def recurring_keys(self) -> frozenset[int]:
        return self._familiar.line_keys if self._familiar else recurring_keys(self.lines)


def _speaker_labels(texts: Texts) -> Passages:
    return ([label.span for label in labels] for labels in texts.labels)


def _speaker_names(texts: Texts) -> Passages:
    return map(partial(mentions, known=set(texts.speakers())), texts, texts.labels)


def _recurring_lines(texts: Texts) -> Passages:
    keys = texts.recurring_keys()
    return ([(start, end) for key, start, end in each.tolist() if key in keys] for each in texts.lines)


@dataclass(frozen=True)
class Kind:
    id: str
    label: str
    # Completes "… were left out".
    meaning: str
    find: Callable[[Texts], Passages]


# fmt: off
KINDS = {kind.id: kind for kind in (
    Kind("speaker-labels", "Speaker labels", "the labels that say who speaks", _speaker_labels),
    Kind("speaker-names", "Speakers’ names", "other mentions of the speakers", _speaker_names),
    Kind("brackets", "Text in brackets", "passages in brackets", lambda texts: map(in_brackets, texts)),
    Kind("recurring-lines", "Recurring lines", "lines that recur across documents",
         _recurring_lines),
)}
# fmt: on


def checked_kinds(given: object) -> tuple[str, ...]:
    """The ids in a list, or in a text that parts them by commas, in the order of `KINDS`."""
    entries: list[Any] = (
        list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    )
    if not all(isinstance(entry, str) for entry in entries):
        raise WordheftError(f"leave_out must be a list of {', '.join(KINDS)}, not {given!r}.")
    typed = {"-".join(part.lower().replace("_", " ").split()) for part in ",".join(entries).split(",")}
    for name in sorted(typed - {"", "none", *KINDS}):
        raise WordheftError(f"There is no “{name}” to leave out; {suggestion(name, KINDS)}")
    return tuple(kind for kind in KINDS if kind in typed)

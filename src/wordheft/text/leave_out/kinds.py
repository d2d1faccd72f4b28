"""The kinds of text that can be left out. They are blanked, so that every other character keeps its place."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa

from wordheft.corpus.corpus import Corpus
from wordheft.errors import WordheftError
from wordheft.files.arrow_text import to_column
from wordheft.memo import memoised
from wordheft.text.leave_out.finders import in_brackets, lines_of, recurring_keys
from wordheft.text.leave_out.speakers import SpeakerLabel, full_names, labels_in, mentions
from wordheft.wording import suggestion

# For each text in turn, the start and end of its passages.
Passages = Iterator[list[tuple[int, int]]]
_IN_LINE = re.compile(r"[^\r\n]+")


@dataclass(frozen=True)
class Boilerplate:
    """All that leaving out learns from a whole corpus. A saved reference supplies its own."""

    line_keys: frozenset[int] = frozenset()
    speakers: frozenset[tuple[str, ...]] = frozenset()


class Texts:
    """Texts that are read several times, and what more than one kind needs to know of them."""

    def __init__(self, column: pa.ChunkedArray, boilerplate: Boilerplate | None = None) -> None:
        self._column, self._boilerplate = column, boilerplate

    def __iter__(self) -> Iterator[str]:
        return (text.as_py() for text in self._column)

    @cached_property
    def labels(self) -> list[list[SpeakerLabel]]:
        return list(map(labels_in, self))

    @cached_property
    def lines(self) -> list[np.ndarray]:
        return lines_of(self)

    def speakers(self) -> frozenset[tuple[str, ...]]:
        if self._boilerplate:
            return self._boilerplate.speakers
        return frozenset(name for labels in self.labels for name in full_names(labels))

    def recurring_keys(self) -> frozenset[int]:
        return self._boilerplate.line_keys if self._boilerplate else recurring_keys(self.lines)


def _speaker_labels(texts: Texts) -> Passages:
    return ([label.span for label in labels] for labels in texts.labels)


def _speaker_names(texts: Texts) -> Passages:
    return map(partial(mentions, known=set(texts.speakers())), texts, texts.labels)


def _recurring_lines(texts: Texts) -> Passages:
    keys = texts.recurring_keys()
    return ([(start, end) for key, start, end in each.tolist() if key in keys] for each in texts.lines)


@dataclass(frozen=True)
class LeaveOutKind:
    id: str
    label: str
    # Completes "… were left out".
    meaning: str
    find: Callable[[Texts], Passages]


# fmt: off
KINDS = {kind.id: kind for kind in (
    LeaveOutKind("speaker-labels", "Speaker labels", "the labels that say who speaks", _speaker_labels),
    LeaveOutKind("speaker-names", "Speakers’ names", "other mentions of the speakers", _speaker_names),
    LeaveOutKind("brackets", "Text in brackets", "passages in brackets",
                 lambda texts: map(in_brackets, texts)),
    LeaveOutKind("recurring-lines", "Recurring lines", "lines that recur across documents",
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


def corpus_without(corpus: Corpus, kinds: tuple[str, ...], boilerplate: Boilerplate | None = None) -> Corpus:
    return _without(corpus, kinds, boilerplate) if kinds else corpus


def boilerplate_in(corpus: Corpus, kinds: tuple[str, ...]) -> Boilerplate:
    texts = Texts(corpus.texts)
    return Boilerplate(
        texts.recurring_keys() if "recurring-lines" in kinds else frozenset(),
        texts.speakers() if "speaker-names" in kinds else frozenset(),
    )


@memoised(2)
def _without(corpus: Corpus, kinds: tuple[str, ...], boilerplate: Boilerplate | None) -> Corpus:
    texts = Texts(corpus.texts, boilerplate)
    found = zip(texts, *(KINDS[kind].find(texts) for kind in kinds), strict=True)
    return replace(corpus, texts=to_column([blanked(text, chain(*spans)) for text, *spans in found]))


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """A bar stands for each line of a passage, so that no phrase runs across the gap."""
    parts, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            start = max(start, done)
            parts += [text[done:start], _IN_LINE.sub(lambda line: "|".ljust(len(line[0])), text[start:end])]
            done = end
    return "".join([*parts, text[done:]])

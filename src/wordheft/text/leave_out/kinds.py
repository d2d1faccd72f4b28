"""The kinds of text that can be left out. They are blanked, so that every other character keeps its place."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from hashlib import blake2b
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import regex

from wordheft.corpus.corpus import Corpus
from wordheft.errors import WordheftError
from wordheft.files.arrow_text import each_text, to_column
from wordheft.memo import memoised
from wordheft.memory import check_room, load_less
from wordheft.text.leave_out.handles import handles_in
from wordheft.text.leave_out.same_texts import joined_texts
from wordheft.text.leave_out.speakers import SpeakerLabel, full_names, interjections, labels_in, mentions
from wordheft.wording import suggestion

HANDLES, COPIES = "handles", "copies"
# A bracket that is not closed within this many characters, or in its paragraph, is taken for a stray one.
_LONGEST = 2000
_PLAIN = r"(?:[^()\[\]（）【】\n]|\n(?![ \t\r]*\n))"
_FEWEST_DOCUMENTS = 3
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_NUMBER = re.compile(r"\d+")
# The last words of a wrapped sentence, such as "the year.", recur by chance.
_END_OF_SENTENCE = re.compile(r"[^\W\d]+(?: [^\W\d]+){0,2}[.!?]")
# For each text in turn, the start and end of its passages.
Passages = Iterator[list[tuple[int, int]]]
_IN_LINE = re.compile(r"[^\r\n]+")


def _nested(depth: int) -> str:
    inner = f"(?:{_PLAIN}|{_nested(depth - 1)})" if depth else _PLAIN
    return rf"[(\[（【]{inner}{{0,{_LONGEST}}}+[)\]）】]"


_BRACKETS = regex.compile(_nested(2))


def in_brackets(text: str) -> list[tuple[int, int]]:
    """Text in round or square brackets, such as (Applause) or [inaudible]."""
    spans = (found.span() for found in _BRACKETS.finditer(text))
    # The brackets of "colo(u)r" are part of a word.
    return [(a, b) for a, b in spans if not (text[a - 1 : a].islower() and text[b : b + 1].islower())]


def _lines(text: str) -> Iterator[tuple[int, int, int]]:
    """The key, start and end of each line that has words. The key ignores spacing and numbers."""
    for match in _LINE.finditer(text):
        line = " ".join(match[0].split())
        if any(map(str.isalpha, line)) and not (line[0].islower() and _END_OF_SENTENCE.fullmatch(line)):
            # Python's own hash differs from run to run, and a saved reference keeps these keys.
            digest = blake2b(_NUMBER.sub("0", line).encode(), digest_size=8).digest()
            yield int.from_bytes(digest, signed=True), *match.span()


def lines_of(texts: Iterable[str]) -> list[np.ndarray]:
    return [np.array(list(_lines(text)), np.int64).reshape(-1, 3) for text in texts]


def recurring_keys(lines: list[np.ndarray]) -> frozenset[int]:
    """Of the lines that recur across documents, such as signatures, headers and disclaimers."""
    # Copies of a document count once, or all of it would go.
    distinct = {frozenset(each[:, 0].tolist()) for each in lines}
    documents = Counter(key for keys in distinct for key in keys)
    fewest = max(2, min(_FEWEST_DOCUMENTS, len(distinct)))
    return frozenset(key for key, times in documents.items() if times >= fewest)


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
    for text, labels in zip(texts, texts.labels, strict=True):
        yield [label.span for label in labels] + interjections(text, labels)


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
    LeaveOutKind("speaker-labels", "Speaker labels",
                 "the labels that say who speaks (with any calls from an audience)", _speaker_labels),
    LeaveOutKind("speaker-names", "Speakers’ names", "other mentions of the speakers", _speaker_names),
    LeaveOutKind("brackets", "Text in brackets", "passages in brackets",
                 lambda texts: map(in_brackets, texts)),
    LeaveOutKind("recurring-lines", "Recurring lines", "lines that recur across documents",
                 _recurring_lines),
    LeaveOutKind(HANDLES, "Handles", "@handles (with a retweet’s RT)", lambda texts: map(handles_in, texts)),
    # These are whole texts, and no passages.
    LeaveOutKind(COPIES, "Copies", "copies of an earlier text", lambda texts: ([] for _ in texts)),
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
    """The corpus itself if no passage goes. Documents that are copies stay, for the counts to drop them."""
    others = tuple(kind for kind in kinds if kind != COPIES)
    cleaned = (others and _without(corpus, others, boilerplate)) or corpus
    # Last, since copies may differ in what else is left out.
    if COPIES in kinds and corpus.joined_into is not None:
        return _without_joined_copies(corpus, cleaned) or cleaned
    return cleaned


def boilerplate_in(corpus: Corpus, kinds: tuple[str, ...]) -> Boilerplate:
    texts = Texts(corpus.texts)
    return Boilerplate(
        texts.recurring_keys() if "recurring-lines" in kinds else frozenset(),
        texts.speakers() if "speaker-names" in kinds else frozenset(),
    )


@memoised(2)
def _without(corpus: Corpus, kinds: tuple[str, ...], boilerplate: Boilerplate | None) -> Corpus | None:
    check_room(2 * corpus.texts.nbytes, "Leaving these passages out", load_less)
    texts = Texts(corpus.texts, boilerplate)
    found = zip(*(KINDS[kind].find(texts) for kind in kinds), strict=True)
    return _blanked_corpus(corpus, (chain(*spans) for spans in found))


@memoised(1)
def _without_joined_copies(corpus: Corpus, cleaned: Corpus) -> Corpus | None:
    texts = joined_texts(corpus, cleaned)
    spans: list[list[tuple[int, int]]] = [[] for _ in range(len(corpus))]
    for document, start, end in texts.places[texts.is_copy].tolist():
        spans[document].append((start, end))
    return _blanked_corpus(cleaned, spans)


def _blanked_corpus(corpus: Corpus, passages: Iterable[Iterable[tuple[int, int]]]) -> Corpus | None:
    """None if there is no passage."""
    column = to_column(list(map(blanked, each_text(corpus.texts), passages)))
    return None if column.equals(corpus.texts) else Corpus(corpus.documents, column, corpus.metadata)


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """A bar stands for each line of a passage, so that no phrase runs across the gap."""
    parts, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            start = max(start, done)
            parts += [text[done:start], _IN_LINE.sub(lambda line: "|".ljust(len(line[0])), text[start:end])]
            done = end
    return "".join([*parts, text[done:]])

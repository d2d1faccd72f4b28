"""Texts are joined into one document for each value of a label, or split into paragraphs or runs of words."""

import re
from array import array
from collections.abc import Iterator
from itertools import chain, islice, pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.corpus.documents import Documents
from wordheft.corpus.identity import group_source, sources_within
from wordheft.corpus.labels.label import folded_values
from wordheft.errors import WordheftError
from wordheft.files.arrow_text import BREAK, SENTENCE_END, UNSPACED, each_text, to_column
from wordheft.files.content import NO_PAGES, Pages
from wordheft.files.limits import check_documents
from wordheft.wording import plural, quoted

Span = tuple[int, int]

_HYPHENS = "-\u00ad\u2010\x1f"
# What stands between spaces, together with its other half if a line ends in the middle of it.
_PIECE = rf"\S++(?:(?<=\w[{_HYPHENS}])[ \t]*+\n\s*+\S++)*+"
_WORD = re.compile(_PIECE)
_BROKEN_WORD = re.compile(rf"(?<=[^\W\d][{_HYPHENS}])[ \t]*+\n\s*+(\w)")
_ALPHANUMERIC = re.compile(r"[^\W_]")
_LINE_END = re.compile(r"[\n\u2029]\s*")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n\s*|\u2029\s*")
_WIDEST_WRAP, _NARROWEST_WRAP = 135, 25
_MOST_LINES_IN_PARAGRAPH = 40


def join_documents(documents: Documents, wanted: str) -> tuple[Documents, list[str]]:
    """Groups come in the order of their first texts, and keep the labels on which their texts agree."""
    column = documents.label(wanted, "to group by")
    rows_of_value: dict[str, list[int]] = {}
    for row, value in enumerate(each_text(documents.metadata[column])):
        rows_of_value.setdefault(value, []).append(row)
    spellings: dict[str, list[str]] = {}
    for value, meant in zip(
        rows_of_value, folded_values(pa.array(list(rows_of_value))).to_pylist(), strict=True
    ):
        spellings.setdefault(meant, []).append(value)
    groups = {
        max(values, key=lambda value: len(rows_of_value[value])): sorted(
            row for value in values for row in rows_of_value[value]
        )
        for values in spellings.values()
    }
    members = list(groups.values())
    notes = [
        f"Grouped {plural(len(documents), 'text')} by “{column}” into {plural(len(groups), 'document')}."
    ]
    notes += [f"{quoted(values)} count as one group." for values in spellings.values() if len(values) > 1][
        :10
    ]
    texts = to_column(BREAK.join(documents.texts[row].as_py() for row in rows) for rows in members)
    metadata = {**_shared_metadata(documents, members), column: to_column(groups)}
    names = [value or f"(no {column})" for value in groups]
    if blanks := len(groups.get("", ())):
        notes.append(
            f"The document “(no {column})” joins whatever lacks that label: {plural(blanks, 'text')}."
        )
    group_of_row = np.empty(len(documents), np.int64)
    group_of_row[np.concatenate(members)] = np.repeat(np.arange(len(members)), list(map(len, members)))
    origins = tuple(origin.moved(group_of_row) for origin in documents.origins or ())
    file_places = documents.file_places[[rows[0] for rows in members]]
    pages = _joined_pages(documents, members)
    sources = np.array([group_source(column, meant) for meant in spellings], np.uint64)
    joined = Documents(
        names,
        texts,
        metadata,
        pages,
        origins,
        documents.questions,
        file_places,
        sources,
        "group",
        group_of_row,
    )
    return joined, notes


def _shared_metadata(documents: Documents, members: list[list[int]]) -> dict[str, pa.ChunkedArray]:
    firsts = np.array([rows[0] for rows in members])
    first_of_row = np.empty(len(documents), np.int64)
    first_of_row[np.concatenate(members)] = np.repeat(firsts, [len(rows) for rows in members])
    shared = {}
    for name, values in documents.metadata.items():
        codes = pc.index_in(values, pc.unique(values)).to_numpy()
        if np.array_equal(codes, codes[first_of_row]):
            shared[name] = values.take(firsts)
    return shared


def _joined_pages(documents: Documents, members: list[list[int]]) -> dict[int, Pages]:
    if not documents.pages:
        return {}
    lengths = pc.utf8_length(documents.texts).to_pylist()
    joined = {}
    for place, rows in enumerate(members):
        starts: list[int] = []
        numbers: list[int | None] = []
        offset = 0
        for row in rows:
            pages = documents.pages.get(row, NO_PAGES)
            starts += (offset + start for start in pages.starts)
            numbers += pages.numbers
            offset += lengths[row] + len(BREAK)
        joined[place] = Pages(tuple(starts), tuple(numbers))
    return joined


def split(documents: Documents, by: str | int) -> Documents:
    # All the cuts are found first, so that too many are refused before any text is copied.
    cuts, counts = array("q"), []
    way_out = "split into longer runs of words, or load fewer texts"
    for row, text in enumerate(each_text(documents.texts)):
        before = len(cuts)
        spans = _runs(text, by) if isinstance(by, int) else _paragraphs(text, row in documents.pages)
        while batch := list(islice(spans, 10_000)):
            cuts.extend(chain.from_iterable(span for span in batch if _ALPHANUMERIC.search(text, *span)))
            check_documents(len(cuts) // 2, way_out)
        counts.append((len(cuts) - before) // 2)
    if not cuts:
        raise WordheftError("The texts have no words to split at; load texts with words in them.")
    parents = np.repeat(np.arange(len(documents)), counts)

    def parts() -> Iterator[str]:
        bounds = iter(cuts)
        for text, count in zip(each_text(documents.texts), counts, strict=True):
            yield from (text[next(bounds) : next(bounds)] for _ in range(count))

    names = [
        f"{name} #{n}"
        for name, count in zip(documents.names, counts, strict=True)
        for n in range(1, count + 1)
    ]
    metadata = {name: values.take(parents) for name, values in documents.metadata.items()}
    metadata["part of"] = to_column(documents.names).take(parents)
    pages = {
        part: documents.pages[parent].between(cuts[2 * part], cuts[2 * part + 1])
        for part, parent in enumerate(parents.tolist())
        if parent in documents.pages
    }
    numbers = np.arange(len(parents)) - np.searchsorted(parents, parents)
    sources, file_places = sources_within(documents.sources[parents], numbers), documents.file_places[parents]
    return Documents(names, to_column(parts()), metadata, pages, None, {}, file_places, sources, "part")


def _runs(text: str, words: int) -> Iterator[Span]:
    if not UNSPACED.search(text):
        yield from (run.span() for run in re.finditer(rf"{_PIECE}(?:\s++{_PIECE}){{0,{words - 1}}}+", text))
        return
    start = 0
    for end in islice(_word_starts(text), words, None, words):
        yield _trimmed(text, start, end)
        start = end
    yield _trimmed(text, start, len(text))


def _word_starts(text: str) -> Iterator[int]:
    from icu4py.breakers import WordBreaker

    for piece in _WORD.finditer(text):
        position, after_hyphen = piece.start(), False
        for word in WordBreaker(piece[0], "en") if UNSPACED.search(piece[0]) else (piece[0],):
            if _ALPHANUMERIC.search(word) and not after_hyphen:
                yield position
            after_hyphen = word in _HYPHENS or (after_hyphen and word.isspace())
            position += len(word)


def _paragraphs(text: str, is_pdf: bool) -> Iterator[Span]:
    start = 0
    # The PDF reader has already put a blank line wherever the layout ends a paragraph.
    for gap in _BLANK_LINE.finditer(text) if is_pdf else _paragraph_ends(text):
        broken = _BROKEN_WORD.match(text, _trimmed(text, start, gap.start())[1])
        if not broken or (broken[0].count("\n") > 1 and not broken[1].islower()):
            yield _trimmed(text, start, gap.start())
            start = gap.end()
    yield _trimmed(text, start, len(text))


def _paragraph_ends(text: str) -> Iterator[re.Match[str]]:
    width = _wrap_width(text)
    if width is None:
        return _LINE_END.finditer(text)
    blocks = 1 + sum(1 for _ in _BLANK_LINE.finditer(text.strip()))
    if blocks > 1 and text.count("\n") < blocks * _MOST_LINES_IN_PARAGRAPH:
        return _BLANK_LINE.finditer(text)
    return (gap for gap in _LINE_END.finditer(text) if _ends_wrapped_paragraph(text, gap, width))


def _wrap_width(text: str) -> int | None:
    """The width at which the text is hard-wrapped, or None if each line is a paragraph."""
    middle = max(len(text) // 2 - 50_000, 0)
    lines = [line.rstrip() for line in text[middle : middle + 100_000].split("\n")]
    lengths = sorted(len(line) for line in lines if line)
    width = lengths[len(lengths) * 19 // 20] if lengths else 0
    # Wrapping shows in long lines that stop in mid-sentence and go on in the next.
    full = [(line, after) for line, after in pairwise(lines) if after and len(line) > 0.7 * width]
    running_on = sum(not SENTENCE_END.search(line[-8:]) for line, _ in full)
    has_sentences = any(SENTENCE_END.search(line[-8:]) for line in lines)
    wrapped = _NARROWEST_WRAP <= width <= _WIDEST_WRAP and has_sentences and 2 * running_on >= len(full)
    return width if wrapped else None


def _ends_wrapped_paragraph(text: str, gap: re.Match[str], width: int) -> bool:
    if _BLANK_LINE.search(gap[0]):
        return True
    line = text[text.rfind("\n", 0, gap.start()) + 1 : gap.start()].rstrip()
    next_word = _WORD.match(text, gap.end())
    had_room = next_word is None or len(line) + 1 + min(len(next_word[0]), 15) < 0.95 * width
    indented = len(gap[0]) - 1 > len(line) - len(line.lstrip())
    return (had_room or indented) and bool(SENTENCE_END.search(line[-8:]))


def _trimmed(text: str, start: int, end: int) -> Span:
    while start < end and text[start].isspace():
        start += 1
    while end > start and text[end - 1].isspace():
        end -= 1
    return start, end

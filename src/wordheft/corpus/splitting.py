"""Long texts become one document for each paragraph or run of words."""

import re
from array import array
from collections.abc import Iterator
from itertools import chain, islice, pairwise

import numpy as np

from wordheft.corpus.documents import Documents
from wordheft.errors import WordheftError
from wordheft.files.arrow_text import SENTENCE_END, UNSPACED, each_text, to_column
from wordheft.files.limits import check_documents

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
    return Documents(
        names, to_column(parts()), metadata, pages, None, file_places=documents.file_places[parents]
    )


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

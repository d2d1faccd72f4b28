"""PDFs: lines and where they stand on the page, for `pdf_layout` to make prose of."""

import ctypes
import re
import threading
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from wordheft.files.arrow_text import with_whole_characters
from wordheft.files.content import Prose
from wordheft.files.limits import Budget, UnreadableError
from wordheft.files.prose.pdf_glyphs import LOOSE_ACCENT, RIGHT_TO_LEFT, Glyph, line_text
from wordheft.files.prose.pdf_layout import PdfLine, as_paragraphs, without_page_headers

_PDFIUM = threading.Lock()  # the library is not thread-safe
# PDFium puts U+FFFE in the place of a line-end hyphen and its line break.
_LINE = re.compile(r"[^\s\ufffe][^\r\n\ufffe]*\ufffe?")


def parse(data: bytes, budget: Budget) -> Prose:
    pages = []
    with _PDFIUM:
        try:
            document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise UnreadableError("it is locked with a password; save a copy without one") from None
            raise
        with closing(document):
            for page in document:
                with closing(page):
                    pages.append(_lines(page))
                budget.spend(sum(len(line.text) for line in pages[-1]))
    prose = as_paragraphs(without_page_headers(pages))
    if not any(map(str.isalpha, prose.text)):
        raise UnreadableError("it has no text, and may be a scan; run text recognition (OCR) on it first")
    return prose


class _Span(NamedTuple):
    """A line as PDFium has it, with the numbers of its first and last characters."""

    text: str
    first: int
    last: int


def _lines(page: pdfium.PdfPage) -> list[PdfLine]:
    letters = page.get_textpage()
    _, page_bottom, _, page_top = page.get_bbox()
    lines = []
    for span in _rejoined(letters, _spans(letters)):
        text, boxes = span.text, [letters.get_charbox(index, loose=True) for index in (span.first, span.last)]
        if (RIGHT_TO_LEFT.search(text) or LOOSE_ACCENT.search(text)) and _runs_across(letters, span):
            indices = range(span.first, span.last + 1)
            boxes = [letters.get_charbox(index, loose=True) for index in indices]
            text = with_whole_characters(line_text(_glyphs(letters, indices, boxes))) or text
        baseline = _baseline(letters, span.first)
        lines.append(
            PdfLine(
                text=text[:-1] + "-" if text[-1] in "\ufffe\u00ad\x02" else text,
                left=min(box[0] for box in boxes),
                right=max(box[2] for box in boxes),
                baseline=baseline,
                height=max(1.0, *(box[3] - box[1] for box in (boxes[0], boxes[-1]))),
                margin=min(baseline - page_bottom, page_top - baseline) / max(page_top - page_bottom, 1),
            )
        )
    return lines


def _spans(letters: pdfium.PdfTextPage) -> Iterator[_Span]:
    text = letters.get_text_range(errors="replace")
    position, units = 0, 0
    for match in _LINE.finditer(text):
        line = match[0].rstrip()
        units += _utf16_length(text[position : match.start()])
        position = match.start()
        first, last = (
            max(raw.FPDFText_GetCharIndexFromTextIndex(letters, index), 0)
            for index in (units, units + _utf16_length(line) - 1)
        )
        yield _Span(line, first, max(first, last))


def _rejoined(letters: pdfium.PdfTextPage, spans: Iterator[_Span]) -> list[_Span]:
    """PDFium breaks a line of Arabic or Hebrew at vowel signs that stand high above it."""
    lines: list[_Span] = []
    for span in spans:
        if lines and RIGHT_TO_LEFT.search(span.text) and _are_level(letters, lines[-1], span):
            lines[-1] = _Span(f"{lines[-1].text} {span.text}", lines[-1].first, span.last)
        else:
            lines.append(span)
    return lines


def _are_level(letters: pdfium.PdfTextPage, one: _Span, other: _Span) -> bool:
    boxes = [letters.get_charbox(index, loose=True) for index in range(one.first, other.last + 1)[-200:]]
    height = max((top - bottom for _, bottom, _, top in boxes), default=0)
    return abs(_baseline(letters, one.first) - _baseline(letters, other.first)) < height / 2


def _runs_across(letters: pdfium.PdfTextPage, span: _Span) -> bool:
    """Not up or down the page, where left and right say nothing of the order."""
    _, bottom, _, top = letters.get_charbox(span.first, loose=True)
    return abs(_baseline(letters, span.first) - _baseline(letters, span.last)) <= 1.5 * (top - bottom)


def _baseline(letters: pdfium.PdfTextPage, index: int) -> float:
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(letters, index, x, y)
    return y.value


def _glyphs(letters: pdfium.PdfTextPage, indices: range, boxes: list[tuple[float, ...]]) -> list[Glyph]:
    return [
        Glyph(chr(code), left, right, top - bottom)
        for index, (left, bottom, right, top) in zip(indices, boxes, strict=True)
        if (code := raw.FPDFText_GetUnicode(letters, index))
    ]


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2

"""PDFs: lines and where they stand on the page, for `layout` to make prose of."""

import ctypes
import re
import threading
from contextlib import closing

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from wordheft.reading.content import Prose
from wordheft.reading.formats.page_headers import Line, without_page_headers
from wordheft.reading.formats.pdf_paragraphs import flow
from wordheft.reading.limits import Budget, UnreadableError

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
    prose = flow(without_page_headers(pages))
    if not any(map(str.isalpha, prose.text)):
        raise UnreadableError("it has no text, and may be a scan; run text recognition (OCR) on it first")
    return prose


def _lines(page: pdfium.PdfPage) -> list[Line]:
    letters = page.get_textpage()
    _, page_bottom, _, page_top = page.get_bbox()
    text = letters.get_text_range(errors="replace")
    lines, position, units = [], 0, 0
    for match in _LINE.finditer(text):
        line = match[0].rstrip()
        units += _utf16_length(text[position : match.start()])
        position = match.start()
        first, last = (
            max(raw.FPDFText_GetCharIndexFromTextIndex(letters, index), 0)
            for index in (units, units + _utf16_length(line) - 1)
        )
        boxes = [letters.get_charbox(index, loose=True) for index in (first, last)]
        x, baseline = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(letters, first, x, baseline)
        lines.append(
            Line(
                text=line[:-1] + "-" if line[-1] in "\ufffe\u00ad\x02" else line,
                left=min(box[0] for box in boxes),
                right=max(box[2] for box in boxes),
                baseline=baseline.value,
                height=max(1.0, *(box[3] - box[1] for box in boxes)),
                margin=min(baseline.value - page_bottom, page_top - baseline.value)
                / max(page_top - page_bottom, 1),
            )
        )
    return lines


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2

"""The formats that can be read. Adding one is adding a row and a module with a `parse` function."""

import codecs
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import IO, Literal, TextIO

from wordheft.files.arrow_text import with_plain_line_ends
from wordheft.files.content import Content, Prose
from wordheft.files.limits import Budget, UnreadableError
from wordheft.files.prose.gutenberg import without_licence
from wordheft.files.records.mail import looks_like_mail


@dataclass(frozen=True)
class FileFormat:
    name: str
    endings: tuple[str, ...]
    module: str  # imported on first use, and its library with it
    # A table comes as a stream of text or in blocks of UTF-8, so that it is not held twice.
    takes: Literal["bytes", "text", "stream", "blocks"] = "text"

    def parse(self, source: bytes | str | TextIO | Iterator[bytes], budget: Budget) -> Content:
        content = import_module(f"{__package__}.{self.module}").parse(source, budget)
        return without_licence(content) if isinstance(content, Prose) else content


_FORMATS = (
    FileFormat("Text", (".txt", ".text", ".log"), "prose.plain_text"),
    FileFormat("Markdown", (".md", ".markdown"), "prose.markdown"),
    FileFormat("PDF", (".pdf",), "prose.pdf_text", "bytes"),
    FileFormat("DOCX", (".docx",), "prose.docx", "bytes"),
    FileFormat("ODT", (".odt",), "prose.odt", "bytes"),
    FileFormat("RTF", (".rtf",), "prose.rtf", "bytes"),
    FileFormat("PPTX", (".pptx", ".ppsx"), "prose.pptx", "bytes"),
    FileFormat("EPUB", (".epub",), "prose.epub", "bytes"),
    FileFormat("HTML", (".html", ".htm", ".xhtml"), "prose.web_page"),
    FileFormat("XML", (".xml", ".tei", ".nxml", ".rss", ".atom"), "xml_kinds"),
    FileFormat("CSV", (".csv",), "tables.delimited", "blocks"),
    FileFormat("TSV", (".tsv", ".tab"), "tables.delimited", "blocks"),
    FileFormat("XLSX", (".xlsx", ".xlsm"), "tables.workbook", "bytes"),
    FileFormat("XLS", (".xls",), "tables.workbook", "bytes"),
    FileFormat("ODS", (".ods",), "tables.ods", "bytes"),
    FileFormat("Parquet", (".parquet",), "tables.parquet", "bytes"),
    FileFormat("Subtitles", (".srt", ".vtt", ".sbv"), "transcripts.subtitles"),
    FileFormat("E-mail", (".eml", ".mbox"), "records.mail", "bytes"),
    FileFormat("RIS", (".ris",), "records.citations"),
    FileFormat("BibTeX", (".bib", ".bibtex"), "records.citations"),
    FileFormat("PubMed", (".nbib",), "records.citations"),
    FileFormat("Web of Science", (".ciw",), "records.citations"),
    FileFormat("JSON", (".json",), "tables.json_table", "stream"),
    FileFormat("JSON Lines", (".jsonl", ".ndjson"), "tables.json_table", "stream"),
)
BY_ENDING = {ending: format for format in _FORMATS for ending in format.endings}
ENDINGS = (*BY_ENDING, ".zip")

_REASONS = {
    ".zip": "an archive inside an archive is not opened; unpack it first",
    ".7z .bz2 .gz .rar .tar .tgz .xz": "of archives only zips are opened; unpack it first",
    ".bmp .gif .heic .jpeg .jpg .png .svg .tif .tiff .webp": "it is a picture",
    ".doc .pages .wpd": "its format is not read; save it as DOCX",
    ".numbers": "its format is not read; save it as XLSX or CSV",
    ".key .odp .ppt": "its format is not read; save it as PDF or PPTX",
    ".azw .azw3 .mobi": "its format is not read; convert it to EPUB",
    ".msg": "Outlook's own format is not read; download the message as EML, or save it as text",
    ".olm .ost .pst": "Outlook's own format is not read; export the messages as CSV, EML or MBOX",
    ".enl .enlx .enw": "EndNote's own formats are not read; export the references as RIS",
    ".mht .mhtml .webarchive": "its format is not read; save the page as HTML or PDF",
}
_START_BYTES = 4000
# Control bytes, or the way in which markup, JSON, TeX, a script or a calendar starts.
_NOT_PLAIN = re.compile(r"[\x00-\x08\x0e-\x19]|\A\s*(?:[<{%\\]|\[\s*[\[{\"]|#!|BEGIN:)")


def format_of(ending: str, opened: Callable[[], IO[bytes]]) -> FileFormat:
    """A file with an unknown ending is `opened` for a look at its start."""
    if ending in BY_ENDING:
        return BY_ENDING[ending]
    for endings, reason in _REASONS.items():
        if ending in endings.split():
            raise UnreadableError(reason)
    with opened() as stream:
        start = _as_text(stream.read(_START_BYTES))
    # Thunderbird and Apple Mail give a mailbox no ending. A .bak or a .patch is not meant as one.
    if not ending and looks_like_mail(start):
        return BY_ENDING[".mbox"]
    unknown = f"its ending {ending} is unknown" if ending else "its name has no ending"
    raise UnreadableError(f"{unknown}; {_way_out(start)}")


def _as_text(start: bytes) -> str:
    # Only its ASCII signs matter, so no encoding has to be detected.
    is_wide = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return with_plain_line_ends(start.decode("utf-16" if is_wide else "utf-8-sig", "replace"))


def _way_out(text: str) -> str:
    if looks_like_mail(text):
        return "if it is e-mail, rename it to end in .mbox"
    if not text or _NOT_PLAIN.search(text):
        return "save it as DOCX, PDF, XLSX or CSV in the program that made it"
    return "it looks like plain text, so rename it to end in .txt"

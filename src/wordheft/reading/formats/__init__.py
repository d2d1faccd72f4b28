"""The formats that can be read. Adding one is adding a row and a module with a `parse` function."""

from dataclasses import dataclass
from importlib import import_module
from typing import Literal, TextIO

from wordheft.reading.content import Content
from wordheft.reading.limits import Budget, UnreadableError


@dataclass(frozen=True)
class Format:
    name: str
    endings: tuple[str, ...]
    module: str  # imported on first use, and its library with it
    takes: Literal["bytes", "text", "stream"] = "text"  # a table is streamed, so that it is not held twice
    declares_encoding: bool = False

    def parse(self, source: bytes | str | TextIO, budget: Budget) -> Content:
        return import_module(f"{__name__}.{self.module}").parse(source, budget)


_FORMATS = (
    Format("Text", (".txt", ".text", ".log"), "plain"),
    Format("Markdown", (".md", ".markdown"), "prose.markdown"),
    Format("PDF", (".pdf",), "prose.pdf", "bytes"),
    Format("DOCX", (".docx",), "prose.word", "bytes"),
    Format("ODT", (".odt",), "prose.open_document", "bytes"),
    Format("RTF", (".rtf",), "prose.rtf", "bytes"),
    Format("PPTX", (".pptx", ".ppsx"), "prose.slides", "bytes"),
    Format("EPUB", (".epub",), "prose.epub", "bytes"),
    Format("HTML", (".html", ".htm", ".xhtml"), "prose.html", declares_encoding=True),
    Format("XML", (".xml", ".tei", ".nxml"), "prose.any_xml", declares_encoding=True),
    Format("CSV", (".csv",), "tabular.delimited", "stream"),
    Format("TSV", (".tsv", ".tab"), "tabular.delimited", "stream"),
    Format("XLSX", (".xlsx", ".xlsm"), "tabular.workbook", "bytes"),
    Format("XLS", (".xls",), "tabular.workbook", "bytes"),
    Format("ODS", (".ods",), "tabular.open_spreadsheet", "bytes"),
    Format("Parquet", (".parquet",), "tabular.parquet", "bytes"),
    Format("Subtitles", (".srt", ".vtt", ".sbv"), "subtitles"),
    Format("JSON", (".json",), "tabular.records", "stream"),
    Format("JSON Lines", (".jsonl", ".ndjson"), "tabular.records", "stream"),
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
}


def format_of(ending: str) -> Format:
    if ending in BY_ENDING:
        return BY_ENDING[ending]
    unknown = f"its ending {ending} is unknown" if ending else "its name has no ending"
    reasons = (reason for endings, reason in _REASONS.items() if ending in endings.split())
    raise UnreadableError(next(reasons, f"{unknown}; if it is plain text, rename it to end in .txt"))

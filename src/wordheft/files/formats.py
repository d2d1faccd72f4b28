"""The formats that can be read. Adding one is adding a row and a module with a `parse` function."""

from dataclasses import dataclass
from importlib import import_module
from typing import Literal, TextIO

from wordheft.files.content import Content
from wordheft.files.limits import Budget, UnreadableError


@dataclass(frozen=True)
class FileFormat:
    name: str
    endings: tuple[str, ...]
    module: str  # imported on first use, and its library with it
    takes: Literal["bytes", "text", "stream"] = "text"  # a table is streamed, so that it is not held twice

    def parse(self, source: bytes | str | TextIO, budget: Budget) -> Content:
        return import_module(f"{__package__}.{self.module}").parse(source, budget)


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
    FileFormat("XML", (".xml", ".tei", ".nxml"), "prose.any_xml"),
    FileFormat("CSV", (".csv",), "tables.delimited", "stream"),
    FileFormat("TSV", (".tsv", ".tab"), "tables.delimited", "stream"),
    FileFormat("XLSX", (".xlsx", ".xlsm"), "tables.workbook", "bytes"),
    FileFormat("XLS", (".xls",), "tables.workbook", "bytes"),
    FileFormat("ODS", (".ods",), "tables.ods", "bytes"),
    FileFormat("Parquet", (".parquet",), "tables.parquet", "bytes"),
    FileFormat("Subtitles", (".srt", ".vtt", ".sbv"), "transcripts.subtitles"),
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
}


def format_of(ending: str) -> FileFormat:
    if ending in BY_ENDING:
        return BY_ENDING[ending]
    unknown = f"its ending {ending} is unknown" if ending else "its name has no ending"
    reasons = (reason for endings, reason in _REASONS.items() if ending in endings.split())
    raise UnreadableError(next(reasons, f"{unknown}; if it is plain text, rename it to end in .txt"))

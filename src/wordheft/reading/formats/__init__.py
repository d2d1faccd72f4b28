"""The formats that can be read. Adding one is adding a row and a module with a `parse` function."""

from dataclasses import dataclass
from importlib import import_module

from wordheft.reading.content import Content
from wordheft.reading.limits import Budget, UnreadableError


@dataclass(frozen=True)
class Format:
    name: str
    endings: tuple[str, ...]
    module: str  # imported on first use, and its library with it
    is_text: bool = True  # its parser takes decoded text rather than bytes

    def parse(self, source: str | bytes, budget: Budget) -> Content:
        return import_module(f"{__name__}.{self.module}").parse(source, budget)


_FORMATS = (
    Format("Text", (".txt", ".text"), "plain"),
    Format("Markdown", (".md", ".markdown"), "markdown"),
    Format("PDF", (".pdf",), "pdf", is_text=False),
    Format("DOCX", (".docx",), "word", is_text=False),
    Format("HTML", (".html", ".htm", ".xhtml"), "html"),
    Format("CSV", (".csv",), "delimited"),
    Format("TSV", (".tsv", ".tab"), "delimited"),
    Format("XLSX", (".xlsx", ".xlsm"), "workbook", is_text=False),
    Format("JSON", (".json",), "records"),
    Format("JSON Lines", (".jsonl", ".ndjson"), "records"),
)
BY_ENDING = {ending: format for format in _FORMATS for ending in format.endings}
ENDINGS = (*BY_ENDING, ".zip")

_REASONS = {
    ".zip": "an archive inside an archive is not opened; unpack it first",
    ".7z .bz2 .gz .rar .tar .tgz .xz": "of archives only zips are opened; unpack it first",
    ".bmp .gif .heic .jpeg .jpg .png .svg .tif .tiff .webp": "it is a picture",
    ".doc .odt .pages .rtf": "its format is not read; save it as DOCX",
    ".numbers .ods .xls": "its format is not read; save it as XLSX or CSV",
    ".key .odp .ppt .pptx": "its format is not read; save it as PDF",
}


def format_of(ending: str) -> Format:
    if ending in BY_ENDING:
        return BY_ENDING[ending]
    unknown = f"its ending {ending} is unknown" if ending else "its name has no ending"
    reasons = (reason for endings, reason in _REASONS.items() if ending in endings.split())
    raise UnreadableError(next(reasons, f"{unknown}; if it is plain text, rename it to end in .txt"))

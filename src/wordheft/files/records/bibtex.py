"""BibTeX's entries, and their LaTeX as plain letters."""

import logging
import re
from collections.abc import Callable
from functools import cache

from wordheft.files.limits import Budget, UnreadableError
from wordheft.wording import first_and_more

ENTRY = re.compile(r"^[ \t]*@\w+ *[{(][^\n=]*,\s*[\w-]+\s*=", re.M)
_COMMENT = re.compile(r"^[ \t]*(?:%|@(?:string|comment|preamble)\b).*", re.I | re.M)
# Scopus writes its name and the date above the first entry.
_LONGEST_PREAMBLE = 100
_COMMAND = re.compile(r"\\[^%&_#$]")
# The converter would write “<cit.>” or “<ref>” for these.
_CITATION = re.compile(r"\\(?:cite[a-z]*|(?:eq|auto|c)?ref)\*?(?:\[[^\[\]]*\])*\{[^{}]*\}")


def looks_like_bibtex(start: str) -> bool:
    first = ENTRY.search(start) if "@" in start else None
    return first is not None and len(_COMMENT.sub("", start[: first.start()]).strip()) <= _LONGEST_PREAMBLE


def entries(text: str, budget: Budget) -> tuple[list[dict[str, list[str]]], list[str]]:
    """Each entry's fields, and a note on the entries that are broken."""
    import bibtexparser
    from bibtexparser.model import Entry, ParsingFailedBlock

    budget.check(documents=sum(1 for _ in ENTRY.finditer(text)))
    logging.getLogger("bibtexparser").setLevel(logging.ERROR)  # the note says what it would log
    found, broken = [], []
    for block in bibtexparser.parse_string(text).blocks:
        # An entry fails for a repeated key too, and exports repeat keys such as Smith2020.
        entry = block.ignore_error_block if isinstance(block, ParsingFailedBlock) else block
        if isinstance(entry, Entry):
            # The parser takes a comment above a field for a part of its name.
            fields = {field.key.rpartition("\n")[2].strip().lower(): field.value for field in entry.fields}
            found.append({key: _values(key, str(value)) for key, value in fields.items()})
        elif entry is None:
            broken.append((block.start_line or 0) + 1)
    if not broken:
        return found, []
    where = f"on {first_and_more('line', broken)}"
    if not found:
        raise UnreadableError(f"a brace or comma is amiss in the entry {where}")
    return found, [f"left out the entry {where}, in which a brace or comma is amiss"]


def _values(key: str, value: str) -> list[str]:
    value = value[1:-1] if value[:1] == value[-1:] == '"' else value
    return re.split(r"\s+and\s+", value) if key in ("author", "editor") else [value]


def without_latex(value: str) -> str:
    value = " ".join(_CITATION.sub("", value).split())
    # The converter is slow, so it sees only the values that need it.
    if not _COMMAND.search(value):
        return re.sub(r"[{}\\]", "", value).replace("~", " ")
    # Exports leave these signs bare, and to LaTeX all that follows a % is a comment.
    return _converter()(re.sub(r"(?<!\\)([%&#])", r"\\\1", value))


@cache
def _converter() -> Callable[[str], str]:
    from pylatexenc.latex2text import LatexNodes2Text

    logging.getLogger("pylatexenc").setLevel(logging.ERROR)
    return LatexNodes2Text().latex_to_text

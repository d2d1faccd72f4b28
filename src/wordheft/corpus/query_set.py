"""Search queries, and the documents that were judged for each."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

# A column serves as the documents' ids if it tells this share of them apart.
NEARLY_ALL = 0.99
_WHOLE_NUMBER = re.compile(r"0*(\d+?)(?:[.,]0+)?")


@dataclass(frozen=True, eq=False)
class QuerySet:
    # By the query's id.
    texts: Mapping[str, str] = field(default_factory=dict, repr=False)
    # By the query's id and then the document's. Some may have no query, and some no document.
    grades: Mapping[str, Mapping[str, float]] = field(default_factory=dict, repr=False)
    queries_file: str | None = None
    judgements_file: str | None = None


def plain_id(typed: str) -> str:
    """What is left of an id when case, spacing, a full stop and a spreadsheet's 007 or 7.0 do not matter."""
    plain = " ".join(unicodedata.normalize("NFKC", typed).split()).casefold().removesuffix(".")
    return number[1] if (number := _WHOLE_NUMBER.fullmatch(plain)) else plain

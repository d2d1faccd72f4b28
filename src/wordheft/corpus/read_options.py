"""The user's choices of how files become documents."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from wordheft.corpus.labels.conditions import Where, conditions
from wordheft.corpus.labels.label import LABEL_FORMATS
from wordheft.errors import WordheftError
from wordheft.files.text_layouts import TXT_LAYOUTS

Pairs = tuple[tuple[str, str], ...]
Triples = tuple[tuple[str, str, str], ...]
MOST_HEADER_ROWS = 10
TABLE_ROLES = ("labels", "documents")


@dataclass(frozen=True)
class ReadOptions:
    text_columns: tuple[str, ...] = ()
    id_column: str | None = None
    group_by: str | None = None
    split: str | int | None = None  # "paragraphs", or the number of words in a run
    # A file's name each. None has the file recognised, and "" says that there is none.
    queries: str | None = None
    judgements: str | None = None
    header_rows: int | None = None  # None has them recognised
    keep_markup: bool = False
    txt_as: Pairs = ()  # a file's name, or "" for every file, and one of TXT_LAYOUTS
    turns: bool = False  # whether each turn of a transcript is a document
    label_formats: Pairs = ()  # a label's name and one of LABEL_FORMATS
    name_from: tuple[str, ...] = ()  # the labels whose values name a document
    renamed: Pairs = ()  # a document, by its key or its name as read, and the name to use instead
    where: Where = ()  # conditions on labels, which are met before any grouping
    table_as: Pairs = ()  # a table's file, or "" for every one, and one of TABLE_ROLES
    full_folders: bool = False  # whether, among several folders, a subfolder's label begins with theirs
    label_values: Triples = ()  # a label, one of its values, and the value to use instead
    labels: Triples = ()  # a document as in `renamed`, a label, and its value there

    def __post_init__(self) -> None:
        checked = {
            "text_columns": _names(self.text_columns),
            "split": _checked_split(self.split),
            "header_rows": _checked_header_rows(self.header_rows),
            "txt_as": _checked_pairs(self.txt_as, TXT_LAYOUTS, "A .txt file"),
            "label_formats": _checked_pairs(self.label_formats, LABEL_FORMATS, "A label"),
            "name_from": _names(self.name_from),
            "renamed": _checked_renamings(self.renamed),
            "where": conditions(self.where),
            "table_as": _checked_pairs(self.table_as, TABLE_ROLES, "A table"),
            "label_values": _checked_triples(
                self.label_values, 'label_values={"party": {"Dem": "Democratic"}}'
            ),
            "labels": _checked_triples(self.labels, 'labels={"a.txt": {"party": "Whig"}}'),
        }
        vars(self).update(checked)
        if on_words := [condition for condition in self.where if condition.is_on_words]:
            raise WordheftError(
                f"Words are known only once they are counted; give “{on_words[0]}” to wordheft.select."
            )
        if any(not name for name, _ in self.label_formats):
            raise WordheftError("A label's format needs the label's name, as in date=day-first.")

    def only_edits(self) -> ReadOptions:
        """The names and labels that were given by hand, and no other choice."""
        return ReadOptions(renamed=self.renamed, label_values=self.label_values, labels=self.labels)


def _names(given: Any) -> tuple[str, ...]:
    if given is None:
        return ()
    return tuple(map(str, [given] if isinstance(given, str | int) else given))


def _checked_split(split: object) -> str | int | None:
    if split is None:
        return None
    if isinstance(split, str | Integral):
        typed = str(split).strip().lower()
        if typed in ("paragraph", "paragraphs"):
            return "paragraphs"
        if typed.isdecimal() and 0 < int(typed) < 10**9:
            return int(typed)
    raise WordheftError(
        f"Texts cannot be split by “{split}”; give “paragraphs” or a number of words, such as 500."
    )


def _checked_header_rows(rows: object) -> int | None:
    if rows is None:
        return None
    if isinstance(rows, Integral) and 0 <= int(rows) <= MOST_HEADER_ROWS:
        return int(rows)
    raise WordheftError(f"A header cannot have “{rows}” rows; give a number from 0 to {MOST_HEADER_ROWS}.")


def _checked_renamings(given: Any) -> Pairs:
    try:
        pairs = ((str(old), " ".join(str(new).split())) for old, new in dict(given or ()).items())
    except (TypeError, ValueError):
        raise WordheftError("Give renamed as a dict from each document's name to its new one.") from None
    return tuple((old, new) for old, new in pairs if new and new != old)


def _checked_triples(given: Any, example: str) -> Triples:
    try:
        if isinstance(given, Mapping):
            given = [(outer, *pair) for outer, inner in given.items() for pair in inner.items()]
        return tuple(
            (str(outer), str(inner), " ".join(str(new).split())) for outer, inner, new in given or ()
        )
    except (AttributeError, TypeError, ValueError):
        raise WordheftError(f"Give a dict of dicts, as in {example}.") from None


def _checked_pairs(given: Any, choices: Collection[str], what: str) -> Pairs:
    """From a mapping, pairs, or strings such as “date=day-first”; one without a name holds for all."""
    if isinstance(given, Mapping):
        given = given.items()
    elif isinstance(given, str) or not isinstance(given, Iterable):
        given = [] if given is None else [str(given)]
    pairs = {}
    for item in given:
        name, typed = item.rpartition("=")[::2] if isinstance(item, str) else item
        choice = str(typed).strip().lower().replace("_", "-")
        if choice not in choices:
            raise WordheftError(f"{what} cannot be read as “{typed}”; choose from {', '.join(choices)}.")
        pairs[str(name).strip()] = choice
    return tuple(sorted(pairs.items()))

"""A column of gold keywords is found and read."""

import re

from wordheft.corpus.corpus import Corpus
from wordheft.corpus.labels.corpus_labels import label_of
from wordheft.errors import WordheftError
from wordheft.files.names import find_name
from wordheft.memo import memoised
from wordheft.progress import silent
from wordheft.text.tokens.stream import stream_of
from wordheft.tuning.marks import Gold
from wordheft.tuning.matching import keyword_stems
from wordheft.wording import quoted

_QUOTED = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|“[^”]*”|‘[^’]*’)"""
_ITEM_OF_A_LIST = re.compile(rf"\[(?:\s*{_QUOTED}\s*,?)+\]|{_QUOTED}")
_TYPED_LIST = re.compile(r"(?:\[|c?\(|\{)(.*)[\])}]", re.S)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))")
_SEMICOLON = re.compile("[;；؛]")
_LESSER_SEPARATOR = re.compile(r"[,，、،·•|\t\r\n]+")


def possible_gold_columns(corpus: Corpus) -> list[str]:
    """All labels of words, except those that only tell where a document is from."""
    in_tables = {name for file in corpus.files for name in file.columns}
    return [
        name
        for name in corpus.label_names
        if (name in in_tables or name not in ("file", "folder"))
        and (label := label_of(corpus, name)).kind == "text"
        and len(label.written)
    ]


@memoised(1)
def read_gold(corpus: Corpus, column: str) -> Gold:
    """A document with an empty cell has no gold."""
    name = _column_name(corpus, column)
    cells = [cell.strip() if isinstance(cell, str) else "" for cell in corpus.metadata[name].tolist()]
    has_semicolons = 2 * sum(bool(_SEMICOLON.search(cell)) for cell in cells) >= sum(map(bool, cells))
    keywords = [_tidy(_items(cell) if _is_list(cell) else _parts(cell, has_semicolons)) for cell in cells]
    if not any(keywords):
        raise WordheftError(f"The column “{name}” is empty; name one that holds each document's keywords.")
    language = stream_of(corpus, "words", silent).language
    stems = keyword_stems((form for cell in keywords for forms in cell for form in forms), language)
    distinct = [
        tuple({frozenset(map(stems.get, forms)): forms for forms in cell}.values()) for cell in keywords
    ]
    return Gold({document: gold for document, gold in enumerate(distinct) if gold})


def _column_name(corpus: Corpus, wanted: str) -> str:
    names = list(corpus.metadata.columns)
    if name := find_name(wanted, names):
        return name
    if name := find_name(wanted, [name for file in corpus.files for name in file.text_columns]):
        raise WordheftError(
            f"The column “{name}” is read as the text, so it cannot also hold the gold keywords; "
            "choose another column for one of the two."
        )
    if name := find_name(wanted, [name for file in corpus.files for name in file.columns]):
        raise WordheftError(
            f"The column “{name}” differs among the texts of a group, so it is lost; tune without grouping."
        )
    way_out = f"the columns are {quoted(names)}" if names else "load a table with a text and a keyword column"
    raise WordheftError(f"There is no column “{wanted}” for the gold keywords; {way_out}.")


def _is_list(cell: str) -> bool:
    """Whether the cell is a list as JSON, Python or R prints one, and not “(a) this; (b) that (c)”."""
    inside = _TYPED_LIST.fullmatch(cell)
    return bool(inside and (_is_quoted(inside[1]) or (cell[0] == "[" and "]" not in inside[1])))


def _is_quoted(items: str) -> bool:
    return not _ITEM_OF_A_LIST.sub("", items).strip(", \t\r\n;")


def _items(cell: str) -> list[list[str]]:
    inside = _TYPED_LIST.sub(r"\1", cell)
    if not _is_quoted(inside):
        return _parts(inside, has_semicolons=False)
    return [
        [_ESCAPE.sub(_unescaped, quoted[1:-1]) for quoted in re.findall(_QUOTED, item)]
        for item in _ITEM_OF_A_LIST.findall(inside)
    ]


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else " " if escape[2] in "nrt" else escape[2]


def _parts(cell: str, has_semicolons: bool) -> list[list[str]]:
    """In a column of semicolons, a bar parts a keyword's forms, and one comma is that of “Paris, Texas”."""
    if _SEMICOLON.search(cell) or (
        has_semicolons and len(_LESSER_SEPARATOR.findall(cell.replace("|", ""))) < 2
    ):
        return [part.split("|") for part in _SEMICOLON.split(cell)]
    return [[part] for part in _LESSER_SEPARATOR.split(cell)]


def _tidy(keywords: list[list[str]]) -> tuple[tuple[str, ...], ...]:
    tidied = (tuple(filter(None, (" ".join(form.split()) for form in forms))) for forms in keywords)
    return tuple(filter(None, tidied))

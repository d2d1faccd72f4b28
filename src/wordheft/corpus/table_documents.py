"""A table's rows become documents or, if they only describe the other files, those files' labels."""

import html
import html.entities
import posixpath
import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.corpus.columns import LABEL_BYTES, ColumnChoice, prose_lengths
from wordheft.corpus.documents import Documents, Origin
from wordheft.files.arrow_text import BREAK, each_text, has_text, to_array
from wordheft.files.content import Table
from wordheft.files.loading import LoadedFile
from wordheft.wording import plural, quoted

# What Scopus, Reddit, WhatsApp and Slack write where there is no text.
_PLACEHOLDER = (
    r"^(?:\[(?:No abstract available|deleted|removed)\]|<Media omitted>"
    r"|<@\w+> has (?:joined|left) the channel)$"
)
# Titles and labels are shorter than this on average; abstracts are longer.
_PROSE_BYTES = 120

Labels = dict[str, dict[str, str]]  # column -> file name -> value
_BLOCKS = (
    "address|article|aside|blockquote|body|caption|center|dd|div|dl|dt|figcaption|figure|footer|h[1-6]|head"
    "|header|hr|html|li|main|ol|p|pre|section|table|tbody|td|tfoot|th|thead|title|tr|ul"
)
_INLINE = (
    r"a|abbr|b|big|br|cite|code|del|em|font|i|iframe|img|inf|ins|kbd|link|mark|meta|q|s|small|span|strike|strong"
    r"|sub|sup|time|tt|u|wbr|\w+:\w+"
)
_ATTRIBUTES = (
    r"""(?:\s+(?:[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>][^\s<>]*)|nowrap|allowfullscreen|hidden))*"""
)
_TAG = rf"</?({_BLOCKS}|{_INLINE}){_ATTRIBUTES}\s*/?>"
_FORUM_TAG = r"\[(b|i|u|h[1-3]|url|quote|spoiler|list|strike)(?:=[^\]\[]*)?\]"
_ENTITY = r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});"
_ANY_MARKUP = r"<[a-zA-Z/!@#][^<>]*>|&#?\w+;|\[/\w+\]"

# Slack writes a mention as <@U02AB12CD>, and a link or channel as <address|its words>.
_SLACK_TAGS = re.compile(r"<(?:[@#][A-Z0-9]{8,}|https?://[^\s<>|]+(?=\|)|!here|!channel)(?:\|([^<>]*))?>")
_TAGS = re.compile(_TAG, re.I)
_FORUM_TAGS = re.compile(_FORUM_TAG.replace(r"\[(", r"\[/?(", 1), re.I)
_ENTITIES = re.compile(_ENTITY)
_IS_BLOCK = re.compile(_BLOCKS, re.I)
# Each stops at the next of its kind, so that many which are never closed cost no more than one.
_UNSEEN = re.compile(
    r"<(script|style)\b[^<>]*>(?:(?!<\1).)*?</\1\s*>|<!--(?:(?!<!--).)*?-->|<!doctype[^<>]*>", re.I | re.S
)
_BLANK_LINES = re.compile(r"\n[^\S\n]*+\n\s*+")
_MOST_ESCAPINGS = 3


def table_documents(
    table: Table, label: str, choice: ColumnChoice, keep_markup: bool
) -> tuple[Documents | None, list[str], int]:
    """A document for each row that has text, notes on what was decided, and the cells that held markup."""
    if not choice.text_columns:
        return None, [], 0
    cells = table.cells
    columns = [_without_placeholder(cells[name]) for name in choice.text_columns]
    # In a chat, “<b>” was typed by someone.
    plain = [] if table.is_transcript else list(map(without_markup, columns))
    marked_up = sum(number for _, number in plain)
    if marked_up and not keep_markup:
        columns = [column for column, _ in plain]
    texts = columns[0]
    if len(columns) > 1:
        joined = pc.binary_join_element_wise(*columns, pa.scalar(BREAK, pa.large_string()))
        texts = pc.utf8_trim(joined, "\n")
    names = list(table.row_names or (f"{label}:{row}" for row in range(1, len(cells) + 1)))
    if choice.id_column:
        names = [
            id.strip() or name for id, name in zip(each_text(cells[choice.id_column]), names, strict=True)
        ]
    metadata = {
        name: pc.utf8_trim_whitespace(cells[name])
        for name in cells.column_names
        if name not in choice.text_columns
    }
    notes = list(table.notes)
    if choice.guessed and cells.num_columns > 1:
        question = table.questions.get(choice.text_columns[0])
        notes.append(
            f"the text is taken from the column {quoted(choice.text_columns)}"
            + f" ({question})" * bool(question)
        )
    if marked_up and not keep_markup:
        notes.append(f"took HTML tags and entities out of {plural(marked_up, 'cell')}")
    kept = has_text(texts)
    if not kept.all():
        notes.append(f"skipped {plural(len(kept) - int(kept.sum()), 'row')} with blank text")
        names = [names[row] for row in np.flatnonzero(kept)]
        texts = _without_blanks(texts, kept)
        metadata = {name: column.filter(kept) for name, column in metadata.items()}
    origin = Origin(label, table, np.where(kept, np.cumsum(kept) - 1, -1))
    return Documents(names, texts, metadata, origins=(origin,)), [f"{label}: {n}." for n in notes], marked_up


def _without_placeholder(column: pa.ChunkedArray) -> pa.ChunkedArray:
    is_placeholder = pc.match_substring_regex(column, _PLACEHOLDER)
    return pc.if_else(is_placeholder, "", column) if pc.any(is_placeholder).as_py() else column


def _without_blanks(texts: pa.ChunkedArray, kept: np.ndarray) -> pa.ChunkedArray:
    """An empty cell takes no bytes, so dropping its offset drops it without a copy of the texts."""
    chunks, start = [], 0
    for chunk in texts.chunks:
        rows = np.flatnonzero(kept[start : start + len(chunk)])
        if len(rows):
            _, offsets, data = chunk.buffers()
            bounds = np.frombuffer(offsets, np.int64, len(chunk) + 1, 8 * chunk.offset)
            if np.array_equal(bounds[rows[:-1] + 1], bounds[rows[1:]]):
                bounds = np.append(bounds[rows], bounds[rows[-1] + 1])
                chunks.append(pa.LargeStringArray.from_buffers(len(rows), pa.py_buffer(bounds), data))
            else:
                chunks.append(chunk.take(rows))
        start += len(chunk)
    return pa.chunked_array(chunks, pa.large_string())


def label_files(table: Table, files: Sequence[LoadedFile]) -> tuple[Labels, dict[str, int]]:
    """The table's values for the files it names and each one's row, or nothing if it is no such table."""
    longest = max(prose_lengths(table).values(), default=0) if files else _PROSE_BYTES
    if longest >= _PROSE_BYTES:
        return {}, {}
    # Without their endings, names such as 1 and 2 match the ids of a table of short answers by chance.
    spellings = {file.name: _spellings(file, with_stem=longest < LABEL_BYTES) for file in files}
    matches = {column: _rows_of_files(table, column, spellings) for column in table.cells.column_names}
    key = max(matches, key=lambda column: len(matches[column]))
    if 2 * len(matches[key]) < min(len(files), len(table.cells)):
        return {}, {}
    labels: Labels = {}
    for column in table.cells.column_names:
        if column != key:
            values = table.cells[column].to_pylist()
            labels[column] = {name: values[row].strip() for name, row in matches[key].items()}
    return labels, matches[key]


def _spellings(file: LoadedFile, with_stem: bool) -> list[str]:
    path = file.entry.path.casefold()
    names = [f"{file.entry.origin.casefold()}/{path}", path, posixpath.basename(path)]
    return names + [posixpath.splitext(name)[0] for name in names if with_stem]


def _rows_of_files(table: Table, column: str, spellings: dict[str, list[str]]) -> dict[str, int]:
    rows = {
        value.strip().casefold().replace("\\", "/").removeprefix("./"): row
        for row, value in enumerate(each_text(table.cells[column]))
    }
    return {file: rows[name] for file, names in spellings.items() for name in reversed(names) if name in rows}


def without_markup(column: pa.ChunkedArray) -> tuple[pa.ChunkedArray, int]:
    """The cells' prose, and how many held HTML tags or entities, as scraped reviews often do."""
    chunks, changed = [], 0
    for chunk in column.chunks:
        suspects = pc.match_substring_regex(chunk, _ANY_MARKUP)
        cells = chunk.filter(suspects).to_pylist()
        plain = list(map(_prose, cells))
        differing = sum(before != after for before, after in zip(cells, plain, strict=True))
        chunks.append(pc.replace_with_mask(chunk, suspects, to_array(plain)) if differing else chunk)
        changed += differing
    return pa.chunked_array(chunks, column.type), changed


def _prose(cell: str) -> str:
    text, had_tags = _SLACK_TAGS.sub(r"\1", cell), False
    # An export may have escaped what was already escaped: &amp;quot; or &lt;br&gt;.
    for _ in range(_MOST_ESCAPINGS):
        if not had_tags:
            bare = _TAGS.sub(_gap, _UNSEEN.sub(" ", text))
            text, had_tags = bare, bare != text
        text, entities = _ENTITIES.subn(_character, text)
        if not entities:
            break
    if "[/" in text:
        text = _FORUM_TAGS.sub(_gap, text)
    return cell if text == cell else _BLANK_LINES.sub(BREAK, text).strip()


def _gap(tag: re.Match[str]) -> str:
    name = tag[1].lower()
    return BREAK if _IS_BLOCK.fullmatch(name) else {"br": "\n", "img": " "}.get(name, "")


def _character(entity: re.Match[str]) -> str:
    # html.unescape alone would also read the start of a name, and turn “&copying;” into “©ing;”.
    name = entity[0][1:]
    return html.unescape(entity[0]) if name.startswith("#") else html.entities.html5.get(name, entity[0])

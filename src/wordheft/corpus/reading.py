"""`read`: loading and assembling in one call."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import pandas as pd
import pyarrow as pa

from wordheft.corpus.assembling import assemble
from wordheft.corpus.corpus import Corpus
from wordheft.corpus.read_options import ReadOptions
from wordheft.errors import WordheftError
from wordheft.files.arrow_text import to_column, utf8
from wordheft.files.cell_text import LISTS, cell_text
from wordheft.files.content import Table
from wordheft.files.limits import check_documents
from wordheft.files.loading import LoadedFile, load
from wordheft.files.names import unique
from wordheft.files.sources import Entry, Upload
from wordheft.files.tables.headers import column_names
from wordheft.progress import Progress, silent

Source: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | pd.Series | pd.DataFrame


def read(
    source: Source,
    *more: Source,
    encoding: str | None = None,
    text_column: str | Sequence[str] | None = None,
    id_column: str | None = None,
    group_by: str | None = None,
    split: str | int | None = None,
    header_rows: int | None = None,
    keep_markup: bool = False,
    txt_as: str | Mapping[str, str] | None = None,
    turns: bool = False,
    label_formats: Mapping[str, str] | None = None,
    name_from: str | Sequence[str] | None = None,
    renamed: Mapping[str, str] | None = None,
    where: str | Iterable[str] | None = None,
    queries: str | None = None,
    judgements: str | None = None,
    progress: Progress = silent,
) -> Corpus:
    """Read files, folders, zips and pandas tables into a corpus.

    A file is one document, and so is each row of a table. `text_column` and `id_column` say where a
    table keeps its texts and their names. `group_by` joins the documents that share a column's value
    or a "folder"; `split` then cuts them into "paragraphs" or runs of so many words.

    The next four overrule a guess: the number of a table's `header_rows`; whether to `keep_markup` in
    cells; `txt_as` "text", "table", "chat" or "subtitles", for all .txt files or by name; and the
    `label_formats`, such as {"date": "day-first"}. With `turns`, each turn of a transcript is a document.
    `name_from` names documents by their labels, `renamed` gives some a new name, and `where` keeps those
    whose labels meet conditions such as "year >= 1945".

    Files of search `queries` and `judgements` are recognised and are no documents. To overrule that, give
    a file's name, or "" for none.
    """
    # ReadOptions accepts these looser shapes, and makes tuples of them.
    loose: dict[str, Any] = {
        "text_columns": text_column,
        "txt_as": txt_as,
        "label_formats": label_formats,
        "name_from": name_from,
        "renamed": renamed,
        "where": where,
    }
    options = ReadOptions(
        id_column=id_column,
        group_by=group_by,
        split=split,
        header_rows=header_rows,
        keep_markup=bool(keep_markup),
        turns=bool(turns),
        queries=queries,
        judgements=judgements,
        **loose,
    )
    frames, paths = [], []
    for given in (source, *more):
        is_one = isinstance(given, str | bytes | dict | pd.Series | pd.DataFrame)
        for item in given if isinstance(given, Iterable) and not is_one else [given]:
            if isinstance(item, pd.Series | pd.DataFrame):
                frames.append(item)
            elif isinstance(item, str | os.PathLike | Upload):
                paths.append(item)
            else:
                raise WordheftError(
                    f"read takes paths and pandas tables, not a {type(item).__name__}; "
                    "for texts that are in memory, use Corpus.from_texts."
                )
    files = list(map(_from_pandas, frames, unique(type(frame).__name__ for frame in frames)))
    return assemble(files + load(paths, encoding=encoding, already=files, progress=progress), options)


def _from_pandas(data: pd.Series | pd.DataFrame, name: str) -> LoadedFile:
    check_documents(len(data))
    frame = data.to_frame(data.name or "text") if isinstance(data, pd.Series) else data
    file = LoadedFile(name, Entry(name, "", 0, Upload(name, b"")), "pandas")
    if frame.empty:
        file.reason = "it is empty"
        return file
    columns = {
        column: frame.iloc[:, place].tolist()
        for place, column in enumerate(column_names([cell_text(label) for label in frame.columns]))
    }
    cells = pa.table({column: to_column(map(cell_text, values)) for column, values in columns.items()})
    lists = frozenset(
        column for column, values in columns.items() if any(isinstance(v, LISTS) for v in values)
    )
    row_names = tuple(utf8(cell_text(label)).decode() for label in frame.index)
    file.tables, file.size = (Table(cells, list_columns=lists, row_names=row_names),), cells.nbytes
    return file

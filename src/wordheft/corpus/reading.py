"""`read`: loading and assembling in one call."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import pandas as pd
import pyarrow as pa

from wordheft.corpus.assembling import assemble
from wordheft.corpus.corpus import Corpus
from wordheft.corpus.labels.conditions import warn_of_unplaced
from wordheft.corpus.read_options import ReadOptions
from wordheft.errors import WordheftError
from wordheft.files.arrow_text import to_column, utf8_bytes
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
    table_as: str | Mapping[str, str] | None = None,
    full_folders: bool = False,
    label_values: Mapping[str, Mapping[str, str]] | None = None,
    labels: Mapping[str, Mapping[str, str]] | None = None,
    where: str | Iterable[str] | None = None,
    queries: str | None = None,
    judgements: str | None = None,
    progress: Progress = silent,
) -> Corpus:
    """Read files, folders, zips and pandas tables into a corpus.

    A file is one document, and so is each row of a table. An option that is None is guessed or not applied.

    Parameters
    ----------
    source, *more : path, DataFrame, Series, or a list of them
        A path is that of a file, a folder or a zip.
    encoding : str, optional
        That of the text files.
    text_column : str or list of str, optional
        Where a table keeps its texts.
    id_column : str, optional
        The column that names a table's rows.
    group_by : str, optional
        Join the documents that share this column's value, or a "folder".
    split : "paragraphs" or int, optional
        Then cut the documents into paragraphs, or into runs of so many words.
    header_rows : int, optional
        The number of rows that a table's header takes.
    keep_markup : bool, default False
        Keep HTML tags and entities in cells.
    txt_as : str or dict, optional
        "text", "table", "chat", "subtitles", "mail", "references" or "news", for all texts or by name.
    turns : bool, default False
        Make each turn of a transcript a document.
    label_formats : dict, optional
        How to read a label, such as {"date": "day-first"}.
    name_from : str or list of str, optional
        The labels whose values name a document.
    renamed : dict, optional
        New names for some documents.
    table_as : str or dict, optional
        "labels" or "documents", for all tables that name the other files, or by name.
    full_folders : bool, default False
        Among several folders, put each one's name before those of its subfolders in the label "folder".
    label_values : dict, optional
        Values to rename or merge, such as {"party": {"Dem": "Democratic"}}.
    labels : dict, optional
        Values for single documents, such as {"a.txt": {"party": "Whig"}}.
    where : str or list of str, optional
        Keep the documents whose labels meet conditions such as "year >= 1945".
    queries, judgements : str, optional
        The name of the file of search queries and of their judgements, or "" for none.
    progress : callable, optional
        Called with the share that is done, from 0 to 1, and the name of the step.

    Returns
    -------
    Corpus
        Its `skipped` lists what could not be read, and why.

    Examples
    --------
    >>> import pandas as pd
    >>> texts = ["The ferry was late.", "The ferry sank.", "The orchard was bare."]
    >>> corpus = wordheft.read(pd.DataFrame({"text": texts, "year": [1990, 1990, 2000]}))
    >>> corpus.text(2), corpus.metadata["year"].tolist()
    ('The orchard was bare.', ['1990', '1990', '2000'])
    """
    # ReadOptions accepts these looser shapes, and makes tuples of them.
    loose: dict[str, Any] = {
        "text_columns": text_column,
        "txt_as": txt_as,
        "label_formats": label_formats,
        "name_from": name_from,
        "renamed": renamed,
        "table_as": table_as,
        "label_values": label_values,
        "labels": labels,
        "where": where,
    }
    options = ReadOptions(
        id_column=id_column,
        group_by=group_by,
        split=split,
        header_rows=header_rows,
        keep_markup=bool(keep_markup),
        turns=bool(turns),
        full_folders=bool(full_folders),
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
    corpus = assemble(files + load(paths, encoding=encoding, already=files, progress=progress), options)
    warn_of_unplaced(corpus.filters)
    return corpus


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
    decimals = frozenset(
        place for place, kind in enumerate(frame.dtypes) if pd.api.types.is_float_dtype(kind)
    )
    row_names = tuple(utf8_bytes(cell_text(label)).decode() for label in frame.index)
    file.tables = (Table(cells, list_columns=lists, row_names=row_names, decimal_columns=decimals),)
    file.size = cells.nbytes
    return file

"""A corpus: named texts, their metadata, and an account of what was read."""

from __future__ import annotations

import difflib
import hashlib
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import ArrayLike

from wordheft.corpus.documents import Origin, find_documents
from wordheft.corpus.identity import DocumentKind, Identities
from wordheft.corpus.query_set import QuerySet
from wordheft.errors import WordheftError
from wordheft.files.arrow_text import to_column, utf8_bytes
from wordheft.files.cell_text import cell_text
from wordheft.files.content import NO_PAGES, Pages
from wordheft.files.limits import Budget, max_text_bytes
from wordheft.files.names import unique
from wordheft.files.text_layouts import layout_in
from wordheft.wording import plural, quoted

# difflib takes about a second for this many names.
_MOST_NAMES_COMPARED = 20_000


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str


@dataclass(frozen=True)
class Filtered:
    """What a filter made of a corpus."""

    tally: str  # “82 of 237 documents”
    told: str  # its conditions, to follow “where”
    unplaced: str = ""  # “2 documents with no year”, which a condition on the year leaves out

    @property
    def reason(self) -> str:
        return f"where {self.told}" + f", leaving out {self.unplaced}" * bool(self.unplaced)

    def __str__(self) -> str:
        return f"{self.tally}, {self.reason}"


@dataclass(frozen=True, slots=True)
class FileReport:
    """How one file was understood. `documents` counts them before any grouping or splitting."""

    name: str
    format: str
    encoding: str | None
    documents: int
    columns: tuple[str, ...] = ()
    text_columns: tuple[str, ...] = ()
    id_column: str | None = None
    header_rows: int | None = None  # None where the format itself names the columns
    markup_cells: int = 0  # the text cells that held tags or entities
    questions: tuple[tuple[str, str], ...] = ()  # a survey's columns, and what they ask
    named_files: tuple[str, ...] = ()  # the other files that one of its columns names

    @property
    def is_labels(self) -> bool:
        return bool(self.named_files) and not self.documents

    @property
    def is_transcript(self) -> bool:
        return self.format.endswith(("Subtitles", "(subtitles)", "(chat)", "(transcript)"))

    @property
    def is_txt_read_otherwise(self) -> bool:
        return layout_in(self.format) not in (None, "text")


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Named texts with their labels. Make one with `read` or `Corpus.from_texts`.

    Attributes
    ----------
    documents : tuple of str
        The documents' names. `text(index)` gives the text at a position.
    metadata : DataFrame
        The labels, with a row for each document.
    skipped : tuple
        What was not read, each with a `name` and a `reason`.

    Examples
    --------
    >>> corpus = wordheft.Corpus.from_texts({"a": "The ferry was late.", "b": "The orchard was bare."})
    >>> corpus.documents, corpus.text(1)
    (('a', 'b'), 'The orchard was bare.')
    """

    documents: tuple[str, ...]
    # UTF-8 in Arrow takes half the memory of Python strings and is what counting works on.
    texts: pa.ChunkedArray
    metadata: pd.DataFrame
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()
    files: tuple[FileReport, ...] = ()
    _pages: Mapping[int, Pages] = field(default_factory=dict)
    label_formats: Mapping[str, str] = field(default_factory=dict)
    query_set: QuerySet = field(default_factory=QuerySet)
    origins: tuple[Origin, ...] | None = ()  # None once rows are split into several documents
    filters: tuple[Filtered, ...] = ()  # those that chose these documents, in their order
    file_places: np.ndarray = field(default_factory=lambda: np.empty(0, np.int32))  # in `files`
    decimal_labels: frozenset[str] = frozenset()  # those whose point a spreadsheet shows to be a decimal one
    texts_before_joining: pa.ChunkedArray | None = None
    joined_into: np.ndarray | None = None  # the document of each of those, unless the documents are split
    sources: np.ndarray | None = None  # as in `Identities`
    kind: DocumentKind = "text"
    # The keys that found a document to rename, or to give a label to, each with that one's name until then.
    renamed: Mapping[str, str] = field(default_factory=dict)
    relabelled: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def from_texts(cls, texts: Mapping[str, str] | Iterable[str] | pd.Series) -> Corpus:
        """Make a corpus of texts that are in memory.

        Parameters
        ----------
        texts : dict, Series or list of str
            A dict or a Series is named by its keys, and a list "1", "2"… Blank texts are skipped.

        Returns
        -------
        Corpus

        Examples
        --------
        >>> wordheft.Corpus.from_texts(["The ferry was late.", " ", "The orchard was bare."]).documents
        ('1', '3')
        """
        if isinstance(texts, str | bytes | os.PathLike | pd.DataFrame) or not isinstance(texts, Iterable):
            raise WordheftError(
                f"from_texts takes a list, dict or Series of texts, not a {type(texts).__name__}; "
                "put a single text in a list, and give a path or a DataFrame to wordheft.read."
            )
        budget = Budget(max_text_bytes())
        names, kept, blanks = [], [], 0
        for key, value in texts.items() if isinstance(texts, Mapping | pd.Series) else enumerate(texts, 1):
            if isinstance(value, bytes):
                raise WordheftError(f"Text “{key}” is bytes; decode it, or give its file to wordheft.read.")
            text = cell_text(value)
            if not text or text.isspace():
                blanks += 1
                continue
            budget.spend(len(text), 1)
            names.append(utf8_bytes(cell_text(key)).decode())
            kept.append(text)
        if not kept:
            raise WordheftError("There is no text to read; give at least one text that is not blank.")
        notes = (f"Skipped {plural(blanks, 'blank text')}.",) if blanks else ()
        return cls(tuple(unique(names)), to_column(kept), pd.DataFrame(index=range(len(kept))), notes=notes)

    def __len__(self) -> int:
        return len(self.documents)

    def __repr__(self) -> str:
        return f"<Corpus of {plural(len(self), 'document')}: {quoted(self.documents, 3)}>"

    def text(self, document: int) -> str:
        return self.texts[document].as_py()

    @property
    def label_names(self) -> list[str]:
        return list(self.metadata.columns)

    def take(self, rows: ArrayLike, *filters: Filtered) -> Subcorpus:
        """The documents at these positions, and the filter that chose them if one did."""
        return Subcorpus(self, np.asarray(rows, np.intp), (*self.filters, *filters))

    def index(self, name: str) -> int:
        """The position of the document with this name."""
        name = str(name)
        if name in self.positions:
            return self.positions[name]
        wanted = name.casefold()
        near = list(islice((known for known in self.documents if wanted in known.casefold()), 3))
        near = near or difflib.get_close_matches(name, self.documents[:_MOST_NAMES_COMPARED])
        hint = f"did you mean {quoted(near)}?" if near else f"the names are {quoted(self.documents, 5)}."
        raise WordheftError(f"No document is called “{name}”; {hint}")

    def key(self, document: int) -> str:
        """What to store, so that `find` knows the document under any name and in any company."""
        return self._identities.key(document)

    def find(self, documents: Iterable[str]) -> dict[str, int]:
        """The positions of those that are here, each given by its key or its name."""
        return find_documents(documents, self._identities, self.documents)

    def same_as(self, document: str, others: Iterable[str]) -> set[str]:
        """This key and those of the others that find the same document, having been made at other times."""
        found = self.find({document, *others})
        return {document, *(other for other in found if found[other] == found.get(document))}

    @cached_property
    def _identities(self) -> Identities:
        sources = np.arange(len(self), dtype=np.uint64) if self.sources is None else self.sources
        return Identities(self.kind, sources, self.texts)

    def file_of(self, document: int) -> FileReport:
        return self.files[self.file_places[document]]

    def documents_from(self, file: str) -> np.ndarray:
        places = [place for place, report in enumerate(self.files) if report.name == file]
        return np.flatnonzero(np.isin(self.file_places, places))

    def page_at(self, document: int, offset: int) -> int | None:
        """The PDF page that holds a character of a document, or None where there are no pages."""
        return self._pages.get(document, NO_PAGES).at(offset)

    @cached_property
    def digest(self) -> str:
        """A hash of names, texts and metadata that does not depend on how they are chunked."""
        digest = hashlib.sha256(repr((len(self), list(self.metadata.columns))).encode())
        for told in sorted(self.label_formats.items()):
            digest.update(repr(told).encode())
        metadata = pa.Table.from_pandas(self.metadata, preserve_index=False).columns
        for column in (to_column(self.documents), self.texts, *metadata):
            chunks = [chunk for chunk in column.cast(pa.large_string()).chunks if len(chunk)]
            offsets = [np.frombuffer(c.buffers()[1], np.int64, len(c) + 1, 8 * c.offset) for c in chunks]
            for bounds in offsets:
                digest.update(np.diff(bounds).tobytes())
            for chunk, bounds in zip(chunks, offsets, strict=True):
                digest.update(memoryview(chunk.buffers()[2] or b"")[bounds[0] : bounds[-1]])
        return digest.hexdigest()

    @cached_property
    def positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.documents)}


class Subcorpus(Corpus):
    """Some of a corpus's documents. Names, labels and texts are copied only if they are asked for whole."""

    whole: Corpus
    rows: np.ndarray  # the documents' positions in the whole

    def __init__(self, corpus: Corpus, rows: np.ndarray, filters: tuple[Filtered, ...]) -> None:
        if isinstance(corpus, Subcorpus):
            rows, corpus = corpus.rows[rows], corpus.whole
        shared = {part.name for part in fields(Corpus)} - {"documents", "texts", "metadata", "_pages"}
        vars(self).update(
            {name: getattr(corpus, name) for name in shared}, whole=corpus, rows=rows, filters=filters
        )
        if len(corpus.file_places):
            vars(self)["file_places"] = corpus.file_places[rows]

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def documents(self) -> tuple[str, ...]:
        return tuple(map(self.whole.documents.__getitem__, self.rows.tolist()))

    @cached_property
    def texts(self) -> pa.ChunkedArray:
        return self.whole.texts.take(self.rows)

    @cached_property
    def metadata(self) -> pd.DataFrame:
        return self.whole.metadata.iloc[self.rows].reset_index(drop=True)

    @property
    def label_names(self) -> list[str]:
        return self.whole.label_names

    def text(self, document: int) -> str:
        return self.whole.text(int(self.rows[document]))

    def page_at(self, document: int, offset: int) -> int | None:
        return self.whole.page_at(int(self.rows[document]), offset)

    def key(self, document: int) -> str:
        return self.whole.key(int(self.rows[document]))

    def find(self, documents: Iterable[str]) -> dict[str, int]:
        found = self.whole.find(documents)
        kept = np.flatnonzero(np.isin(self.rows, list(found.values())))
        places = dict(zip(self.rows[kept].tolist(), kept.tolist(), strict=True))
        return {document: places[row] for document, row in found.items() if row in places}

    def index(self, name: str) -> int:
        if str(name) in self.whole.positions and str(name) not in self.positions:
            if self.filters == self.whole.filters:
                raise WordheftError(f"“{name}” is left out as a copy; count copies, or choose its original.")
            raise WordheftError(f"The filter leaves out “{name}”; widen it, or choose another document.")
        return super().index(name)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.whole.digest.encode() + self.rows.tobytes()).hexdigest()

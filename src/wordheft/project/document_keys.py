"""The places where a project refers to documents, and the migration from names to keys."""

from __future__ import annotations

from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import replace

from wordheft.corpus.corpus import Corpus
from wordheft.corpus.identity import is_key
from wordheft.corpus.read_options import ReadOptions
from wordheft.errors import WordheftError
from wordheft.project.derived import corpus_of
from wordheft.project.project import Project

# From a document's key or name to another, or to None where what refers to it is to be left out.
Lookup = Callable[[str], str | None]


def _with_marked(project: Project, lookup: Lookup) -> Project:
    """Those with marks on words or on hits, those that are done, and those chosen for the report."""

    def each(documents: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(filter(None, map(lookup, documents)))

    queries = (replace(query, good=each(query.good), bad=each(query.bad)) for query in project.marked_queries)
    return replace(
        project.with_report(documents=each(project.report.documents)),
        marks=tuple(mark._replace(document=new) for mark in project.marks if (new := lookup(mark.document))),
        done=each(project.done),
        marked_queries=tuple(query for query in queries if query.good or query.bad),
    )


def _with_edited(reading: ReadOptions, renamed: Lookup, relabelled: Lookup) -> ReadOptions:
    return replace(
        reading,
        renamed=tuple((new, name) for old, name in reading.renamed if (new := renamed(old))),
        labels=tuple((new, label, value) for old, label, value in reading.labels if (new := relabelled(old))),
    )


def with_other_keys(project: Project, lookup: Lookup) -> Project:
    return _with_marked(replace(project, reading=_with_edited(project.reading, lookup, lookup)), lookup)


def by_names(reading: ReadOptions, corpus: Corpus) -> ReadOptions:
    """As a person would write it for this corpus."""
    return _with_edited(reading, corpus.renamed.get, corpus.relabelled.get)


def _marked(project: Project) -> set[str]:
    on_hits = (document for query in project.marked_queries for document in (*query.good, *query.bad))
    return {*(mark.document for mark in project.marks), *project.done, *on_hits, *project.report.documents}


def names_in(project: Project) -> set[str]:
    """The documents that it knows only by name, as projects of version 1 and links up to version 2 do."""
    documents = _marked(project).union(dict(project.reading.renamed))
    return {document for document in documents if not is_key(document)}


def for_present_documents(project: Project, corpus: Corpus) -> Project:
    """Without what it keeps for documents that are not in this corpus."""

    def among(keys: Container[str]) -> Lookup:
        return lambda key: key if key in keys else None

    reading = _with_edited(project.reading, among(corpus.renamed), among(corpus.relabelled))
    return _with_marked(replace(project, reading=reading), among(corpus.find(_marked(project))))


def with_keys(project: Project) -> Project:
    """With keys in place of names. A document that is not here keeps its name until its file comes."""
    # Marks had the names that the user gave, and those had the names as read.
    as_read = {name: document for document, name in project.reading.renamed}
    keys: dict[str, str] = {}
    for split in dict.fromkeys([project.reading.split, None]):
        if wanted := {as_read.get(name, name) for name in names_in(project)} - keys.keys():
            # Whatever is wrong with the project is told when it is derived.
            with suppress(WordheftError):
                corpus = corpus_of(project.with_reading(renamed=(), split=split))
                keys |= {name: corpus.key(position) for name, position in corpus.find(wanted).items()}
    project = _with_marked(project, lambda name: keys.get(as_read.get(name, name), name))
    return project.with_reading(renamed=[(keys.get(old, old), new) for old, new in project.reading.renamed])

"""Documents are named by their labels, as in “1790 Washington”, or one by one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from wordheft.corpus.documents import Documents
from wordheft.files.arrow_text import each_text
from wordheft.files.names import unique


def named_from(documents: Documents, labels: Sequence[str]) -> Documents:
    """A document that has none of the labels keeps its name, and so do groups that have lost one."""
    if not labels or not documents.metadata.keys() >= set(labels):
        return documents
    columns = (each_text(documents.metadata[label]) for label in labels)
    names = [
        " ".join(" ".join(values).split()) or name
        for name, *values in zip(documents.names, *columns, strict=True)
    ]
    return replace(documents, names=names)


def with_given_names(documents: Documents, given: Mapping[str, str]) -> tuple[Documents, dict[str, str]]:
    """Also returns the name that each renamed document had, by its key."""
    found = documents.find(given)
    if not found:
        return documents, {}
    names = unique(documents.names)
    former = {key: names[position] for key, position in found.items()}
    for key, position in found.items():
        names[position] = given[key]
    return replace(documents, names=names), former

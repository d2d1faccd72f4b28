"""Documents named by their labels, as in “1790 Washington”."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from wordheft.reading.assembly.documents import Documents
from wordheft.reading.names import unique
from wordheft.reading.texts import each_text


def named_from(documents: Documents, labels: Sequence[str]) -> Documents:
    """A document that has none of the labels keeps its name."""
    columns = (
        each_text(documents.metadata[documents.label(wanted, "to name documents by")]) for wanted in labels
    )
    names = [
        " ".join(" ".join(values).split()) or name
        for name, *values in zip(documents.names, *columns, strict=True)
    ]
    return replace(documents, names=names)


def final_names(names: Sequence[str], renamed: Mapping[str, str]) -> tuple[str, ...]:
    """All different. A document that is renamed is found by the name that it would have had."""
    distinct = unique(names)
    return tuple(unique(renamed.get(name, name) for name in distinct) if renamed else distinct)

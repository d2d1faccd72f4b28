"""Queries that the user typed, and their marks on the hits."""

from __future__ import annotations

from dataclasses import dataclass

from wordheft.reading.query_sets import plain_id


@dataclass(frozen=True)
class MarkedQuery:
    """Documents are held by name, so that the marks outlive a change of the files or the word options."""

    text: str
    good: tuple[str, ...] = ()
    bad: tuple[str, ...] = ()


def toggled(marked: tuple[MarkedQuery, ...], text: str, document: str, good: bool) -> tuple[MarkedQuery, ...]:
    """With this hit marked, or with its mark cleared if it has that mark already."""
    old = next((query for query in marked if plain_id(query.text) == plain_id(text)), MarkedQuery(text))
    verdicts = dict.fromkeys(old.good, True) | dict.fromkeys(old.bad, False)
    if verdicts.pop(document, None) is not good:
        verdicts[document] = good
    new = MarkedQuery(
        old.text,
        tuple(name for name in verdicts if verdicts[name]),
        tuple(name for name in verdicts if not verdicts[name]),
    )
    changed = [new if query is old else query for query in marked] if old in marked else [*marked, new]
    return tuple(query for query in changed if query.good or query.bad)

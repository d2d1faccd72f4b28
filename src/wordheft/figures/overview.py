"""Every document's keywords as they are handed in, each list in a row."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from wordheft.counts.lookup.term_names import term_names
from wordheft.figures import markup
from wordheft.figures.decision_buttons import decision_buttons, decisions_line
from wordheft.figures.tie_line import rest_of_tie, tie_line
from wordheft.ranking.decisions import Mark
from wordheft.ranking.keyword_lists import KeywordLists
from wordheft.ranking.list_changes import ListChanges


def _undecided(word: str, tag: str) -> str:
    """Bare, since a frame holds hundreds. The page gives it the buttons of the template."""
    return f"<{tag}>{markup.text(word)}</{tag}>"


def _buttons(label: str = "", is_kept: bool = False) -> str:
    return (
        f'<button data-action="word">{markup.text(label)}</button>'
        f'<span class="wh-chip-buttons">{decision_buttons(label, is_kept)}</span>'
    )


def _decided(mark: Mark, live: bool) -> str:
    note = f" <small>{markup.text(f'was {mark.word}' if mark.name and live else mark.kind)}</small>"
    if not live:
        return f'<span class="wh-chip decided">{markup.isolated(mark.label)}{note}</span>'
    word, buttons = markup.text(mark.word), _buttons(mark.label, is_kept=True)
    return f'<span class="wh-chip decided" data-word="{word}" tabindex="-1">{buttons}{note}</span>'


def overview(
    lists: KeywordLists,
    documents: Iterable[int],
    *,
    live: bool = True,
    changes: ListChanges | None = None,
    opens_ties: bool = False,
) -> str:
    """Without `live`, nothing is a button, and no word is named that was rejected or renamed.

    With `opens_ties`, the tied words that a table takes are shown like the others.
    """
    ranking, decisions = lists.ranking, lists.decisions
    counts, is_new, left = ranking.cells.counts, [False] * len(ranking), dict[int, list[str]]()
    if changes:
        is_new = np.isin(ranking.cells.places, changes.entered.places).tolist()
        words = term_names(counts).shown(changes.left.terms)
        for document, word in zip(changes.left.documents.tolist(), words, strict=True):
            left.setdefault(document, []).append(word)

    def row(document: int) -> tuple[str, str]:
        parts = [
            _decided(each.mark, live)
            if each.mark
            else _undecided(each.word, "ins" if is_new[each.row or 0] else "bdi")
            for each in lists.of(document)
            if opens_ties or not each.is_folded
        ]
        if tie := ranking.ties.get(document):
            parts.append(
                rest_of_tie(tie, document)
                if opens_ties
                else tie_line(tie, action="word" * live, document=document, tells_taken=True)
            )
        parts = parts or ["no keywords"]
        parts += [_undecided(word, "del") for word in left.get(document, ())]
        parts.append(decisions_line(decisions, document) if live else "")
        name, kind = counts.documents[document], "wh-keywords" + " wh-steady" * live
        return (
            (markup.button(name, "document", document) if live else markup.text(name))
            + ' <small class="done">done</small>' * (document in decisions.done),
            f'<div class="{kind}" data-document="{document}">{" ".join(parts)}</div>',
        )

    table = markup.table(
        "Top words of each document", ("document", "top words, best first"), map(row, documents)
    )
    return f'<div class="wh-overview">{table}</div>' + f"<template>{_buttons()}</template>" * live

"""Every document's keywords, each on a line."""

from __future__ import annotations

from collections.abc import Iterable

from wordheft.figures import markup
from wordheft.figures.decision_buttons import hide_button
from wordheft.figures.tie_line import tie_line
from wordheft.ranking.keyword_lists import KeywordLists


def overview(lists: KeywordLists, documents: Iterable[int], *, live: bool = True) -> str:
    """Each document's top words on a line. Without `live`, nothing is a button."""
    ranking = lists.ranking
    names, words = ranking.cells.counts.documents, dict[int, list[str]]()
    own = ranking.above_tie
    for document, word in zip(own.cells.documents.tolist(), own.words, strict=True):
        shown = markup.word(word, document=document) + hide_button(word) if live else markup.text(word)
        words.setdefault(document, []).append(f'<span class="wh-chip" dir="auto">{shown}</span>')
    for document, tie in ranking.ties.items():
        words.setdefault(document, []).append(tie_line(tie, action="word" * live, document=document))
    rows = (
        (
            markup.button(names[document], "document", document) if live else markup.text(names[document]),
            " ".join(words.get(document, ["no keywords"])),
        )
        for document in documents
    )
    return markup.table("Top words of each document", ("document", "top words, best first"), rows)

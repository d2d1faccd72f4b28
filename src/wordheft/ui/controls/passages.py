"""Lists of passages, which any page can show: the labels that head them, and which one is read further."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import streamlit as st

from wordheft.counts.counts import Counts
from wordheft.export.result_files import spreadsheet
from wordheft.figures.quote_blocks import MOST_READ, quote_block
from wordheft.groups.attribution import NAME, usual_attribution
from wordheft.memo import memoised
from wordheft.project.session import Session
from wordheft.ranking.concordance import documents_table
from wordheft.ranking.quotes import Span, marks_in, quoted_text
from wordheft.ui.controls.downloads import download, file_name
from wordheft.ui.controls.widgets import chosen, page_of, row, say
from wordheft.ui.live.exchange import Click
from wordheft.ui.live.panels import panel
from wordheft.wording import plural

_DOCUMENTS_A_PAGE = 10
_MOST_LABELS = 4
# The characters that a passage shows on each side of its hit, after each click on “Read more”.
_REACHES = (0, 150, 600, 1500, 2 * MOST_READ)


def label_picker(session: Session) -> list[str]:
    """One choice serves every page."""
    corpus, comparison = session.counts.whole.corpus, session.project.groups.comparison
    usual = usual_attribution(corpus, comparison.label if comparison else None)
    if not corpus.label_names:
        return usual
    return chosen(
        session,
        st.multiselect,
        "Labels to show",
        "hit-labels",
        usual,
        page="word",
        options=list(dict.fromkeys([*corpus.label_names, NAME])),
        max_selections=_MOST_LABELS,
        width=380,
    )


@dataclass(frozen=True)
class ReadFurther:
    """Which passage of a list the user has opened, and how far. It is kept in the view."""

    session: Session
    name: str

    def _step(self, key: str) -> int:
        match self.session.view.choice(self.session.view.page, f"{self.name}-open"):
            case [opened, int(step)] if opened == key and 0 <= step < len(_REACHES):
                return step
        return 0

    def _open(self, key: str, step: int) -> None:
        self.session.choose(self.session.view.page, **{f"{self.name}-open": [key, step]})

    def reach(self, key: str) -> int:
        return _REACHES[self._step(key)]

    def more(self, click: Click) -> None:
        self._open(click["value"], min(self._step(click["value"]) + 1, len(_REACHES) - 1))

    def toggle(self, click: Click) -> None:
        self._open(click["value"], int(not self._step(click["value"])))


@memoised(4)
def _marks(counts: Counts, documents: tuple[int, ...], words: tuple[str, ...]) -> list[list[Span]]:
    return list(marks_in(counts, np.array(documents), words))


def document_passages(
    session: Session, name: str, members: np.ndarray, words: Sequence[str], title: str
) -> None:
    """Lists the documents for which `members` is true, with `words` marked. `title` names the CSV."""
    counts, documents = session.counts, np.flatnonzero(members)
    if not len(documents):
        say("There are no such documents.", "muted")
        return
    with row():
        labels = label_picker(session)
        download(
            "Download these documents (CSV)",
            lambda: spreadsheet(documents_table(counts, documents, words)),
            f"{file_name(title)}.csv",
            f"csv-{name}",
        )
    listed, further = st.container(key=name), ReadFurther(session, name)
    shown = tuple(documents[page_of(len(documents), _DOCUMENTS_A_PAGE, f"{name}-page", "Documents")].tolist())
    blocks = []
    for document, marks in zip(shown, _marks(counts, shown, tuple(words)), strict=True):
        key = str(counts.rows[document])
        quote = quoted_text(counts, document).excerpt(marks, further.reach(key))
        n_hits = len(dict(marks))
        note = f"{plural(n_hits, 'hit')} in this document" * (n_hits > len(quote.pieces) // 2)
        blocks.append(quote_block(counts.corpus, quote, labels, key, note))
    with listed:
        panel(name, "".join(blocks), more=further.more)

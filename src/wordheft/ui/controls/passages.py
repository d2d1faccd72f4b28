"""Lists of passages, which any page can show: the labels that head them, and which one is read further."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
import streamlit as st

from wordheft.counts.counts import Counts
from wordheft.export.result_files import spreadsheet
from wordheft.figures.quote_blocks import REACHES, quote_block
from wordheft.groups.attribution import NAME, usual_attribution
from wordheft.memo import memoised
from wordheft.project.session import Session
from wordheft.ranking.concordance import documents_table
from wordheft.ranking.quotes import Span, marks_in, quoted_text
from wordheft.ui.controls.downloads import download, file_name
from wordheft.ui.controls.widgets import chosen, page_of, row, say
from wordheft.ui.live.panels import panel
from wordheft.wording import plural

_DOCUMENTS_A_PAGE = 10
_MOST_LABELS = 4


def label_picker(session: Session, grouped_by: str | None = None) -> list[str]:
    """One choice serves every page."""
    corpus, comparison = session.counts.whole.corpus, session.project.groups.comparison
    usual = usual_attribution(corpus, grouped_by or (comparison.label if comparison else None))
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


def passage_panel(session: Session, name: str, draw: Callable[[Callable[[str], int]], str]) -> None:
    """One of its passages can be open. `draw` is told how far each is, by its key, among the `REACHES`."""
    page, choice = session.view.page, f"{name}-open"
    steps = {str(step): step for step in range(len(REACHES))}
    opened, _, step = str(session.view.choice(page, choice)).partition(" ")
    html = draw(lambda key: steps.get(step, 0) if key == opened else 0)
    panel(name, html, reach=lambda click: session.choose(page, **{choice: click["value"]}))


@memoised(4)
def _marks(counts: Counts, documents: tuple[int, ...], words: tuple[str, ...]) -> list[list[Span]]:
    return list(marks_in(counts, np.array(documents), words))


def document_passages(
    session: Session,
    name: str,
    members: np.ndarray,
    words: Sequence[str],
    title: str,
    grouped_by: str | None = None,
) -> None:
    """Lists the documents for which `members` is true, with `words` marked. `title` names the CSV."""
    counts, documents = session.counts, np.flatnonzero(members)
    if not len(documents):
        say("There are no such documents.", "muted")
        return
    with row():
        labels = label_picker(session, grouped_by)
        download(
            "Download these documents (CSV)",
            lambda: spreadsheet(documents_table(counts, documents, words)),
            f"{file_name(title)}.csv",
            f"csv-{name}",
        )
    listed = st.container(key=name)
    shown = tuple(documents[page_of(len(documents), _DOCUMENTS_A_PAGE, f"{name}-page", "Documents")].tolist())

    def block(document: int, marks: list[Span], step_of: Callable[[str], int]) -> str:
        step = step_of(key := str(counts.rows[document]))
        quote, n_hits = quoted_text(counts, document).excerpt(marks, REACHES[step]), len(marks)
        note = f"{plural(n_hits, 'hit')} in this document" * (n_hits > 1 and quote.n_characters_left_out > 0)
        return quote_block(counts.corpus, quote, labels, key, step, note)

    marked = list(zip(shown, _marks(counts, shown, tuple(words)), strict=True))
    with listed:
        passage_panel(session, name, lambda step_of: "".join(block(*each, step_of) for each in marked))

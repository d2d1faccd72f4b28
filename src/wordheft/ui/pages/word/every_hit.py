"""The concordance of a word in the whole selection, or in some of its documents."""

from __future__ import annotations

from functools import partial

import numpy as np
import streamlit as st

from wordheft.export.result_files import spreadsheet
from wordheft.figures.concordance_lines import concordance_html
from wordheft.groups.attribution import attribution, usual_attribution
from wordheft.project.session import Session
from wordheft.ranking.concordance import concordance_table, every_hit, hits_sentence, sorted_hits
from wordheft.ui.controls.downloads import download, file_name
from wordheft.ui.controls.passages import label_picker, passage_panel
from wordheft.ui.controls.widgets import chosen, page_of, row
from wordheft.wording import listed, plural

_ORDERS = {"text": "place in the text", "left": "word before", "right": "word after"}
_HITS_A_PAGE = 25


def _members(session: Session) -> np.ndarray | None:
    """Of the scope, unless a filter or a changed label has left it no document."""
    members = session.view.scope.members(session.counts.corpus) if session.view.scope else None
    return members if members is not None and members.any() else None


def sentence(session: Session, word: str) -> str:
    hits, scope, members = every_hit(session.counts, word), session.view.scope, _members(session)
    if not scope:
        return hits_sentence(hits, word)
    corpus = session.counts.corpus
    if members is None:
        gone = f"None of the documents {scope.told(corpus)} is left, so all hits are shown."
        return f"{gone} {hits_sentence(hits, word)}"
    if not scope.keys:
        return hits_sentence(hits, word, members, scope.told(corpus))
    labels = usual_attribution(session.counts.whole.corpus)
    names = [f"“{attribution(corpus, document, labels)}”" for document in np.flatnonzero(members).tolist()]
    return f"“{word}” occurs {plural(int(members[hits.documents].sum()), 'time')} in {listed(names)}."


def way_to_all(session: Session, word: str) -> None:
    hits, members = every_hit(session.counts, word), _members(session)
    if members is not None and not members[hits.documents].all():
        st.button(f"Show all {plural(len(hits), 'hit')}", on_click=session.look, kwargs={"scope": None})


def show(session: Session, word: str) -> None:
    hits, members = every_hit(session.counts, word), _members(session)
    is_shown = np.ones(len(hits), bool) if members is None else members[hits.documents]
    if not is_shown.any():
        return
    with row():
        shown_labels = label_picker(session)
        labels = [name for name in shown_labels if name in session.counts.corpus.label_names]
        orders = _ORDERS | ({"label": "first label"} if labels else {})
        order = chosen(
            session,
            st.segmented_control,
            "Sort by",
            "hit-order",
            "text",
            options=list(orders),
            format_func=orders.get,
            required=True,
        )
        ordered = sorted_hits(hits, order, next(iter(labels), None))
        ordered = ordered[is_shown[ordered]]
        name = f"{file_name('every hit of', word)}.csv"
        download("Download CSV", lambda: spreadsheet(concordance_table(hits, ordered)), name, "csv-hits")
    lines = st.container(key="hits")
    shown = ordered[page_of(len(ordered), _HITS_A_PAGE, f"hits-page-{order}", "Hits")]
    with lines:
        passage_panel(session, "hits", partial(concordance_html, hits, shown, shown_labels))

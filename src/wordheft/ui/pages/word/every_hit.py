"""The concordance of a word in the whole selection."""

from __future__ import annotations

import streamlit as st

from wordheft.export.result_files import spreadsheet
from wordheft.figures.concordance_lines import concordance_html
from wordheft.groups.group_choices import suggested_label, suggested_time
from wordheft.project.session import Session
from wordheft.ranking.concordance import concordance_table, every_hit, hits_sentence, sorted_hits
from wordheft.ui.controls.downloads import download, file_name
from wordheft.ui.controls.widgets import chosen, page_of, row
from wordheft.ui.live.panels import panel

_ORDERS = {"text": "place in the text", "left": "word before", "right": "word after"}
_HITS_A_PAGE = 25
_MOST_LABELS = 3


def _usual_labels(session: Session) -> list[str]:
    corpus, groups = session.counts.whole.corpus, session.project.groups
    picks = ((groups.comparison, suggested_label(corpus)), (groups.timeline, suggested_time(corpus)))
    names = (choice.label if choice else label.name if label else None for choice, label in picks)
    return [name for name in dict.fromkeys(names) if name in corpus.label_names]


def sentence(session: Session, word: str) -> str:
    return hits_sentence(every_hit(session.counts, word), word)


def show(session: Session, word: str) -> None:
    hits, label_names = every_hit(session.counts, word), session.counts.corpus.label_names
    if not len(hits):
        return
    with row():
        labels = []
        if label_names:
            labels = chosen(
                session,
                st.multiselect,
                "Labels to show",
                "hit-labels",
                _usual_labels(session),
                options=label_names,
                max_selections=_MOST_LABELS,
                width=300,
            )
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
        name = f"{file_name('every hit of', word)}.csv"
        download("Download CSV", lambda: spreadsheet(concordance_table(hits, ordered)), name, "csv-hits")
    lines = st.container(key="hits")
    shown = ordered[page_of(len(hits), _HITS_A_PAGE, f"hits-page-{order}", "Hits")]
    with lines:
        panel("hits", concordance_html(hits, shown, labels))

"""One word explained."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import streamlit as st

from wordheft.corpus.labels.corpus_labels import label_of
from wordheft.counts.counting_notes import left_out_df_note
from wordheft.counts.lookup.places import commonest_words, documents_holding, positions
from wordheft.counts.lookup.term_lookup import look_up
from wordheft.counts.lookup.term_names import term_names
from wordheft.export.result_files import spreadsheet
from wordheft.figures import markup
from wordheft.figures.arithmetic import quantity_table, worked_html
from wordheft.figures.dispersion_plots import position_plot, spread_plot
from wordheft.figures.quote_blocks import REACHES, quote_block
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.ranking.bursts import BY_BURST
from wordheft.ranking.dispersion import MOST_BARS, across_documents, as_bars
from wordheft.ranking.explanation import cell_of, why_above, worked_score
from wordheft.ranking.keyword_places import spans_of
from wordheft.ranking.narration import weighting_name
from wordheft.ranking.quotes import Span, quoted_text
from wordheft.ranking.word_status import WordStatus, word_meant, word_status
from wordheft.scoring.cells import Cells
from wordheft.scoring.presets import in_effect
from wordheft.scoring.weighting import Weighting
from wordheft.ui.controls.downloads import download, file_name
from wordheft.ui.controls.figure_controls import draw
from wordheft.ui.controls.filter_bar import ask_about_label
from wordheft.ui.controls.merging import merge_or_rename
from wordheft.ui.controls.passages import label_picker, passage_panel
from wordheft.ui.controls.picker import document_picker
from wordheft.ui.controls.widgets import chosen, controlled, page_of, row, say, tabs
from wordheft.ui.live.decision_clicks import DECIDING, start_theme
from wordheft.ui.live.panels import panel
from wordheft.ui.navigation import MAIN_PAGES
from wordheft.ui.pages.word import every_hit
from wordheft.wording import listed, readable

_PASSAGES_A_PAGE = 6
_ROWS_A_PAGE = 20
_MOST_CURVES = 8


def show(session: Session) -> None:
    document_view, counts = session.document_view, session.counts
    scored = _scored_words(session, session.weighting)
    leading = scored or document_view.ranking(BY_BURST).words or commonest_words(counts, session.document, 1)
    # The baseline's best word, so that the page keeps its subject while sliders move.
    typed = session.view.word.strip() or next(
        iter(_scored_words(session, session.project.baseline) or leading), ""
    )
    is_about_all = session.view.choice("word", "tab") == "hits"
    with row():
        back = session.view.choice("word", "back")
        back = back if back in list(MAIN_PAGES) else HOME
        st.button(
            f"Back to {MAIN_PAGES[back]}", icon=":material/arrow_back:", on_click=session.go, args=(back,)
        )
        document_picker(session, disabled=is_about_all)
        controlled(
            st.text_input,
            "Word or phrase",
            "word",
            typed,
            lambda word: session.look(word=word),
            width=260,
            max_chars=200,
        )
    if not typed:
        say("This document has no words. Choose another, or type a word.", "problem")
        return
    found = word_status(document_view, session.weighting, typed)
    typed = typed if is_about_all else word_meant(document_view, typed)
    links = ", ".join(map(markup.word, found.alternatives))
    sentence = every_hit.sentence(session, typed) if is_about_all else found.sentence
    panel(
        "standing",
        markup.paragraph(sentence, "note lead") + f'<p class="wh-text">See {links}</p>' * bool(links),
    )
    with row():
        if is_about_all:
            every_hit.way_to_all(session, typed)
        else:
            _ways_on(session, found)
        if found.term is not None or len(positions(counts, session.document, typed)):
            merge_or_rename(session, typed, found.term, leading)
        if is_about_all:
            st.button("Make a theme of it", on_click=start_theme, args=(session, {"value": typed}))
    views = {
        "arithmetic": ("The arithmetic", lambda: _arithmetic(session, typed, found, scored)),
        "context": ("In context", lambda: _context(session, typed)),
        "hits": ("Every hit", lambda: every_hit.show(session, typed)),
        "across": ("Across documents", lambda: _across(session, typed, found)),
        "where": ("Where it occurs", lambda: _where(session, typed, leading[:3])),
    }
    tabs(session, views)


def _scored_words(session: Session, weighting: Weighting) -> list[str]:
    """Those of the list, as the text has them."""
    keywords = session.document_view.keywords(weighting).of(session.document)
    return [keyword.word for keyword in keywords if keyword.row is not None]


def _ways_on(session: Session, found: WordStatus) -> None:
    if found.mark:
        click = {"value": found.mark.word, "document": session.document}
        st.button("Take that decision back", on_click=DECIDING["take_back"], args=(session, click))
    if remedy := found.remedy:

        def cured(project: Project) -> Project:
            return project.with_recipe(replace(project.recipe, words=remedy.words, listing=remedy.listing))

        st.button(remedy.label, on_click=session.change, args=(remedy.label.lower(), cured))
    if found.term is not None and cell_of(session.counts, session.document, found.term) is None:
        cells = Cells.of_terms(session.counts, np.array([found.term]))
        most = int(cells.documents[cells.count.argmax()])
        st.button("Go to the document that has it most", on_click=session.look_at, args=(most,))


def _not_counted(session: Session, typed: str) -> str:
    holds = documents_holding(session.counts, typed)
    if not holds.any():
        return "It has no score, and no passage to show."
    tabs_find = (
        "The tabs “In context”, “Every hit” and “Where it occurs” still find it in the text."
        if holds[session.document]
        else "The tab “Every hit” finds it in other documents."
    )
    return f"It is not counted as one term, so it has no score. {tabs_find}"


def _arithmetic(session: Session, typed: str, found: WordStatus, keywords: list[str]) -> None:
    view, counts = session.document_view, session.counts
    cell = None if found.term is None else cell_of(counts, session.document, found.term)
    if cell is None:
        say(
            _not_counted(session, typed)
            if found.term is None
            else "It has no score here. “Across documents” shows where it does occur."
        )
        return
    weightings = {"Current": session.weighting}
    if in_effect(session.project.baseline) != in_effect(session.weighting):
        weightings["Baseline"] = session.project.baseline
    for column, (role, weighting) in zip(st.columns(2, gap="medium"), weightings.items(), strict=False):
        standing, steps = view.keyword_standing(weighting, cell.terms)[0], worked_score(cell, weighting)
        has_rank = standing.is_top if view.is_done else standing.rank
        title = f"{role}, {weighting_name(weighting)}: {standing.phrase() if has_rank else 'not listed'}"
        with column:
            panel(f"worked-{role}", markup.heading(title) + worked_html(steps) + quantity_table(steps))
    if counts.reference:
        say(f"N and df are those of {counts.reference.label(counts)}.", "muted")
    if note := left_out_df_note(counts, int(cell.terms[0])):
        say(note, "muted")

    variants = [word for word in keywords if look_up(counts, word, session.document).term != found.term]
    rival = chosen(
        session,
        st.selectbox,
        "Why does it rank above or below …",
        "rival",
        next(iter(variants), None),
        options=variants,
        accept_new_options=True,
        placeholder="Choose or type a word",
        width=300,
    )
    if rival:
        other = word_status(session.document_view, session.weighting, rival)
        other_cell = None if other.term is None else cell_of(counts, session.document, other.term)
        if other_cell is None or other.term == found.term:
            say(other.sentence, "note")
        else:
            say(why_above(session.document_view, session.weighting, cell, other_cell), "note")


def _context(session: Session, typed: str) -> None:
    counts, document = session.counts, session.document
    marks = spans_of(counts, document, typed)
    if not marks:
        say("It does not occur in this document.")
        return
    labels, passages, text = label_picker(session), st.container(), quoted_text(counts, document)
    shown = marks[page_of(len(marks), _PASSAGES_A_PAGE, "context-page", "Occurrences")]

    def block(hit: Span, step_of: Callable[[str], int]) -> str:
        step = step_of(key := f"{counts.rows[document]}:{hit[0]}")
        return quote_block(counts.corpus, text.around(hit, [hit], REACHES[step]), labels, key, step)

    with passages:
        passage_panel(session, "context", lambda step_of: "".join(block(hit, step_of) for hit in shown))


def _across(session: Session, typed: str, found: WordStatus) -> None:
    if found.term is None:
        say(_not_counted(session, typed))
        return
    counts, word = session.counts, term_names(session.counts).shown(np.array([found.term]))[0]
    with row():
        measure = chosen(
            session,
            st.segmented_control,
            "Show",
            "measure",
            "score",
            options=("score", "count"),
            required=True,
        )
        columns = list(counts.corpus.metadata.columns)
        column = (
            chosen(
                session,
                st.selectbox,
                "Order by",
                "order",
                None,
                options=columns,
                index=None,
                placeholder="the corpus's order",
                width=210,
            )
            if columns
            else None
        )
    if column and (question := label_of(counts.corpus, column).question):
        ask_about_label(session, question, "order")
    table = across_documents(counts, session.weighting, found.term, column)
    note = ""
    if measure == "score" and not table["score"].any():
        measure, note = "count", "It scores 0 in every document, so its count is drawn."
    draw("spread", spread_plot(word, as_bars(table), measure, len(table) > MOST_BARS, note))

    holding = table[table["count"] > 0]
    listing = st.container()
    rows = [
        (markup.button(entry.document, "choose", entry.Index), f"{entry.count:,}", readable(entry.score))
        for entry in holding.iloc[
            page_of(len(holding), _ROWS_A_PAGE, "spread-page", "Documents")
        ].itertuples()
    ]
    with listing:
        html = markup.table(
            "The documents that hold it", ("documents that hold it", "count", "score"), rows, numeric=(1, 2)
        )
        panel("holding", html)
    export = table.rename(columns={"value": column})
    download(
        "Download CSV", lambda: spreadsheet(export), f"{file_name(word, 'by document')}.csv", "spread-csv"
    )


def _where(session: Session, typed: str, keywords: list[str]) -> None:
    counts, document = session.counts, session.document
    # Fixed when the word or the document changes, so that the curves hold still while sliders move.
    occasion = [session.document_name, typed]
    if session.view.choice("word", "drawn-for") != occasion:
        opening = list(dict.fromkeys([typed, *keywords, *commonest_words(counts, document, 3)]))
        session.choose("word", **{"drawn-for": occasion, "drawn": opening})
    words = chosen(
        session,
        st.multiselect,
        "Words to draw",
        "drawn",
        [typed],
        options=[],
        accept_new_options=True,
        max_selections=_MOST_CURVES,
        placeholder="Type a word",
    )
    present = [word for word in words if len(positions(counts, document, word))]
    if absent := [f"“{word}”" for word in words if word not in present]:
        say(f"Not in this document: {listed(absent)}.", "note")
    if not present:
        say("Type a word of this document above to see where it occurs.")
        return
    draw("density", position_plot(counts, document, present))

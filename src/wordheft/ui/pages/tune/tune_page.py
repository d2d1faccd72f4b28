"""Tuning by example: mark keywords or hits, watch the quality, let the search move the sliders."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import streamlit as st

from wordheft.figures import markup
from wordheft.figures.home_panels import formula_line
from wordheft.figures.keyword_list import fact_columns, keyword_list
from wordheft.memo import memoised
from wordheft.progress import Progress
from wordheft.project.deciding import with_mark
from wordheft.project.marking import check_gold_column
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ranking.decisions import Mark
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.keyword_lists import KeywordLists
from wordheft.ranking.narration import weighting_name, why_no_keywords
from wordheft.scoring.presets import in_effect
from wordheft.scoring.weighting import Weighting
from wordheft.tuning.keyword_tuner import tune_for_keywords
from wordheft.tuning.marks import Marks
from wordheft.tuning.quality import Quality, judge
from wordheft.ui.controls.live_panels import LivePanels
from wordheft.ui.controls.picker import document_picker
from wordheft.ui.controls.widgets import chosen, controlled, row, say, tabs
from wordheft.ui.live.frames import Frames
from wordheft.ui.pages.tune.search import search_tab
from wordheft.wording import plural

_MEASURES = {
    "precision": "how much of the list is good",
    "recall": "how many of the good ones are listed",
    "F": "the two in one number",
}
_of_baseline = memoised(1)(judge)


def show(session: Session) -> Frames | None:
    page = LivePanels(session)
    views = {
        "keywords": ("Keywords", lambda: _keywords(session, page)),
        "search": ("Search", lambda: search_tab.show(session, page)),
    }
    query_set = session.counts.corpus.query_set
    tabs(session, views, "search" if query_set.texts or query_set.grades else None)
    return page.frame if page.is_complete else None


def _keywords(session: Session, page: LivePanels) -> None:
    with row():
        document_picker(session)
        st.button(
            "Next document",
            on_click=session.look_at,
            args=((session.document + 1) % len(session.counts.documents),),
        )
        k = chosen(
            session, st.number_input, "Keywords to judge", "k", 10, min_value=1, max_value=100, width=130
        )
        _gold_column(session)
    left, right = st.columns(2, gap="medium")
    with left, st.container(key="keywords"):
        _marking(session, page)
    with right:
        view, marks = session.document_view, session.marks
        page.panel("quality", lambda project: _quality(view, marks, k, project))
        _tuning(session, page, k)


def _gold_column(session: Session) -> None:
    columns = list(session.counts.corpus.metadata.columns)

    def use(column: str) -> None:
        def update(project: Project) -> Project:
            if column:
                check_gold_column(session.counts.corpus, column)
            return replace(project, gold_column=column or None)

        session.change("choose the column of right answers", update)

    if columns:
        controlled(
            st.selectbox,
            "Column of right answers",
            "gold",
            session.project.gold_column if session.project.gold_column in columns else "",
            use,
            options=["", *columns],
            format_func=lambda column: column or "(none)",
            width=210,
            help="A column that holds each document's true (gold) keywords, as a list or with semicolons "
            "between them.",
        )


def _marking(session: Session, page: LivePanels) -> None:
    view, marks = session.document_view, session.marks

    def mark(word: str, good: bool) -> None:
        new = Mark(view.counts.corpus.key(view.document), word, good)
        session.change(f"mark “{word}”", lambda project: with_mark(project, session.counts, new))

    page.panel(
        "marking",
        lambda project: _list_to_mark(view, marks, project.weighting),
        good=lambda click: mark(click["value"], True),
        bad=lambda click: mark(click["value"], False),
    )


def _list_to_mark(view: DocumentView, marks: Marks, weighting: Weighting) -> str:
    ranking = view.ranking(weighting)
    if not len(ranking):
        why = why_no_keywords(view.counts, weighting, view.document, view.listing)
        return markup.paragraph(why, "problem")
    terms, words = ranking.cells.terms, ranking.words
    if tie := ranking.tie:
        terms, words = np.concatenate([terms, tie.terms[: len(tie.words)]]), [*words, *tie.words]
    verdicts = dict(zip(words, marks.verdicts(view.counts, view.document, terms), strict=True))

    def buttons(word: str) -> str:
        return "".join(
            markup.button(
                sign,
                verdict,
                word,
                spoken=f"{word} is {verdict}",
                kind="mark",
                pressed=verdicts[word] is good,
            )
            for sign, verdict, good in (("✓", "good", True), ("✗", "bad", False))
        )

    html = markup.heading("Mark each keyword good ✓ or bad ✗") + keyword_list(
        KeywordLists(ranking), fact_columns(ranking, ("count", "df")), buttons=lambda each: buttons(each.word)
    )
    if gold := marks.gold.get(view.document):
        html += markup.paragraph(f"Right answers: {'; '.join(forms[0] for forms in gold)}", "muted")
    return html


def _values(quality: Quality) -> tuple[float, ...]:
    return quality.precision, quality.recall, quality.f


def _quality(view: DocumentView, marks: Marks, k: int, project: Project) -> str:
    html = markup.heading(f"How good is the top {k}?")
    if marks.documents:
        now = judge(view.counts, project.weighting, marks, k, view.listing)
        before = _of_baseline(view.counts, project.baseline, marks, k, view.listing)
        columns = {
            f"at {k}": [f"<b>{name}</b><br><small>{meaning}</small>" for name, meaning in _MEASURES.items()],
            "current setting": [markup.bar(value, f"{value:.1%}") for value in _values(now)],
        }
        if in_effect(project.weighting) != in_effect(project.baseline):
            columns["baseline"] = [f"{value:.1%}" for value in _values(before)]
        tally = (
            f"{marks.n_good:,} good and {marks.n_bad:,} bad in "
            f"{plural(len(marks.documents), 'document')}. {now.rule}"
        )
        html += markup.table("Quality", list(columns), zip(*columns.values(), strict=True), numeric=(2,))
        html += markup.paragraph(tally, "muted")
    else:
        html += markup.paragraph(
            "Mark some keywords on the left, in several documents if you can. "
            "Precision, recall and F then appear here, and follow the sliders.",
            "note",
        )
    return html + formula_line(project.weighting)


def _tuning(session: Session, page: LivePanels, k: int) -> None:
    def verdict() -> str | None:
        """Of the search that led to the project as it is."""
        return (session.remembered("tuning") or {}).get(k)

    def work(progress: Progress) -> None:
        if verdict():
            return
        project = session.project
        tuned = tune_for_keywords(
            session.counts, project.weighting, session.marks, k, project.listing, progress=progress
        )
        recipe = replace(project.recipe, weighting=tuned.weighting, listing=tuned.listing)
        session.apply("find the best setting", project.with_recipe(recipe), progress)
        chose = f" It chose {weighting_name(tuned.weighting)}." * (recipe != project.recipe)
        session.remember("tuning", {k: tuned.verdict + chose})

    with row():
        st.button(
            "Find the best setting",
            type="primary",
            disabled=not session.marks.documents,
            on_click=session.jobs.add,
            args=(work,),
        )
        if session.project.marks:
            clear = ("clear the marks", lambda project: replace(project, marks=()))
            st.button("Clear the marks", type="tertiary", on_click=session.change, args=clear)
    if sentence := verdict():
        say(sentence, "note")
        page.is_complete = False
    here = session.counts.corpus.find({mark.document for mark in session.project.marks})
    if aside := sum(mark.document not in here for mark in session.project.marks):
        say(f"Kept for documents that are not here now: {plural(aside, 'mark')}.", "muted")
    if session.marks.gold and session.words.phrases == 1:
        say("Right answers are often phrases, and only single words are being counted.", "muted")
        st.button(
            "Count phrases and merge word forms", on_click=lambda: session.change_words(phrases=4, stem=True)
        )

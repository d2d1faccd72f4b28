"""Tuning by example: mark keywords, watch the quality, let the search move the sliders."""

from __future__ import annotations

from dataclasses import dataclass

import streamlit as st

from wordheft.analysis.narration import weighting_name, why_no_keywords
from wordheft.analysis.ranking import Listing
from wordheft.charts import markup
from wordheft.charts.home_panels import formula_line
from wordheft.charts.keyword_list import fact_columns, keyword_list
from wordheft.progress import Progress
from wordheft.tuning import Marks, Quality, Tuned, gold_marks, judge, tune
from wordheft.ui.bench import Bench
from wordheft.ui.live import panel
from wordheft.ui.picker import document_picker
from wordheft.ui.widgets import controlled, row, say
from wordheft.weighting.settings import Weighting
from wordheft.wording import plural

_MEASURES = {
    "precision": "how much of the list is good",
    "recall": "how many of the good ones are listed",
    "F": "the two in one number",
}


@dataclass(frozen=True)
class _Search:
    """The last search, and what undo goes back to."""

    tuned: Tuned
    weighting: Weighting
    listing: Listing
    revision: int


def show(bench: Bench) -> None:
    with row():
        document_picker(bench)
        st.button(
            "Next document",
            on_click=bench.setter("document"),
            args=((bench.document + 1) % len(bench.counts.documents),),
        )
        k = st.number_input("Judge the top k", 1, 100, 10, key="k", width=130, persist_state="session")
        _gold_column(bench)
    left, right = st.columns(2, gap="medium")
    with left, st.container(key="keywords"):
        _marking(bench)
    with right:
        _quality(bench, k)
        _search(bench, k)


def _gold_column(bench: Bench) -> None:
    columns = list(bench.counts.corpus.metadata.columns)

    def use(column: str | None) -> None:
        def work(_: Progress) -> None:
            bench.marks = gold_marks(bench.counts.corpus, column) if column else Marks()
            st.session_state["gold-chosen"] = column

        bench.later(work)

    if columns:
        chosen = st.session_state.get("gold-chosen")
        controlled(
            st.selectbox,
            "Column of right answers",
            "gold",
            chosen if bench.marks.gold and chosen in columns else None,
            use,
            options=columns,
            index=None,
            placeholder="none",
            width=210,
            help="A column that holds each document's true (gold) keywords, as a list or with semicolons "
            "between them.",
        )


def _marking(bench: Bench) -> None:
    ranking = bench.document_view.ranking(bench.weighting)
    if not len(ranking):
        say(why_no_keywords(bench.counts, bench.weighting, bench.document, bench.listing), "problem")
        return
    verdicts = dict(
        zip(
            ranking.words,
            bench.marks.verdicts(bench.counts, bench.document, ranking.cells.terms),
            strict=True,
        )
    )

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

    def mark(word: str, good: bool) -> None:
        bench.marks = bench.marks.toggled(bench.document, word, good)

    html = markup.heading("Mark each keyword good ✓ or bad ✗") + keyword_list(
        ranking, fact_columns(ranking, ("count", "df")), buttons=buttons
    )
    if gold := bench.marks.gold.get(bench.document):
        html += markup.paragraph(f"Right answers: {'; '.join(forms[0] for forms in gold)}", "muted")
    panel(
        bench,
        "marking",
        html,
        good=lambda click: mark(click["value"], True),
        bad=lambda click: mark(click["value"], False),
    )


def _values(quality: Quality) -> tuple[float, ...]:
    return quality.precision, quality.recall, quality.f


def _quality(bench: Bench, k: int) -> None:
    marks = bench.marks
    html = markup.heading(f"How good is the top {k}?")
    if marks.documents:
        now, before = (
            judge(bench.counts, weighting, marks, k, bench.listing)
            for weighting in (bench.weighting, bench.baseline)
        )
        rows = [
            (f"<b>{name}</b><br><small>{meaning}</small>", markup.bar(value, f"{value:.1%}"), f"{was:.1%}")
            for (name, meaning), value, was in zip(
                _MEASURES.items(), _values(now), _values(before), strict=True
            )
        ]
        tally = (
            f"{marks.n_good:,} good and {marks.n_bad:,} bad in "
            f"{plural(len(marks.documents), 'document')}. {now.rule}"
        )
        html += markup.table(
            "Quality", (f"at {k}", "current setting", "baseline"), rows, numeric=(2,)
        ) + markup.paragraph(tally, "muted")
    else:
        html += markup.paragraph(
            "Mark some keywords on the left, in several documents if you can. "
            "Precision, recall and F then appear here, and follow the sliders.",
            "note",
        )
    panel(bench, "quality", f"{html}{formula_line(bench.weighting)}")


def _search(bench: Bench, k: int) -> None:
    def work(progress: Progress) -> None:
        tuned = tune(bench.counts, bench.weighting, bench.marks, k, bench.listing, progress=progress)
        st.session_state["search"] = _Search(tuned, bench.weighting, bench.listing, bench.revision)
        bench.weighting, bench.listing, bench.previous = tuned.weighting, tuned.listing, None

    def undo(last: _Search) -> None:
        bench.weighting, bench.listing = (
            last.weighting,
            Listing(bench.listing.hidden, last.listing.drop_repeats),
        )
        del st.session_state["search"]

    last: _Search | None = st.session_state.get("search")
    last = last if last and last.revision == bench.revision else None
    with row():
        st.button(
            "Find the best setting",
            type="primary",
            disabled=not bench.marks.documents,
            on_click=bench.later,
            args=(work,),
        )
        if last:
            st.button("Undo", on_click=undo, args=(last,))
        if bench.marks.documents:
            st.button("Clear the marks", type="tertiary", on_click=bench.setter("marks"), args=(Marks(),))
    if last:
        say(f"{last.tuned.verdict} It chose {weighting_name(last.tuned.weighting)}.", "note")
    if bench.marks.gold and bench.words.phrases == 1:
        say("Right answers are often phrases, and only single words are being counted.", "muted")
        st.button(
            "Count phrases and merge word forms", on_click=lambda: bench.change_words(phrases=4, stem=True)
        )

"""One word explained."""

from __future__ import annotations

import numpy as np
import streamlit as st

from wordheft.analysis.bursts import BY_BURST
from wordheft.analysis.context import occurrences
from wordheft.analysis.explanation import cell_of, standing, why_above, working
from wordheft.analysis.narration import weighting_name
from wordheft.analysis.ranking import Ranking
from wordheft.analysis.spread import MOST_BARS, as_bars, spread
from wordheft.charts import markup
from wordheft.charts.arithmetic import quantity_table, worked
from wordheft.charts.positions import PositionFigure
from wordheft.charts.word_charts import spread_chart
from wordheft.counting import Fate, Lookup, commonest_words, look_up, positions
from wordheft.sharing.downloads import spreadsheet
from wordheft.ui import widgets
from wordheft.ui.bench import Bench
from wordheft.ui.figures import draw, draw_in_place
from wordheft.ui.live import panel
from wordheft.ui.picker import document_picker
from wordheft.ui.widgets import controlled, download, file_name, page_of, row, say, tabs
from wordheft.weighting.cells import Cells
from wordheft.wording import figure, listed

_PASSAGES_A_PAGE = 6
_ROWS_A_PAGE = 20
_MOST_CURVES = 8
_NOT_COUNTED = (
    "It is not counted, so it has no score. "
    "The tabs “In context” and “Where it occurs” still find it in the text."
)


def show(bench: Bench) -> None:
    document_view, counts = bench.document_view, bench.counts
    ranking = document_view.ranking(bench.weighting)
    leading = (
        ranking.words or document_view.ranking(BY_BURST).words or commonest_words(counts, bench.document, 1)
    )
    # The baseline's best word, so that the page keeps its subject while sliders move.
    typed = bench.word.strip() or next(iter(document_view.ranking(bench.baseline).words or leading), "")
    with row():
        document_picker(bench)
        controlled(
            st.text_input, "Word or phrase", "word", typed, bench.setter("word"), width=260, max_chars=200
        )
    if not typed:
        say("This document has no words. Choose another, or type a word.", "problem")
        return
    found = look_up(counts, typed)
    near = (
        f'<p class="wh-text">Near spellings: {", ".join(map(markup.word, found.near))}</p>'
        if found.near
        else ""
    )
    panel(
        bench,
        "standing",
        markup.paragraph(standing(document_view, bench.weighting, found), "note lead") + near,
    )
    _way_in(bench, found)
    views = {
        "The arithmetic": lambda: _arithmetic(bench, found, ranking),
        "In context": lambda: _context(bench, typed),
        "Across documents": lambda: _across(bench, found),
        "Where it occurs": lambda: _where(bench, typed, leading[:3]),
    }
    tabs(bench, "word", views)


def _way_in(bench: Bench, found: Lookup) -> None:
    ways: dict[Fate, tuple[str, dict]] = {
        Fate.STOP_WORD: (
            "Count stop words too",
            {"stop_words": "none", "kept_words": (*bench.words.kept_words, found.typed)},
        ),
        Fate.NUMBER: ("Count numbers too", {"keep_numbers": True}),
        Fate.TOO_RARE: ("Lift the minimum df", {"min_df": 1}),
        Fate.TOO_COMMON: ("Lift the maximum df", {"max_df": None}),
        Fate.PHRASE_TOO_LONG: ("Count phrases too", {"phrases": min(max(len(found.typed.split()), 2), 4)}),
    }
    if found.fate == Fate.STOP_WORD and bench.words.stop_words != "none":
        del ways[found.fate][1]["kept_words"]
    hidden = [
        word
        for word in bench.listing.hidden
        if found.term is not None and bench.counts.find(word) == found.term
    ]
    with row():
        if found.fate in ways:
            label, changes = ways[found.fate]
            st.button(label, on_click=lambda: bench.change_words(**changes))
        if found.term is not None and cell_of(bench.counts, bench.document, found.term) is None:
            cells = Cells.of_terms(bench.counts, np.array([found.term]))
            most = int(cells.documents[cells.count.argmax()])
            st.button("Go to the document that has it most", on_click=bench.setter("document"), args=(most,))
        if hidden:
            st.button("Bring it back", on_click=bench.restore, args=hidden)


def _arithmetic(bench: Bench, found: Lookup, ranking: Ranking) -> None:
    counts = bench.counts
    cell = None if found.term is None else cell_of(counts, bench.document, found.term)
    if cell is None:
        say(
            _NOT_COUNTED
            if found.term is None
            else "It has no score here. “Across documents” shows where it does occur."
        )
        return
    weightings = {"Current": bench.weighting, "Baseline": bench.baseline}
    for column, (role, weighting) in zip(st.columns(2, gap="medium"), weightings.items(), strict=True):
        rank, steps = int(bench.document_view.ranks(weighting, cell.terms)[0]), working(cell, weighting)
        title = f"{role}, {weighting_name(weighting)}: {f'rank {rank:,}' if rank else 'not listed'}"
        with column:
            panel(bench, f"worked-{role}", markup.heading(title) + worked(steps) + quantity_table(steps))

    rivals = [
        word for word, term in zip(ranking.words, ranking.cells.terms, strict=True) if term != found.term
    ]
    rival = st.selectbox(
        "Why does it rank above or below …",
        rivals,
        key="rival",
        accept_new_options=True,
        placeholder="Choose or type a word",
        width=300,
    )
    if rival:
        other = look_up(counts, rival)
        other_cell = None if other.term is None else cell_of(counts, bench.document, other.term)
        if other_cell is None or other.term == found.term:
            say(standing(bench.document_view, bench.weighting, other), "note")
        else:
            say(why_above(bench.document_view, bench.weighting, cell, other_cell), "note")


def _context(bench: Bench, typed: str) -> None:
    total = len(positions(bench.counts, bench.document, typed))
    if not total:
        say("It does not occur in this document.")
        return
    passages = st.container()
    shown = page_of(total, _PASSAGES_A_PAGE, "context-page", "Occurrences")
    with passages:
        widgets.show("".join(map(markup.passage, occurrences(bench.counts, bench.document, typed, shown))))


def _across(bench: Bench, found: Lookup) -> None:
    if found.term is None:
        say(_NOT_COUNTED)
        return
    counts, word = bench.counts, bench.counts.spellings(np.array([found.term]))[0]
    with row():
        measure = st.segmented_control(
            "Show",
            ("score", "count"),
            default="score",
            required=True,
            key="spread-measure",
            persist_state="session",
        )
        columns = list(counts.corpus.metadata.columns)
        column = (
            st.selectbox(
                "Order by", columns, None, placeholder="the corpus's order", key="spread-column", width=210
            )
            if columns
            else None
        )
    table = spread(counts, bench.weighting, found.term, column)
    note = ""
    if measure == "score" and not table["score"].any():
        measure, note = "count", "It scores 0 in every document, so its count is drawn."
    draw(bench, "spread", spread_chart(word, as_bars(table), measure, len(table) > MOST_BARS), note)

    holding = table[table["count"] > 0]
    listing = st.container()
    rows = [
        (markup.button(entry.document, "choose", entry.Index), f"{entry.count:,}", figure(entry.score))
        for entry in holding.iloc[
            page_of(len(holding), _ROWS_A_PAGE, "spread-page", "Documents")
        ].itertuples()
    ]
    with listing:
        html = markup.table(
            "The documents that hold it", ("documents that hold it", "count", "score"), rows, numeric=(1, 2)
        )
        panel(bench, "holding", html, choose=lambda click: setattr(bench, "document", int(click["value"])))
    export = table.rename(columns={"value": column})
    download(
        "Download CSV", lambda: spreadsheet(export), f"{file_name(word, 'by document')}.csv", "spread-csv"
    )


def _where(bench: Bench, typed: str, keywords: list[str]) -> None:
    counts, document = bench.counts, bench.document
    # Fixed when the word or the document changes, so that the curves hold still while sliders move.
    occasion = (bench.revision, document, typed)
    if st.session_state.get("density-occasion") != occasion:
        st.session_state["density-occasion"] = occasion
        st.session_state["density-words"] = list(
            dict.fromkeys([typed, *keywords, *commonest_words(counts, document, 3)])
        )
    words = st.session_state["density-words"]
    controlled(
        st.multiselect,
        "Words to draw",
        "drawn-words",
        words,
        lambda chosen: st.session_state.update({"density-words": chosen}),
        options=words,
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
    draw_in_place(bench, "density", PositionFigure(counts, document, present))

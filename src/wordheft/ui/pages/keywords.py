"""The home screen."""

from __future__ import annotations

import numpy as np
import streamlit as st

from wordheft.analysis.bursts import NO_BURSTS, burst_against_score, burst_table, rank_bursts
from wordheft.analysis.narration import weighting_name
from wordheft.analysis.ranking import rank_cells, rank_corpus
from wordheft.charts import markup
from wordheft.charts.home_panels import headline, home_panels
from wordheft.charts.keyword_list import fact_columns, keyword_list, overview
from wordheft.sharing.downloads import spreadsheet
from wordheft.ui import experiments
from wordheft.ui.bench import TOPS, Bench
from wordheft.ui.figures import draw
from wordheft.ui.live import Frames, panel
from wordheft.ui.picker import document_picker
from wordheft.ui.widgets import controlled, download, file_name, page_of, row, say
from wordheft.weighting.cells import Cells
from wordheft.weighting.scoring import Scored
from wordheft.weighting.settings import Weighting

_VIEWS = ONE, ALL, BURSTS = "This document", "All documents", "Bursts"
_DOCUMENTS_A_PAGE = 25


def show(bench: Bench) -> Frames | None:
    # A single text has no idf, so it opens on clustering.
    usual = BURSTS if len(bench.counts.documents) == 1 else ONE
    view = _VIEWS[bench.part("keywords", len(_VIEWS), _VIEWS.index(usual))]
    with row(gap="xsmall", vertical_alignment="center"):
        document_picker(bench, label_visibility="collapsed")
        controlled(
            st.segmented_control,
            "View",
            "view",
            view,
            lambda choice: bench.go("keywords", _VIEWS.index(choice)),
            options=_VIEWS,
            required=True,
            label_visibility="collapsed",
        )
        controlled(
            st.selectbox,
            "Words to list",
            "top",
            bench.top,
            bench.setter("top"),
            options=TOPS,
            format_func="top {}".format,
            width=105,
            label_visibility="collapsed",
        )
        st.button(
            "Pin as baseline",
            on_click=bench.pin,
            help="Rises and falls are then measured from the current setting.",
        )
        st.button("Reset", on_click=bench.reset, help="The weighting and the baseline go back to classic.")
    with st.container(key=f"view-{file_name(view)}", gap="xsmall"):
        frames = {ONE: _one_document, ALL: _all_documents, BURSTS: _clustering}[view](bench)
    if view != ONE:
        _hidden_words(bench)
    return frames


def _one_document(bench: Bench) -> Frames:
    document_view, weighting, baseline = bench.document_view, bench.weighting, bench.baseline
    panels = home_panels(document_view, weighting, baseline, bench.previous)
    panel(bench, "headline", panels["headline"])
    left, right = st.columns([8, 5], gap="medium")
    with left, st.container(key="keywords"):
        panel(bench, "list", panels["list"])
    with right:
        panel(bench, "charts", panels["charts"])
    with row(gap="xsmall", vertical_alignment="center"):
        name = f"{file_name('keywords', bench.document_name)}.csv"
        # Sliders move without running this page, so the weighting is read at the click.
        download(
            "Download CSV", lambda: spreadsheet(document_view.ranking(bench.weighting).table()), name, "csv"
        )
        experiments.buttons(bench)
    experiments.hint(bench)
    _hidden_words(bench)
    context = (bench.revision, bench.document, bench.top, bench.listing, repr(baseline))
    return Frames(lambda weighting: home_panels(document_view, weighting, baseline), context)


def _all_documents(bench: Bench) -> None:
    counts, weighting, top, listing = bench.counts, bench.weighting, bench.top, bench.listing
    heading, words = st.container(), st.container(key="keywords")
    shown = page_of(len(counts.documents), _DOCUMENTS_A_PAGE, "overview-page", "Documents")
    documents = np.arange(shown.start, shown.stop)
    cells = Cells.of_documents(counts, documents)
    with heading:
        sentence = "Click a document to open it, a word to have it explained, or × to hide a word everywhere."
        panel(bench, "overview-headline", headline(weighting, sentence, Scored(cells, weighting).faults()))
    with words:
        panel(bench, "overview", overview(rank_cells(cells, weighting, top, listing), documents.tolist()))
    download(
        "Download CSV",
        lambda: spreadsheet(rank_corpus(counts, weighting, top, listing).table()),
        f"{file_name('keywords', bench.source.label, weighting_name(weighting))}.csv",
        "csv-all",
    )


def _clustering(bench: Bench) -> None:
    document_view, is_single = bench.document_view, len(bench.counts.documents) == 1
    how = (
        "A subject comes up in bunches, while filler words are spread evenly; the burst score measures that."
    )
    if is_single:
        say(
            "With one document, every word's idf is 0, so these words are ranked by how they cluster "
            f"instead. {how}",
            "note",
        )
    else:
        say(
            f"{how} It needs no corpus, so it finds a word that is central here although every "
            "document has it.",
            "note",
        )
    ranking = rank_bursts(
        Cells.of_document(document_view.counts, document_view.document),
        document_view.top,
        document_view.listing,
    )
    left, right = st.columns(2, gap="medium")
    with left, st.container(key="keywords"):
        if len(ranking):
            panel(
                bench, "bursts", keyword_list(ranking, fact_columns(ranking, ["count"]), score_name="burst")
            )
            name = f"{file_name('bursts', bench.document_name)}.csv"
            download("Download CSV", lambda: spreadsheet(burst_table(ranking)), name, "csv-bursts")
        else:
            say(NO_BURSTS, "problem")
        longest = int(bench.counts.n_words.argmax())
        if len(ranking) < bench.top and longest != bench.document:
            say("A word needs four occurrences to cluster, so long documents show this best.", "muted")
            st.button("Open the longest document", on_click=bench.setter("document"), args=(longest,))
    with right:
        if is_single:
            _ways_on(bench)
        elif len(ranking):
            from wordheft.charts.word_charts import burst_chart

            note = "Words at the top left cluster here, but tf-idf misses them."
            draw(bench, "burst-chart", burst_chart(burst_against_score(document_view, bench.weighting)), note)


def _ways_on(bench: Bench) -> None:
    say("The sliders tune tf-idf, which compares documents. To use them, add more files or split this text.")
    st.button("Split it into paragraphs", on_click=lambda: bench.change_reading(split="paragraphs"))
    run = 2000 if bench.counts.n_words[0] > 20_000 else 200
    if bench.counts.n_words[0] > run:
        st.button(f"Split it into runs of {run:,} words", on_click=lambda: bench.change_reading(split=run))

    def by_count() -> None:
        bench.weigh(Weighting(idf="none"))
        bench.go("keywords", _VIEWS.index(ONE))

    st.button("Rank its words by count alone", on_click=by_count)


def _hidden_words(bench: Bench) -> None:
    chips = " ".join(
        '<span class="wh-chip">'
        f"{markup.button(f'↩ {word}', 'restore', word, spoken=f'Bring back {word}')}</span>"
        for word in bench.listing.hidden
    )
    baseline = f"Baseline: {markup.text(weighting_name(bench.baseline))}. " * (bench.baseline != Weighting())
    if chips or baseline:
        everything = markup.button("Bring all back", "restore_all", "") * (len(bench.listing.hidden) > 1)
        html = f'<p class="wh-text">{baseline}{"Hidden: " * bool(chips)}{chips} {everything}</p>'
        panel(bench, "hidden", html, restore_all=lambda _: bench.restore(*bench.listing.hidden))

"""Take the result with you: tables, charts, a report, a recipe, a link and code."""

from __future__ import annotations

import streamlit as st

from wordheft.analysis.narration import weighting_name, why_no_keywords
from wordheft.analysis.ranking import rank_corpus
from wordheft.charts import markup
from wordheft.charts.rank_charts import bar_chart
from wordheft.errors import WordheftError
from wordheft.progress import Progress
from wordheft.reading import Upload
from wordheft.sharing.code import sklearn_code, wordheft_code
from wordheft.sharing.downloads import spreadsheet
from wordheft.sharing.methods import methods
from wordheft.sharing.recipe import read_recipe, write_recipe
from wordheft.sharing.report import report
from wordheft.ui import sources, uploads, widgets
from wordheft.ui.bench import Bench, Notice
from wordheft.ui.figures import draw
from wordheft.ui.links import link_to
from wordheft.ui.navigation import PAGES
from wordheft.ui.picker import document_picker
from wordheft.ui.widgets import download, file_name, row, say, tabs
from wordheft.weighting.presets import preset

_PATHS_IN_CODE = 30


def show(bench: Bench) -> None:
    views = {"Report, table and chart": _results, "Link": _link, "Recipe": _recipe, "Code": _code}
    tabs(bench, "share", {label: lambda view=view: view(bench) for label, view in views.items()})  # type: ignore[misc]


def _results(bench: Bench) -> None:
    document_view, weighting, baseline, source = (
        bench.document_view,
        bench.weighting,
        bench.baseline,
        bench.source,
    )
    with row():
        document_picker(bench)
        download(
            "Report (HTML)",
            lambda: report(source.label, document_view, weighting, baseline, source.reading),
            "keywords-report.html",
            "report",
            help="One file that opens offline: keywords, charts, the formula and the methods.",
        )
        download(
            "Every document's keywords (CSV)",
            lambda: spreadsheet(
                rank_corpus(document_view.counts, weighting, document_view.top, document_view.listing).table()
            ),
            f"{file_name('keywords', source.label, weighting_name(weighting))}.csv",
            "share-csv",
        )
    left, right = st.columns(2, gap="medium")
    with left:
        if len(ranking := document_view.ranking(weighting)):
            draw(bench, "bars", bar_chart(source.label, ranking))
        else:
            say(
                why_no_keywords(
                    document_view.counts, weighting, document_view.document, document_view.listing
                ),
                "problem",
            )
    with right:
        widgets.show(markup.heading("Methods, to cite"))
        st.code(
            methods(document_view.counts, weighting, document_view.listing, source.reading),
            language=None,
            wrap_lines=True,
        )


def _link(bench: Bench) -> None:
    pages = [name for name in PAGES if name != "share"]
    page = st.selectbox(
        "The page that it opens",
        pages,
        pages.index(bench.last_page),
        format_func=PAGES.__getitem__,
        width=240,
    )
    try:
        link = link_to(bench, page)
    except WordheftError as error:
        say(str(error), "problem")
        return
    with st.container(key="link"):
        st.code(link, language=None, wrap_lines=True)
    holds = "The link holds the recipe, the baseline, the page and its tab, the document and the word."
    if bench.source.kind == sources.UPLOAD:
        say(
            f"{holds} Your files stay private: "
            "it names them, and asks whoever opens it to load their own copy."
        )
    else:
        say(f"{holds} It opens on this same corpus.")
    if "//localhost" in link or "//127." in link:
        say(
            "This address works on this computer only. For others to open it, start wordheft with "
            "--host 0.0.0.0 and make the link from this computer's network address.",
            "note",
        )


def _recipe(bench: Bench) -> None:
    def load(files: list[Upload]) -> None:
        def work(progress: Progress) -> None:
            recipe = read_recipe(files[0].data)
            bench.use(bench.source, recipe.words, progress)
            bench.weighting, bench.listing = recipe.scheme, recipe.listing
            bench.notice = Notice(
                f"The recipe {files[0].name} is applied.",
                offer=("See the keywords", lambda: bench.go("keywords")),
            )

        bench.later(work)

    written = write_recipe(bench.recipe)
    left, right = st.columns(2, gap="medium")
    with left:
        say(
            "A recipe holds the word options and the weighting. It applies to any corpus: "
            "here, on the command line, or in Python."
        )
        download("Save the recipe", lambda: written, "recipe.toml", "recipe-download")
        uploads.uploader("Load a recipe", "recipe", load, max_upload_size=2)
        st.code("wordheft keywords my-documents/ --recipe recipe.toml", language="sh", wrap_lines=True)
    with right:
        st.code(written, language="toml", height=520, wrap_lines=True)


def _code(bench: Bench) -> None:
    source = bench.source
    paths = source.paths if len(source.paths) <= _PATHS_IN_CODE else ("my-documents/",)
    say(
        "Run it in the folder that holds the files, or change the paths. "
        "It gives the numbers that the app shows."
    )
    if source.is_edited:
        say(
            "The files as given differ from this corpus. Save pasted text under its name, leave out "
            "removed files, and pass any encoding that you chose to read.",
            "note",
        )
    left, right = st.columns(2, gap="medium")
    with left, st.container(key="code-wordheft"):
        widgets.show(markup.heading("With wordheft"))
        st.code(wordheft_code(bench.recipe, paths, source.reading, bench.top), wrap_lines=True)
    with right:
        widgets.show(markup.heading("With scikit-learn"))
        try:
            st.code(sklearn_code(bench.recipe, paths, source.reading), wrap_lines=True)
        except WordheftError as error:
            say(str(error), "note")
            st.button("Use the sklearn preset", on_click=bench.weigh, args=(preset("sklearn"),))

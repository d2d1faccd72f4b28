"""Links to a view of the app: making one, and opening one."""

from __future__ import annotations

from urllib.parse import urlsplit

import streamlit as st

from wordheft.errors import WordheftError
from wordheft.progress import Progress
from wordheft.sharing.link import PARAMETER, View, pack, unpack
from wordheft.ui import sources
from wordheft.ui.bench import TOPS, Bench, Notice


def link_to(bench: Bench, page: str) -> str:
    source = bench.source
    view = View(
        bench.recipe,
        bench.baseline,
        source.reading,
        source.kind,
        source.label,
        bench.document_name,
        bench.word,
        bench.top,
        bench.parts.get(page, -1),
    )
    here = urlsplit(st.context.url or "")
    folder = here.path.rstrip("/").rpartition("/")[0]
    return (
        f"{here.scheme}://{here.netloc}{folder}/{'' if page == 'keywords' else page}?{PARAMETER}={pack(view)}"
    )


def open_link(bench: Bench, page: str) -> None:
    if (text := st.query_params.get(PARAMETER)) is not None:
        bench.later(lambda progress: _restore(bench, text, page, progress))


def _restore(bench: Bench, text: str, page: str, progress: Progress) -> None:
    try:
        view = unpack(text)
    except WordheftError as error:
        bench.notice = Notice(str(error), is_problem=True)
        return
    started = sources.start().source
    if view.corpus in sources.SAMPLES:
        source = sources.sample(view.corpus)
    elif (view.corpus, view.corpus_label) == (started.kind, started.label):
        source = started
    else:
        source = None

    bench.weighting, bench.baseline, bench.listing = view.recipe.scheme, view.baseline, view.recipe.listing
    bench.top = view.top if view.top in TOPS else bench.top
    if source:
        bench.use(source.reread(view.reading), view.recipe.words, progress)
        look_as_in(bench, view)
        bench.parts[page] = view.part
        return
    bench.awaited, bench.parts[page] = view, view.part
    try:
        bench.use(bench.source, view.recipe.words, progress)
        state = "Its settings are applied to another corpus for now"
    except WordheftError:
        state = "Its word options wait for those files"
    bench.notice = Notice(
        f"This link was made on “{view.corpus_label}”, which stays private and is not in the link. "
        f"{state}: load it in the sidebar to see the same view."
    )


def look_as_in(bench: Bench, view: View) -> None:
    bench.word = view.word
    if view.document in bench.counts.documents:
        bench.document = bench.counts.documents.index(view.document)
    else:
        bench.notice = Notice(
            f"The link's document, “{view.document}”, is not in this corpus, so another is shown."
        )

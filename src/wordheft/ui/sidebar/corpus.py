"""The corpus in a line, and the place to drop files."""

from __future__ import annotations

import streamlit as st

from wordheft.charts import markup
from wordheft.counting import LANGUAGES
from wordheft.ui import sources, uploads, widgets
from wordheft.ui.bench import Bench
from wordheft.wording import plural


def show(bench: Bench) -> None:
    source, counts = bench.source, bench.counts
    facts = [
        plural(len(counts.documents), "document"),
        LANGUAGES.get(counts.language or "", "language unknown"),
    ]
    if source.corpus.skipped:
        facts.append(f"{len(source.corpus.skipped):,} skipped")
    about = " · ".join(facts) + ". A sample: fictional and model-written." * (source.kind in sources.SAMPLES)
    widgets.show(markup.heading(source.label) + markup.paragraph(about, "muted"))
    uploads.uploader(
        "Add your own files",
        "upload",
        lambda files: uploads.add(bench, files),
        accept_multiple_files=True,
        label_visibility="collapsed",
    )
    st.button(
        "Corpus: paste, split, inspect",
        type="tertiary",
        icon=":material/folder_open:",
        on_click=bench.go,
        args=("corpus",),
    )

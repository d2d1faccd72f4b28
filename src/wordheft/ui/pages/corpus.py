"""What was understood of the files, and the choice of what a document is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from wordheft.charts import markup
from wordheft.counting import LANGUAGES
from wordheft.errors import WordheftError
from wordheft.reading import (
    COMMON_ENCODINGS,
    ENDINGS,
    LoadedFile,
    ReadOptions,
    Upload,
    assemble,
    with_encoding,
)
from wordheft.ui import sources, stop_list_section, uploads, widgets
from wordheft.ui.bench import Bench
from wordheft.ui.live import panel
from wordheft.ui.picker import document_picker
from wordheft.ui.sources import Source
from wordheft.ui.widgets import controlled, page_of, row, say, tabs

# The place of the tab for adding files.
ADDING = 1
_FILES_A_PAGE = 15
_PREVIEW_CHARACTERS = 3000
_NOTES_SHOWN = 6


def show(bench: Bench) -> None:
    counts = bench.counts
    with row():
        st.metric("Documents", f"{len(counts.documents):,}")
        st.metric(
            "Words", f"{int(counts.n_words.sum()):,}", help="Every word of the text, stop words included."
        )
        st.metric(
            "Distinct terms", f"{counts.n_terms:,}", help="What is left to rank after the word options."
        )
        st.metric(
            "Language",
            LANGUAGES.get(counts.language or "", "unknown"),
            help="Change it under Word options, in the sidebar.",
        )
    notes = [*counts.corpus.notes, *counts.notes]
    if notes:
        say(" ".join(notes[:_NOTES_SHOWN]) + " …" * (len(notes) > _NOTES_SHOWN), "note")
    views = {
        "Files": lambda: _files(bench),
        "Add or paste": lambda: _add(bench),
        "What a document is": lambda: _units(bench),
        "Stop list": lambda: stop_list_section.show(bench),
    }
    tabs(bench, "corpus", views)


def _with_files(source: Source, files: Sequence[LoadedFile]) -> Source:
    return replace(sources.from_files_leniently(files, source.reading), is_edited=True)


def _files(bench: Bench) -> None:
    source = bench.source
    reports = {report.name: report for report in source.corpus.files}

    def remove(name: str) -> None:
        rest = [file for file in source.files if file.name != name]
        bench.change_source(lambda _: _with_files(source, rest) if rest else sources.start().source)

    left, right = st.columns(2, gap="medium")
    with left:
        if skipped := source.corpus.skipped:
            listing = st.container()
            rows = [
                map(markup.text, (file.name, file.reason))
                for file in skipped[page_of(len(skipped), _FILES_A_PAGE, "skipped-page", "Skipped files")]
            ]
            with listing:
                widgets.show(
                    markup.heading("Skipped")
                    + markup.table("Skipped files", ("file", "why"), map(list, rows))
                )
        listing = st.container()
        files = source.files[page_of(len(source.files), _FILES_A_PAGE, "files-page", "Files")]
        lines = [
            (
                markup.text(file.name),
                markup.text(file.format),
                markup.text(file.encoding or ""),
                f"{reports[file.name].documents:,}" if file.name in reports else "0",
                markup.button("", "remove", file.name, spoken=f"Remove {file.name}", kind="hide"),
            )
            for file in files
        ]
        with listing:
            table = markup.table(
                "Files", ("file", "format", "encoding", "texts", "remove"), lines, numeric=(3, 4)
            )
            panel(bench, "files", table, remove=lambda click: remove(click["value"]))
        if source.kind == sources.UPLOAD:
            st.button("Remove all", on_click=bench.change_source, args=(lambda _: sources.start().source,))
    with right:
        _encoding(bench, [file for file in files if file.encoding])
        with row():
            document_picker(bench)
        text = source.corpus.text(bench.document)
        preview = markup.text(text[:_PREVIEW_CHARACTERS] + " …" * (len(text) > _PREVIEW_CHARACTERS))
        box = markup.scrolling(f'<pre class="wh-text" dir="auto">{preview}</pre>', "The text as it was read")
        widgets.show(f'{markup.heading("The text as it was read")}<div class="limited">{box}</div>')


def _encoding(bench: Bench, files: Sequence[LoadedFile]) -> None:
    if not files:
        return
    source, by_name = bench.source, {file.name: file for file in files}

    def decode_again(encoding: str) -> Source:
        again = with_encoding(chosen, encoding)
        if again.reason:
            raise WordheftError(f"{chosen.name} cannot be read as {encoding}: {again.reason}.")
        return _with_files(source, [again if file is chosen else file for file in source.files])

    def preview() -> None:
        name = st.session_state["encoded-file"]
        own = (place for place, document in enumerate(bench.counts.documents) if document.startswith(name))
        bench.document = next(own, bench.document)

    def choose(encoding: str) -> None:
        preview()
        bench.change_source(lambda _: decode_again(encoding))

    with row(wrap=False):
        chosen = by_name[st.selectbox("File", list(by_name), key="encoded-file", on_change=preview)]
        controlled(
            st.selectbox,
            "Its encoding",
            "encoding",
            chosen.encoding,
            choose,
            options=list(dict.fromkeys([chosen.encoding, *COMMON_ENCODINGS])),
            accept_new_options=True,
            help="How the file stores its letters. Try another if the text below looks garbled.",
        )


def _add(bench: Bench) -> None:
    def paste() -> None:
        name = st.session_state["pasted-name"].strip() or "pasted text"
        # The byte order mark leaves no doubt about the encoding.
        data = st.session_state["pasted"].encode("utf-8-sig", "replace")
        uploads.add(bench, [Upload(f"{name}.txt", data)], is_pasted=True)

    left, right = st.columns(2, gap="medium")
    with left:
        say(
            "Your files stay in this server's memory, for you alone, and are dropped after you "
            "close the page. "
            f"It reads {', '.join(sorted(ENDINGS))}.",
            "muted",
        )
        for label, many in (("Add files or a zip", True), ("Add a whole folder", "directory")):
            uploads.uploader(
                label, f"upload-{many}", lambda files: uploads.add(bench, files), accept_multiple_files=many
            )
        started = sources.start().source
        shared = {f"Sample: {label.lower()}": name for name, label in sources.SAMPLES.items()}
        say("Or start again with:")
        with row():
            if started.kind == sources.STARTED:
                st.button(
                    "The corpus of this server", on_click=bench.change_source, args=(lambda _: started,)
                )
            for label, name in shared.items():
                st.button(
                    label, on_click=bench.change_source, args=(lambda _, name=name: sources.sample(name),)
                )
    with right, st.form("paste", clear_on_submit=True):
        st.text_area("Paste a text", key="pasted", height=220)
        st.text_input("Its name", key="pasted-name", placeholder="pasted text")
        st.form_submit_button("Add it as a document", on_click=paste)


def _units(bench: Bench) -> None:
    source, reading = bench.source, bench.source.reading
    reports = source.corpus.files
    say("What counts as a document sets N and every df, so it changes every score.")
    if columns := list(dict.fromkeys(column for report in reports for column in report.columns)):
        with row():
            controlled(
                st.multiselect,
                "Text columns",
                "text-columns",
                list(dict.fromkeys(column for report in reports for column in report.text_columns)),
                lambda chosen: bench.change_reading(text_columns=tuple(chosen)),
                options=columns,
                width=420,
            )
            controlled(
                st.selectbox,
                "Name each row by",
                "id-column",
                next((report.id_column for report in reports if report.id_column), None),
                lambda column: bench.change_reading(id_column=column),
                options=columns,
                index=None,
                placeholder="its number",
                width=240,
            )

    # Grouping drops the columns that differ within a group, so the choices come from the ungrouped corpus.
    ungrouped = (
        assemble(source.files, replace(reading, group_by=None, split=None))
        if reading.group_by
        else source.corpus
    )
    groups = list(dict.fromkeys([*ungrouped.metadata.columns, *filter(None, [reading.group_by])]))
    controlled(
        st.selectbox,
        "Join texts that share a",
        "group-by",
        reading.group_by,
        lambda column: bench.change_reading(group_by=column),
        options=groups,
        index=None,
        width=420,
        disabled=not groups,
        placeholder="column or folder" if groups else "column or folder (these files have none)",
    )
    splits = {None: "Keep them whole", "paragraphs": "Paragraphs", 500: "Runs of words"}
    is_runs = isinstance(reading.split, int)
    with row():
        controlled(
            st.segmented_control,
            "Split long texts",
            "split",
            splits[500 if is_runs else reading.split],
            lambda label: bench.change_reading(
                split=next(split for split in splits if splits[split] == label)
            ),
            options=list(splits.values()),
            required=True,
        )
        if is_runs:
            controlled(
                st.number_input,
                "Words in a run",
                "run",
                reading.split,
                lambda size: bench.change_reading(split=size),
                min_value=1,
                step=100,
                width=180,
            )
    if reading != ReadOptions():
        st.button(
            "Back to the files as they are",
            on_click=bench.change_source,
            args=(lambda _: source.reread(ReadOptions()),),
        )

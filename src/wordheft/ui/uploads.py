"""Files and pasted text, from the browser into the visitor's corpus."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from wordheft.progress import Progress
from wordheft.reading import LoadedFile, ReadOptions, Upload, load
from wordheft.ui import sources
from wordheft.ui.bench import Bench, Notice
from wordheft.ui.links import look_as_in
from wordheft.wording import plural

_SKIPS_NAMED = 3


def uploader(label: str, name: str, receive: Callable[[list[Upload]], None], **options: Any) -> None:
    """Hands over what is dropped on it and empties itself, so that Streamlit keeps no copy."""
    turn = st.session_state.setdefault(f"{name}-turn", 0)
    key = f"{name}-{turn}"

    def hand_over() -> None:
        dropped = st.session_state[key]
        files = dropped if isinstance(dropped, list) else [dropped] if dropped else []
        # A message that the browser sent before it got the emptied uploader still names the old files.
        if not files or st.session_state[f"{name}-turn"] != turn:
            return
        receive([Upload(file.name, file.getvalue()) for file in files])
        st.session_state[f"{name}-turn"] = turn + 1
        context = get_script_run_ctx()
        for file in files if context else ():
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[union-attr]

    st.file_uploader(label, key=key, on_change=hand_over, **options)


def add(bench: Bench, uploads: Sequence[Upload], is_pasted: bool = False) -> None:
    """Uploads join the visitor's own files, and take the place of a shared corpus."""

    def work(progress: Progress) -> None:
        before, awaited = bench.source, bench.awaited
        own = before.files if before.kind == sources.UPLOAD else ()
        new = load(uploads, already=own, progress=progress)
        if awaited:
            source = sources.from_files_leniently([*own, *new], awaited.reading)
        else:
            source = sources.from_files([*own, *new], before.reading if own else ReadOptions())
        source = replace(source, is_edited=is_pasted or (bool(own) and before.is_edited))
        bench.use(source, awaited.recipe.words if awaited else bench.words, progress)
        bench.notice, bench.awaited = _account(bench, before, new), None
        if awaited:
            look_as_in(bench, awaited)

    bench.later(work)


def _account(bench: Bench, before: sources.Source, new: Sequence[LoadedFile]) -> Notice | None:
    """What became of an upload, where that is not plain to see."""
    if not new:
        return Notice("That upload holds no files; add texts, PDFs, Word files or tables.", is_problem=True)
    names, corpus = {file.name for file in new}, bench.source.corpus
    skipped = [file for file in corpus.skipped if file.name in names]
    sentences, offer = [], ("Open the Corpus page", lambda: bench.go("corpus"))
    if before.kind == sources.UPLOAD and len(new) > len(skipped):
        added = plural(len(new) - len(skipped), "file")
        sentences.append(f"Added {added} to the {len(before.files):,} that you had.")
        offer = (
            "Keep only the new",
            lambda: bench.change_source(lambda _: sources.from_files(new, ReadOptions())),
        )
    elif before.kind == sources.STARTED:
        sentences.append(f"This takes the place of “{before.label}”; the Corpus page can bring that back.")
    sentences += [f"{file.name} was skipped: {file.reason}." for file in skipped[:_SKIPS_NAMED]]
    if len(skipped) > _SKIPS_NAMED:
        sentences.append(f"The Corpus page lists {len(skipped) - _SKIPS_NAMED:,} more skipped files.")
    if any(file.tables for file in new):
        sentences += corpus.notes[:_SKIPS_NAMED]
    return Notice(" ".join(sentences), bool(skipped), offer) if sentences else None

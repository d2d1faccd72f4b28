"""Files and pasted text, from the browser into the visitor's corpus."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from wordheft.progress import Progress
from wordheft.reading import ReadOptions, Upload, load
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
        if not files:
            return
        receive([Upload(file.name, file.getvalue()) for file in files])
        st.session_state[f"{name}-turn"] = turn + 1
        context = get_script_run_ctx()
        for file in files if context else ():
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[union-attr]

    st.file_uploader(label, key=key, on_change=hand_over, **options)


def add(bench: Bench, uploads: Sequence[Upload]) -> None:
    """Uploads join the visitor's own files, and take the place of a shared corpus."""

    def work(progress: Progress) -> None:
        own = bench.source.files if bench.source.kind == sources.UPLOAD else ()
        new = load(uploads, already=own, progress=progress)
        if awaited := bench.awaited:
            bench.use(
                sources.from_files_leniently([*own, *new], awaited.reading), awaited.recipe.words, progress
            )
            bench.awaited = None
            look_as_in(bench, awaited)
        else:
            reading = bench.source.reading if own else ReadOptions()
            bench.use(sources.from_files([*own, *new], reading), bench.words, progress)

        names = {file.name for file in new}
        skipped = [file for file in bench.source.corpus.skipped if file.name in names]
        sentences = [f"{file.name} was skipped: {file.reason}." for file in skipped[:_SKIPS_NAMED]]
        if len(skipped) > _SKIPS_NAMED:
            sentences.append(f"The Corpus page lists {len(skipped) - _SKIPS_NAMED:,} more skipped files.")
        if any(file.tables for file in new):
            sentences += bench.source.corpus.notes[:_SKIPS_NAMED]
        offer = ("Open the Corpus page", lambda: bench.go("corpus"))
        if own and len(new) > len(skipped):
            sentences.insert(
                0, f"Added {plural(len(new) - len(skipped), 'file')} to the {len(own):,} that you had."
            )
            offer = (
                "Keep only the new",
                lambda: bench.change_source(lambda _: sources.from_files(new, ReadOptions())),
            )
        elif not new:
            sentences.append("That upload holds no files; add texts, PDFs, Word files or tables.")
        if sentences:
            bench.notice = Notice(" ".join(sentences), bool(skipped) or not new, offer)

    bench.later(work)

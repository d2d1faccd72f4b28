"""The boxes in which the imaginary corpus of the Curves page is changed."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any, get_type_hints

import streamlit as st

from wordheft.errors import WordheftError
from wordheft.project.session import Session
from wordheft.project.stored_json import DAMAGE, converted, read_json, write_json
from wordheft.ranking.what_if import ImaginaryCorpus, imaginary_like
from wordheft.ui.controls.widgets import controlled, row, say

_MOST_STEPS = 8
_LARGEST = 10**9
_WITH_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[,.'’]\d{3})+")
_USUAL = ImaginaryCorpus()
_TYPES = get_type_hints(ImaginaryCorpus)


def _edits(session: Session) -> dict[str, Any]:
    """Only what was typed is kept, so that rows which a low N leaves out come back with a higher one."""
    stored = session.view.choice("curves", "imaginary") or {}
    return {name: converted(value, _TYPES[name]) for name, value in stored.items()}


def imaginary_of(session: Session, usual: ImaginaryCorpus = _USUAL) -> ImaginaryCorpus:
    """`usual` gives whatever was not edited."""
    try:
        return _fitted(usual, _edits(session))
    except DAMAGE:
        return usual


def _fitted(usual: ImaginaryCorpus, edits: dict[str, Any]) -> ImaginaryCorpus:
    """A lower N or largest count takes the grid down with it."""
    wanted = vars(usual) | edits
    n_docs, max_count, (count, df) = wanted["n_docs"], wanted["max_count"], wanted["reference"]
    within: dict[str, Any] = {
        "counts": tuple(sorted({min(step, max_count) for step in wanted["counts"][:_MOST_STEPS]})),
        "dfs": tuple(sorted({min(step, n_docs) for step in wanted["dfs"][:_MOST_STEPS]})),
        "reference": (min(count, max_count), min(df, n_docs)),
    }
    return ImaginaryCorpus(**(wanted | within))


def whole_numbers(typed: str, highest: int) -> tuple[int, ...]:
    """“1,500” is one number, unless that is above the highest and it can be read as a list."""
    parts: list[str] = []
    for part in filter(None, re.split(r",?[\s;]+", typed)):
        digits = re.sub(r"\D", "", part)
        is_one = _WITH_THOUSANDS.fullmatch(part) and (
            "," not in part or ",0" in part or int(digits) <= highest
        )
        parts += [digits] if is_one else filter(None, part.split(","))
    if not all(part.isdecimal() and len(part) < 10 for part in parts) or len(parts) > _MOST_STEPS:
        raise WordheftError(
            f"Give up to {_MOST_STEPS} whole numbers with commas between them, such as 10, 20, 30."
        )
    return tuple(sorted(set(map(int, parts))))


def show(session: Session) -> None:
    imaginary = imaginary_of(session)
    count, df = imaginary.reference

    def keep(edits: dict[str, Any]) -> None:
        session.choose("curves", imaginary=read_json(write_json(edits)))

    def edit(**changes: Any) -> None:
        keep(_edits(session) | changes if imaginary_of(session) is not _USUAL else changes)

    def edit_grid(name: str, typed: Any, highest: int = 0) -> None:
        try:
            value: Any = whole_numbers(typed, highest) if isinstance(typed, str) else typed
            # For its error, if a step lies outside the corpus.
            replace(imaginary_of(session), **{name: value})
            edit(**{name: value})
        except WordheftError as error:
            st.session_state["imaginary-mistake"] = str(error)

    def number(label: str, key: str, value: int, apply: Any) -> None:
        controlled(st.number_input, label, f"imaginary-{key}", value, apply, min_value=1, max_value=_LARGEST)

    def steps(label: str, name: str, highest: int) -> None:
        written = ", ".join(f"{step:,}" for step in getattr(imaginary, name))
        controlled(
            st.text_input, label, f"imaginary-{name}", written, lambda typed: edit_grid(name, typed, highest)
        )

    with row(wrap=False):
        # What was taken from the real corpus holds only at its own N and largest count.
        number("Documents (N)", "n", imaginary.n_docs, lambda value: edit(n_docs=value, max_df=None))
        number(
            "Largest count",
            "max",
            imaginary.max_count,
            lambda value: edit(max_count=value, length=None, avg_length=None),
        )
    with row(wrap=False):
        steps("Counts", "counts", imaginary.max_count)
        steps("dfs", "dfs", imaginary.n_docs)
    with row(wrap=False):
        number("Reference count", "count", count, lambda value: edit_grid("reference", (value, df)))
        number("Reference df", "df", df, lambda value: edit_grid("reference", (count, value)))
    if mistake := st.session_state.pop("imaginary-mistake", None):
        say(mistake, "problem")
    with row():
        real = imaginary_like(session.counts, session.document, session.weighting.df_threshold)
        st.button("Take them from the corpus", on_click=keep, args=(dict(vars(real)),))
        st.button("Start again", on_click=keep, args=({},))

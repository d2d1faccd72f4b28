"""What counts as a term."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import streamlit as st

from wordheft.counts.counting_notes import counting_notes
from wordheft.project.session import Session
from wordheft.text.languages.catalogue import LANGUAGES
from wordheft.ui.controls.leave_out_offer import open_panel
from wordheft.ui.controls.merging import merges_and_renames
from wordheft.ui.controls.widgets import controlled, row, say
from wordheft.wording import first_few

_DETECT = "auto"
_FORMS = {"apart": "Kept apart", "lemmas": "Merged (dictionary)", "stem": "Merged boldly (stems)"}
_LENGTHS = {1: "Single words only", **{size: f"Up to {size} words" for size in (2, 3, 4)}}
_REPEATS = {"all": "List both", "drop_repeats": "Drop a part that ranks lower", "one_entry": "One entry"}


def _phrases_and_forms(session: Session) -> None:
    words = session.words
    controlled(
        st.selectbox,
        "Word forms",
        "forms",
        "lemmas" if words.lemmas else "stem" if words.stem else "apart",
        lambda choice: session.change_words(stem=choice == "stem", lemmas=choice == "lemmas"),
        options=list(_FORMS),
        format_func=_FORMS.get,
    )
    controlled(
        st.selectbox,
        "Phrases",
        "phrases",
        words.phrases,
        lambda size: session.change_words(phrases=size),
        options=list(_LENGTHS),
        format_func=_LENGTHS.get,
    )
    if words.phrases > 1 or session.listing.one_entry:
        _repeats(session)


def _names_switch(session: Session) -> None:
    def switch(on: bool) -> None:
        session.change(
            f"{'hide' if on else 'list'} names", lambda project: project.with_listing(hide_names=on)
        )

    controlled(
        st.toggle,
        "Hide names",
        "hide_names",
        session.listing.hide_names,
        switch,
    )


def show(session: Session) -> None:
    words, counts = session.words, session.counts

    def option(widget: Callable[..., Any], label: str, name: str, **options: Any) -> None:
        controlled(
            widget,
            label,
            name,
            getattr(words, name),
            lambda value: session.change_words(**{name: value}),
            **options,
        )

    def limit(label: str, name: str, unset: int | None) -> None:
        value = getattr(words, name)
        controlled(
            st.number_input,
            label,
            name,
            None if value == unset else float(value),
            lambda typed: session.change_words(
                **{name: unset if typed is None else int(typed) if typed >= 1 else typed}
            ),
            min_value=0.0,
            step=1.0,
            format="%g",
            placeholder="no limit",
        )

    _names_switch(session)
    _phrases_and_forms(session)
    st.button("Leave out words or passages", on_click=open_panel, args=(session,))
    found = [counts.vocabulary.stream.language] if words.language else list(counts.languages)
    names = {_DETECT: f"Detected: {first_few([LANGUAGES.get(code or '', 'unknown') for code in found], 2)}"}
    names |= dict(sorted(LANGUAGES.items(), key=lambda language: language[1]))
    controlled(
        st.selectbox,
        "Language",
        "language",
        words.language or _DETECT,
        lambda code: session.change_words(
            language=code, stop_words="none" if words.stop_words == "none" else "auto"
        ),
        options=list(names),
        format_func=names.get,
    )
    controlled(
        st.toggle,
        "Leave out stop words",
        "stop_words",
        words.stop_words != "none",
        lambda on: session.change_words(stop_words="auto" if on else "none"),
    )
    option(st.toggle, "Keep letter case", "keep_case")
    option(st.toggle, "Keep numbers", "keep_numbers")
    with row(wrap=False):
        limit("Minimum df", "min_df", 1)
        limit("Maximum df", "max_df", None)
    say("df is the number of documents that hold a word. Below 1 it is a share: 0.5 is half.", "muted")
    cuttings = {"words": "As a reader would", "sklearn": "As scikit-learn does"}
    option(st.selectbox, "Cut words", "tokens", options=list(cuttings), format_func=cuttings.get)
    merges_and_renames(session)
    for note in counting_notes(counts):
        say(note, "note")


def _repeats(session: Session) -> None:
    listing = session.listing

    def choose(choice: str) -> None:
        switches = {name: name == choice for name in ("drop_repeats", "one_entry")}
        session.change(f"choose “{_REPEATS[choice]}”", lambda project: project.with_listing(**switches))

    controlled(
        st.selectbox,
        "A phrase and its parts",
        "repeats",
        "one_entry" if listing.one_entry else "drop_repeats" if listing.drop_repeats else "all",
        choose,
        options=list(_REPEATS),
        format_func=_REPEATS.get,
    )

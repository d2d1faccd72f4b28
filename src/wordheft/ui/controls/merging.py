"""Merge and rename by hand: the controls on a word's page, and the list where each can be undone."""

from __future__ import annotations

from collections.abc import Callable

import streamlit as st

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.editing import merge_of, merged, renamed
from wordheft.counts.lookup.term_lookup import near_spellings
from wordheft.counts.lookup.term_names import term_names
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.text.word_options import WordOptions
from wordheft.ui.controls.widgets import controlled, row, say
from wordheft.wording import listed


def merge_or_rename(session: Session, typed: str, term: int | None, keywords: list[str]) -> None:
    counts = session.counts
    shown = typed if term is None else term_names(counts).shown([term])[0]

    def change(label: str, edit: Callable[[Counts], WordOptions], then_show: str) -> None:
        # By the time that its turn comes, an earlier change may have been counted.
        session.change(label, lambda project: project.with_words(**vars(edit(session.counts))))
        session.jobs.add(lambda _: session.look(word=then_show))

    def merge(other: str | None) -> None:
        if other:
            change("merge two terms", lambda now: merged(now, shown, other), shown)

    def rename(name: str) -> None:
        written = term_names(counts).original(shown)
        change("rename a term", lambda now: renamed(now, written, name), written)

    with st.popover("Merge or rename"):
        offered = dict.fromkeys([*near_spellings(counts, shown, is_lacking=False), *keywords])
        controlled(
            st.selectbox,
            "Count as one with",
            "merge-with",
            None,
            merge,
            options=[word for word in offered if word != shown],
            index=None,
            accept_new_options=True,
            placeholder="Choose or type a word or phrase",
            help="Their counts are added up, so the scores change.",
        )
        if term is not None:
            help = "Changes the name in every list and download, but no score."
            controlled(st.text_input, "Show it as", "rename-to", shown, rename, max_chars=200, help=help)
        own = [pair for pair in session.words.renames if pair[1] == shown]
        _undo_buttons(session, "word", [group for group in [merge_of(counts, shown)] if group], own)


def merges_and_renames(session: Session) -> None:
    _undo_buttons(session, "all", list(session.words.merges), list(session.words.renames))


def _undo_buttons(
    session: Session, place: str, merges: list[tuple[str, ...]], renames: list[tuple[str, ...]]
) -> None:
    def take_back(option: str, entry: tuple[str, ...]) -> None:
        def without(project: Project) -> Project:
            others = tuple(each for each in getattr(project.words, option) if each != entry)
            return project.with_words(**{option: others})

        if option == "renames" and session.view.word == entry[1]:
            session.look(word=entry[0])
        label = f"undo a {option.removesuffix('s')}"
        session.change(label, without)

    lines = [
        *(
            ("merges", group, f"“{group[0]}” includes {listed(f'“{each}”' for each in group[1:])}")
            for group in merges
        ),
        *(("renames", pair, f"“{pair[0]}” is shown as “{pair[1]}”") for pair in renames),
    ]
    for option, entry, sentence in lines:
        with row(wrap=False, vertical_alignment="center"):
            say(sentence)
            label = "Split" if option == "merges" else "Restore"
            st.button(
                label, key=f"undo-{place}-{option}-{hash(entry)}", on_click=take_back, args=(option, entry)
            )

"""The stop list: see it, add to it, take from it, upload one."""

from __future__ import annotations

from collections.abc import Sequence

import streamlit as st

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.wildcards import suggested_wildcards, words_fitting
from wordheft.figures import markup
from wordheft.files.sources import Upload
from wordheft.progress import Progress
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ranking.word_status import is_in_the_texts
from wordheft.text.word_options import parse_stop_list
from wordheft.ui.controls import uploads
from wordheft.ui.controls.downloads import download
from wordheft.ui.controls.widgets import controlled, page_of, row, say
from wordheft.ui.live.panels import panel
from wordheft.wording import plural, quoted

_WORDS_A_PAGE, _WILDCARDS_SHOWN, _EXAMPLES = 500, 10, 5
# Each costs a search of the corpus, and a file may hold thousands.
_ENTRIES_CHECKED = 10


def _without(words: Sequence[str], unwanted: Sequence[str]) -> tuple[str, ...]:
    folded = {word.casefold() for word in unwanted}
    return tuple(word for word in words if word.casefold() not in folded)


def _add(session: Session, typed: str | bytes) -> None:
    def work(progress: Progress) -> None:
        words, new = session.words, parse_stop_list(typed)
        changes = {
            "extra_stop_words": words.extra_stop_words + new,
            "kept_words": _without(words.kept_words, new),
        }
        before = session.counts
        session.apply("add stop words", session.project.with_words(**changes), progress)
        if session.counts.matrix.sum() == before.matrix.sum():
            session.tell(_why_nothing_went(before, new), is_problem=True)

    session.jobs.add(work)


def _why_nothing_went(counts: Counts, entries: Sequence[str]) -> str:
    if not entries:
        return "That holds no word to leave out."
    whole = counts.whole
    lacking = [entry for entry in entries[:_ENTRIES_CHECKED] if not is_in_the_texts(whole, entry)]
    # Texts that are joined are filtered as they are read, so nothing is known of the others.
    if whole.corpus.filters or (counts.is_filtered and not lacking):
        return "That took no word out of the documents that the filter leaves."
    if not lacking:
        return "That took no word out, since it was not being counted."
    advice = "Check the spelling"
    if any(" " in entry for entry in lacking):
        advice += ", and put commas between separate words: without them, words form one phrase"
    return f"That took no word out. No document has {quoted(lacking, 3)}. {advice}."


def show_controls(session: Session) -> None:
    words, entries = session.words, sorted(session.counts.vocabulary.stop_list)

    def add_typed() -> None:
        _add(session, st.session_state["new-stop-words"])
        st.session_state["new-stop-words"] = ""

    def add_file(files: list[Upload]) -> None:
        _add(session, files[0].data)

    controlled(
        st.toggle,
        "Stop words of the language, such as *the* and *of*",
        "built-in-list",
        words.stop_words != "none",
        lambda on: session.change_words(stop_words="auto" if on else "none"),
    )
    st.text_input(
        "Your own stop words, phrases or wildcards, with commas between them",
        key="new-stop-words",
        on_change=add_typed,
        placeholder="clerk, any other business, vice*",
    )
    _wildcards(session)
    uploads.uploader("Add a list from a text file", "stop-list", add_file, max_upload_size=2)
    with row():
        download(
            "Download the list", lambda: "\n".join(entries) + "\n", "stop-words.txt", "stop-list-download"
        )
        if words.extra_stop_words or words.kept_words:
            st.button(
                "Drop my changes",
                on_click=lambda: session.change_words(extra_stop_words=(), kept_words=()),
            )


def _wildcards(session: Session) -> None:
    """What each of the user's wildcards removes, and each suggested one would."""
    counts = session.counts

    def fits(wildcard: str, found: list[str]) -> str:
        examples = ", ".join(found[:_EXAMPLES]) + ", …" * (len(found) > _EXAMPLES)
        return f"“{wildcard}” fits {plural(len(found), 'word')}{': ' * bool(found)}{examples}"

    own = [entry for entry in session.words.extra_stop_words if "*" in entry or "?" in entry]
    for entry in own[-_WILDCARDS_SHOWN:]:
        if (found := words_fitting(counts, entry)) is not None:
            say(fits(entry, found), "muted")
    for n, wildcard in enumerate(suggested_wildcards(counts)):
        with row(vertical_alignment="center"):
            say(f"Suggested: {fits(wildcard, words_fitting(counts, wildcard) or [])}", "note")
            st.button("Leave these out", key=f"wildcard-{n}", on_click=_add, args=(session, wildcard))


def show_entries(session: Session) -> None:
    words, entries = session.words, sorted(session.counts.vocabulary.stop_list)

    def take_off(word: str) -> None:
        def update(project: Project) -> Project:
            own, kept = project.words.extra_stop_words, project.words.kept_words
            return project.with_words(extra_stop_words=_without(own, [word]), kept_words=(*kept, word))

        session.change(f"take “{word}” off the stop list", update)

    own = [word for word in words.extra_stop_words if word not in words.kept_words]
    shown = [*own, *_without(entries, own)]
    listing = st.container()
    chips = " ".join(
        f'<span class="wh-chip" dir="auto">{markup.text(word)}'
        f"{markup.button('', 'take_off', word, spoken=f'Take {word} off the list', kind='hide')}</span>"
        for word in shown[page_of(len(shown), _WORDS_A_PAGE, "stop-page", "Stop words")]
    )
    kept = markup.paragraph(f"Taken off: {', '.join(words.kept_words)}", "muted") if words.kept_words else ""
    title = f"{len(shown):,} stop words{', yours first' * bool(own)}" if shown else "The stop list is empty"
    with listing:
        html = (
            f'{markup.heading(title)}{kept}<div class="limited">'
            f"{markup.scrolling(chips, 'The stop list')}</div>"
        )
        panel("stop-list", html, take_off=lambda click: take_off(click["value"]))

"""“Rare compared with”, and what the pages say about it."""

from __future__ import annotations

import streamlit as st

from wordheft.errors import WordheftError
from wordheft.export.reference_file import reference_file
from wordheft.files.sources import Upload
from wordheft.project.opening import open_reference_file
from wordheft.project.reference_choice import held_file, with_reference_file
from wordheft.project.session import Session
from wordheft.references.before_filter import BEFORE_FILTER
from wordheft.references.everyday import EVERYDAY, why_not_everyday
from wordheft.references.named_references import BUILT_IN, THESE
from wordheft.references.reference_format import ENDING
from wordheft.ui.controls import uploads
from wordheft.ui.controls.downloads import download, file_name
from wordheft.ui.controls.widgets import controlled, row, say
from wordheft.wording import plural

_SAVED = "saved"
_CHOICES = {
    THESE: "These documents",
    EVERYDAY.name: "Everyday language",
    BEFORE_FILTER.name: "All documents, before the filter",
    _SAVED: "A saved reference",
}
_HANDFUL = 5


def _chosen(session: Session) -> str:
    project = session.project
    name = session.recipe.reference or THESE
    is_awaiting_file = session.view.choice("folds", _SAVED) is True and not project.reference_file
    if is_awaiting_file or held_file(project) or name.strip().lower() not in BUILT_IN:
        return _SAVED
    return name.strip().lower()


def choose(session: Session, choice: str) -> None:
    file = session.project.reference_file
    session.choose("folds", **{_SAVED: (choice == _SAVED and not file) or None})
    label = f"compare with {_CHOICES[choice].lower()}"
    if choice != _SAVED:
        # For a larger corpus this is no decision against the advice that a later single text would get.
        is_usual = choice == THESE and len(session.counts.documents) > _HANDFUL
        session.change(label, lambda project: project.with_reference(None if is_usual else choice))
    elif file:
        session.change(label, lambda project: with_reference_file(project, file))


def show(session: Session) -> None:
    counts, choice = session.counts, _chosen(session)
    is_filtered = counts.is_filtered
    controlled(
        st.selectbox,
        "Rare compared with",
        "reference",
        choice,
        lambda chosen: choose(session, chosen),
        options=[name for name in _CHOICES if name != BEFORE_FILTER.name or is_filtered or name == choice],
        format_func=_CHOICES.get,
    )
    if choice == _SAVED:
        _saved(session)


def _saved(session: Session) -> None:
    def load(files: list[Upload]) -> None:
        session.jobs.add(lambda progress: open_reference_file(session, files[0], progress))

    counts = session.counts
    if held_file(session.project) and counts.reference:
        say(f"{counts.reference.name}: {plural(counts.statistics.n_docs, 'document')}.", "muted")
        for note in counts.reference.notes(counts):
            say(note, "note")
    else:
        say("Drop in a saved reference, or a CSV or Parquet table of term, df and N.", "muted")
    uploads.uploader("Load a reference", "reference-file", load, label_visibility="collapsed")
    save_button(session, "sidebar-reference")


def save_button(session: Session, key: str) -> None:
    download(
        "Save these as a reference",
        lambda: reference_file(session.counts, session.weighting),
        f"{file_name(session.project.files.label) or 'documents'}{ENDING}",
        key,
    )
    say(
        "A small file of how rare each word is in these documents. It lists the words, not the texts.",
        "muted",
    )


def problem(session: Session) -> None:
    """Stands at the top of every page for as long as the chosen reference cannot be used."""
    if not (sentence := session.derived.reference_problem):
        return
    with row(vertical_alignment="center"):
        say(f"{sentence} For now, rarity is judged among these documents.", "problem")
        if (file := held_file(session.project)) and _has_other_options(session):
            st.button(
                "Use its word options",
                on_click=session.change,
                args=("use the reference's word options", lambda now: with_reference_file(now, file)),
            )
        st.button("Use these documents", on_click=choose, args=(session, THESE), type="tertiary")


def _has_other_options(session: Session) -> bool:
    file = held_file(session.project)
    try:
        return bool(file and file.reference.differing_options(session.words))
    except WordheftError:
        return False


def better_reference(session: Session) -> tuple[str, str] | None:
    """Its name and label, for documents too few to tell which words are rare, until the user has chosen."""
    counts = session.counts
    is_open = not (session.project.recipe.reference or counts.reference or why_not_everyday(counts.language))
    if not is_open or len(counts.documents) > _HANDFUL:
        return None
    better = BEFORE_FILTER if counts.is_filtered and len(counts.whole.documents) > _HANDFUL else EVERYDAY
    return better.name, better.label(counts)

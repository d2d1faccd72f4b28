"""Speaker labels, brackets, copies and the like: what each would remove, and the offer to leave them out."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import streamlit as st

from wordheft.counts.copies import copies_found, copies_sentence, has_many_retweets
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.text.leave_out.kinds import COPIES, HANDLES, KINDS
from wordheft.text.leave_out.survey import Finding, survey
from wordheft.ui.controls.widgets import controlled, row, say
from wordheft.wording import listed, plural

_EXAMPLES, _EXAMPLE_LENGTH = 3, 45


def open_panel(session: Session) -> None:
    session.go("corpus", tab="stop-list")


def names_of(kinds: Sequence[str]) -> str:
    return listed(KINDS[kind].label.lower() for kind in kinds)


def _switch(session: Session, kinds: Sequence[str], on: bool) -> None:
    def update(project: Project) -> Project:
        others = [kind for kind in project.words.leave_out if kind not in kinds]
        return project.with_words(leave_out=(*others, *kinds) if on else tuple(others))

    session.change(f"{'leave out' if on else 'bring back'} {names_of(kinds)}", update)


def _findings(session: Session) -> dict[str, Finding]:
    findings = (*survey(session.derived.corpus), copies_found(session.counts))
    return {finding.kind.id: finding for finding in findings if finding}


def _suggested(session: Session) -> list[str]:
    kinds = [kind for kind, finding in _findings(session).items() if finding.is_suggested]
    is_pending = HANDLES in kinds and HANDLES not in session.words.leave_out
    if is_pending and COPIES not in kinds and has_many_retweets(session.counts):
        kinds.append(COPIES)
    return [kind for kind in kinds if kind not in session.words.leave_out]


def _described(finding: Finding) -> str:
    examples = [
        f"“{text[:_EXAMPLE_LENGTH].rstrip()}{'…' * (len(text) > _EXAMPLE_LENGTH)}”"
        for text in finding.commonest[:_EXAMPLES]
    ]
    share = f"{finding.share:.1%}" if finding.share >= 0.001 else "Under 0.1%"
    extent = (
        "a sample of the text"
        if finding.is_from_sample
        else f"the text, in {plural(finding.n_passages, 'place')}"
    )
    return f"{share} of {extent}: {', '.join(examples)}"


def _corpus_name(session: Session) -> str:
    corpus = session.derived.corpus
    return f"{len(corpus)} {corpus.documents[0]}"


def _is_declined(session: Session) -> bool:
    return bool(session.view.choice(HOME, "declined") == _corpus_name(session))


def _no_thanks(session: Session) -> None:
    name = _corpus_name(session)
    st.button("No thanks", on_click=lambda: session.choose(HOME, declined=name), type="tertiary")


def on_offer(session: Session) -> list[str]:
    """The suggested kinds, until the user has decided either way for this corpus."""
    return [] if session.words.leave_out or _is_declined(session) else _suggested(session)


def offer(session: Session) -> None:
    kinds = on_offer(session)
    with row("leave-out-offer", gap="xsmall", vertical_alignment="center"):
        named = f"These documents have {names_of(kinds)}."
        say(copies_sentence(session.counts) if kinds == [COPIES] else named, "note")
        st.button("Leave them out", on_click=_switch, args=(session, kinds, True), type="primary")
        st.button("See what would go", on_click=open_panel, args=(session,))
        _no_thanks(session)


def offer_for_groups(session: Session) -> None:
    """Where there are many copies, since their words would lead a group."""
    if COPIES in session.words.leave_out or _is_declined(session):
        return
    if sentence := copies_sentence(session.counts):
        with row("copies-offer", gap="xsmall", vertical_alignment="center"):
            say(sentence, "note")
            st.button(
                "Count each text once", on_click=_switch, args=(session, [COPIES], True), type="primary"
            )
            _no_thanks(session)


def show(session: Session) -> None:
    findings, suggested = _findings(session), _suggested(session)
    for kind in KINDS.values():
        finding, is_on = findings.get(kind.id), kind.id in session.words.leave_out
        if kind.id in (HANDLES, COPIES) and not (finding or is_on):
            continue
        with st.container(gap=None):
            controlled(
                st.toggle,
                kind.label + " :blue-badge[suggested]" * (kind.id in suggested),
                f"leave-out-{kind.id}",
                is_on,
                partial(_switch, session, [kind.id]),
            )
            say(_described(finding) if finding else "None found.", "muted")
    if len(suggested) > 1:
        st.button("Leave out all that is suggested", on_click=_switch, args=(session, suggested, True))

"""Speaker labels, brackets, copies and the like: what each would remove, and the offer to leave them out."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import streamlit as st

from wordheft.counts.copies import copies_found, copies_sentence, has_many_retweets
from wordheft.figures import markup
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.text.leave_out.kinds import COPIES, HANDLES, KINDS
from wordheft.text.leave_out.survey import Finding, survey
from wordheft.ui.controls import widgets
from wordheft.ui.controls.widgets import controlled, row, say
from wordheft.wording import listed, plural

_EXAMPLES, _EXAMPLE_LENGTH, _EXAMPLE_IN_A_LINE = 3, 45, 24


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


def _example(text: str, most: int = _EXAMPLE_LENGTH) -> str:
    return f"“{text[:most].rstrip()}{'…' * (len(text) > most)}”"


def _described(finding: Finding) -> str:
    examples = map(_example, finding.commonest[:_EXAMPLES])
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


def line(session: Session) -> None:
    """What is suggested, until the user has decided either way for this corpus."""
    if session.words.leave_out or _is_declined(session) or not (kinds := _suggested(session)):
        return
    found = [finding for kind, finding in _findings(session).items() if kind in kinds]
    longest = sorted((finding.commonest[0] for finding in found), key=len, reverse=True)[:2]
    examples = markup.text(listed(_example(text, _EXAMPLE_IN_A_LINE) for text in longest))
    with row("cleaning", gap="xsmall", vertical_alignment="center", wrap=False):
        if kinds == [COPIES]:
            say(copies_sentence(session.counts))
        else:
            named = f"These documents have {names_of(kinds)}<span>, such as {examples}</span>."
            widgets.show(f'<p class="wh-text">{named}</p>')
        st.button("Leave them out", on_click=_switch, args=(session, kinds, True))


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

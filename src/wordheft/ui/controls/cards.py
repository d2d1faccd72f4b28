"""The row of cards above the keywords: what this corpus can answer, and the cleaning that it calls for."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import streamlit as st

from wordheft.figures import markup
from wordheft.project.questions import CorpusQuestion, Line, questions
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.ui.controls import leave_out_offer, reference_picker
from wordheft.ui.live.exchange import Click
from wordheft.ui.live.frames import Frames
from wordheft.ui.live.panels import panel
from wordheft.wording import plural

# Their first screen shows the sliders, and nothing else.
_SAMPLES_WITHOUT = ("council", "tiny")
_DISMISSED = "cards-dismissed"
_NOTES = 3


def above(session: Session, show_page: Callable[[Session], Frames | None]) -> Frames | None:
    """The cards' place comes first and is filled last, so that no first result holds up the page."""
    files = session.project.files
    if files.kind in _SAMPLES_WITHOUT or session.view.choice(HOME, _DISMISSED) == files.fingerprint:
        return show_page(session)
    place = st.container(key="cards", gap="xsmall")
    dismiss = partial(session.choose, HOME, **{_DISMISSED: files.fingerprint})
    place.button(
        "Hide the questions", key="hide-cards", icon=":material/close:", on_click=dismiss, type="tertiary"
    )
    frames = show_page(session)
    with place:
        asked = {question.name: question for question in questions(session)}
        cards = {name: _card(session, question, question.lines(session)) for name, question in asked.items()}

        def ask(click: Click) -> None:
            if question := asked.get(click["value"]):
                question.ask(session)

        shown = _row(cards)
        panel("cards", shown, ask=ask, compare=lambda click: _compare(session))
        _how_read(session)
        leave_out_offer.line(session)
    # Only the card of the mode in use hangs on the sliders.
    if own := asked.get("keyphrases" if session.project.lists_keyphrases else "words"):
        cards[own.name] = _card(session, own, [Line(own.promise)])
    overtaken, weighting = _row(cards), session.weighting
    return frames and (
        lambda project: frames(project) | {"cards": shown if project.weighting == weighting else overtaken}
    )


def _how_read(session: Session) -> None:
    """What was guessed, such as the column of a table that holds the text."""
    if notes := session.derived.corpus.notes[:_NOTES]:
        way = markup.button("Check what was read", "check", "")
        line = f'<div class="wh-how-read">{markup.paragraph(" ".join(notes), "muted")}{way}</div>'
        panel("how-read", line, check=lambda _: session.go("corpus", tab="files"))


def _compare(session: Session) -> None:
    if better := reference_picker.better_reference(session):
        reference_picker.choose(session, better[0])


def _row(cards: dict[str, str]) -> str:
    return (
        f'<ul class="wh-cards wh-steady" aria-label="Questions to start from">{"".join(cards.values())}</ul>'
    )


def _card(session: Session, question: CorpusQuestion, lines: list[Line]) -> str:
    title = markup.button(question.title, "ask", question.name, kind="question")
    rarity = _rarity(session) if question.name == "words" else ""
    return f"<li>{title}<div>{''.join(map(_line, lines))}</div>{rarity}</li>"


def _line(line: Line) -> str:
    if not line.words:
        return f"<p>{markup.text(line.text)}</p>"
    name = f"<span>{markup.isolated(line.text)}:</span> " * bool(line.text)
    return f"<p>{name}{', '.join(map(markup.isolated, line.words))}</p>"


def _rarity(session: Session) -> str:
    """What the words are set apart from, where that is not the other documents or should not be."""
    counts = session.counts
    if better := reference_picker.better_reference(session):
        few = f"{plural(len(counts.documents), 'document')}: too few to tell what is rare."
        return f"<small>Only {few} {markup.button(f'Compare with {better[1]}', 'compare', '')}</small>"
    if counts.reference:
        return f"<small>Its words are compared with {markup.text(counts.reference.label(counts))}.</small>"
    return ""

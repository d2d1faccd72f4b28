"""The line under a list that says what is left out, with a way back."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from wordheft.figures import markup
from wordheft.project.session import Session
from wordheft.ui.controls.leave_out_offer import names_of, open_panel
from wordheft.ui.live.panels import panel
from wordheft.wording import plural


def hidden_chips(session: Session) -> str:
    hidden = session.listing.hidden
    chips = " ".join(
        '<span class="wh-chip">'
        f"{markup.button(f'↩ {word}', 'restore', word, spoken=f'Bring back {word}')}</span>"
        for word in hidden
    )
    return f"{chips} {markup.button('Bring all back', 'restore_all', '') * (len(hidden) > 1)}"


def actions(session: Session) -> dict[str, Callable[[Any], None]]:
    return {
        "restore_all": lambda _: session.change(
            "bring all words back", lambda project: project.with_listing(hidden=())
        ),
        "leave_out": lambda _: open_panel(session),
    }


def show(session: Session, baseline: str | None = None) -> None:
    """The name of a baseline other than the usual one shares the line."""
    words = session.words
    not_counted = [names_of(words.leave_out)] if words.leave_out else []
    if words.extra_stop_words:
        not_counted.append(f"{plural(len(words.extra_stop_words), 'stop word')} of your own")
    parts = {
        f"Baseline: {markup.text(baseline)}.": baseline,
        f"Not counted: {'; '.join(not_counted)}.": not_counted,
        f"Hidden: {hidden_chips(session)}": session.listing.hidden,
        markup.button("Leave out…", "leave_out", ""): True,
    }
    line = " ".join(part for part, applies in parts.items() if applies)
    panel("hidden", f'<p class="wh-text">{line}</p>', **actions(session))

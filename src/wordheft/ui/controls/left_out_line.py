"""The line under a list that says what is left out, with a way back."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from wordheft.figures import markup
from wordheft.figures.hidden_names import AnyRanking, hidden_names
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.narration import weighting_name
from wordheft.scoring.early_subjects import settled
from wordheft.ui.controls.leave_out_offer import names_of, open_panel
from wordheft.ui.live.frames import Frames
from wordheft.ui.live.panels import panel
from wordheft.wording import plural, that_apply


def hidden_chips(session: Session) -> str:
    hidden = session.listing.hidden
    chips = " ".join(markup.way_back(word, "restore") for word in hidden)
    return f"{chips} {markup.button('Bring all back', 'restore_all', '') * (len(hidden) > 1)}"


def with_names(session: Session) -> ListOptions:
    return replace(session.listing, hide_names=False)


def show_names(session: Session, lists: Callable[[Project], Iterable[AnyRanking]]) -> Frames:
    """What “Hide names” takes off the page's `lists`, which are ranked `with_names`."""
    listing = session.listing

    def frame(project: Project) -> dict[str, str]:
        return {"names": hidden_names(lists(project), listing)} if listing.hide_names else {}

    for name, html in frame(session.project).items():
        panel(name, html)
    return frame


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
        markup.button("Change", "leave_out", "", kind="push"): not_counted,
        f"Hidden: {hidden_chips(session)}": session.listing.hidden,
    }
    if line := " ".join(that_apply(parts)):
        panel("hidden", f'<p class="wh-text">{line}</p>', **actions(session))


def show_with_baseline(session: Session) -> None:
    baseline = session.project.baseline
    is_usual = baseline == settled(session.project.usual_weighting, session.counts)
    show(session, None if is_usual else weighting_name(baseline))

"""The server's answers to the sliders and panels. A slider move reruns as little of the app as it can."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from time import monotonic
from typing import Any
from uuid import uuid4

import streamlit as st

from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ui.live.component import component
from wordheft.ui.live.frames import Frames, HeldSlider, SliderSteps, page_state, steps_of
from wordheft.ui.resuming import this_tab

PAGE = "page"
# While other visitors move their sliders this often, all are better served if no more is drawn ahead.
_CROWDED_SECONDS = 0.5
# For this long after a move in a drag, further answers follow unasked.
_UNASKED_SECONDS = 0.3
_acknowledgement = component("acknowledgement")
_last_moves: dict[str, float] = {}

Click = Mapping[str, str]
Actions = Mapping[str, Callable[[Click], None]]


@dataclass
class Exchange:
    # Answers are numbered, since a clock can be set back. A new connection counts from 1 again.
    connection: str = field(default_factory=lambda: uuid4().hex)
    n_answers: int = 0
    # The token of each bank's last move, and the number of the last message that was taken.
    answered: dict[str, float] = field(default_factory=dict)
    heard: int = 0
    held: HeldSlider | None = None
    # Set by a page whose panels can be drawn without running it.
    frames: Frames | None = None
    # What the page in the browser shows. Its frames hold for that, with only the sliders moved.
    drawn_for: tuple[Project, str] | None = None
    # By a slider's id, quicker frames that stand in for those until the hand lets go of it.
    drafts: dict[str, Frames] = field(default_factory=dict)
    # The key and the steps of the frames in the browser, from a move that is still to be answered.
    asked_with: tuple[str | None, list[str]] | None = None
    is_page_due: bool = False
    # What a click does in each panel: of the page in the browser, and of the one that is being drawn.
    actions: dict[str, Actions] | None = None
    next_actions: dict[str, Actions] = field(default_factory=dict)
    # Files that the browser has yet to fetch, by a key of their own.
    deliveries: dict[str, tuple[str, str | bytes]] = field(default_factory=dict)
    # The frames along the held slider, which other visitors may share.
    steps: SliderSteps | None = None
    # What the page's own controls depend on, and what that was when they were drawn.
    watched: list[tuple[Callable[[Project], object], object]] = field(default_factory=list)

    def answer(self, session: Session | None, is_resting: bool = True) -> dict[str, Any]:
        asked_with, self.asked_with = self.asked_with, None
        self.n_answers += 1
        return {
            "order": {"connection": self.connection, "number": self.n_answers},
            "answered": self.answered,
            "heard": self.heard,
            "tab": this_tab().for_browser(with_copy=is_resting),
            "deliveries": list(self.deliveries),
            "content": session and _content_of(session),
            "hasFrames": self.frames is not None,
            "frame": None,
            "drawnAhead": None,
            **(self._frames_for(session, asked_with, is_resting) if session else {}),
        }

    def answers(self, session: Session, is_resting: bool) -> Iterator[dict[str, Any]]:
        """To a move. To ask for each batch would cost a drag several pictures, and leave the server idle."""
        until = monotonic() + (0 if is_resting else _UNASKED_SECONDS)
        while self.asked_with:
            key, sent = self.asked_with
            answer = self.answer(session, is_resting)
            ahead = answer["drawnAhead"]
            more_follow = bool(ahead and ahead["grows"]) and monotonic() < until
            yield answer | {"moreFollow": more_follow}
            if more_follow:
                new = [step for batch in ahead["batches"] for step in batch["steps"]]
                self.asked_with = ahead["key"], (sent if key == ahead["key"] else []) + new

    def _frames_for(
        self, session: Session, asked_with: tuple[str | None, list[str]] | None, is_resting: bool
    ) -> dict[str, Any]:
        held, frames, project = self.held, self.frames, session.project
        if not frames or not held or held.position(project, held.slider) is None:
            self.steps = None
            return {"frame": frames(project)} if frames and asked_with else {}
        steps = self.steps = steps_of(session, held)
        ahead = {"key": steps.key, "slider": held.slider.id, "batches": [], "grows": False}
        if not asked_with:
            return {"drawnAhead": ahead}
        # A slider's steps are shared and kept, so they hold either only drafts or none.
        quick = self.drafts.get(held.slider.id, frames)
        frame = frames(project) if is_resting and quick is not frames else steps.frame(held, quick, project)
        grows = not _is_crowded(steps) and steps.draw_ahead(held, quick, project)
        sent = asked_with[1] if asked_with[0] == steps.key else []
        lacking = [each for each in steps.batches if each["steps"][0] not in sent]
        return {"frame": frame, "drawnAhead": ahead | {"batches": lacking, "grows": grows}}

    def has_outdated_controls(self, project: Project) -> bool:
        return any(aspect(project) != shown for aspect, shown in self.watched)


def _content_of(session: Session) -> str:
    """It changes when the page has something new at its top, which a phone then brings into view."""
    view, notice, arrival = session.view, session.jobs.notice, session.jobs.arrival
    told = notice and notice.text, arrival and arrival.files.label
    return repr((view.page, view.choice(view.page, "tab"), session.project.files.fingerprint, told))


def _is_crowded(steps: SliderSteps) -> bool:
    """Visitors who share their frames count as one."""
    global _last_moves
    now = monotonic()
    recent = {key: at for key, at in _last_moves.items() if now - at < _CROWDED_SECONDS}
    _last_moves = recent | {steps.key: now}
    return len(_last_moves) > 2


def exchange() -> Exchange:
    return st.session_state.setdefault("exchange", Exchange())


def begin_run() -> None:
    state = exchange()
    state.is_page_due, state.asked_with = True, None


def deliver(name: str, data: str | bytes) -> None:
    """Has the browser save this file."""
    exchange().deliveries[f"delivery-{uuid4().hex}"] = name, data


def rerun_when_changed(aspect: Callable[[Project], object], now: object) -> None:
    """A frame holds no controls. The page is run anew if a slider comes to rest where they would differ."""
    exchange().watched.append((aspect, now))


def draft_while_dragged(slider_id: str, drafts: Frames) -> None:
    """For a slider whose frames are too slow for a drag. The page's own frame follows when it is let go."""
    exchange().drafts[slider_id] = drafts


@st.fragment(key=PAGE)
def live_page(session: Session, show: Callable[[], Frames | None]) -> None:
    """The page, which a slider can rerun without the rest of the app."""
    state = exchange()
    if not state.is_page_due:
        # Any other control on the page may bear on the sidebar.
        st.rerun()
    state.next_actions, state.watched, state.drafts = {}, [], {}
    state.frames = show()
    state.drawn_for = page_state(session)
    state.actions, state.is_page_due = state.next_actions, False
    acknowledge(session)


def send_further(name: str, answers: Iterator[dict[str, Any]]) -> None:
    """Each reaches the browser while the next is being drawn."""
    for number, answer in enumerate(answers):
        _acknowledgement(key=f"further-answer-{name}-{number}", data=answer)


def acknowledge(session: Session | None = None) -> None:
    """Ends a run, and tells the page which of its messages that run has answered."""
    state = exchange()
    with st.container(key="acknowledgement"):
        _acknowledgement(key="answer", data=state.answer(session))
        for key, (name, data) in state.deliveries.items():
            st.download_button("Fetch", data, name, key=key, on_click="ignore")

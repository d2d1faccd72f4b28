"""The talk with the browser: sliders that report while they are dragged, and panels that follow them."""

from wordheft.ui.live.copying import copyable
from wordheft.ui.live.exchange import acknowledge, begin_run, deliver, live_page, rerun_when_changed
from wordheft.ui.live.frames import Frames
from wordheft.ui.live.messages import receive, take_messages, undo_buttons
from wordheft.ui.live.panels import open_word, panel
from wordheft.ui.live.sliders import project_sliders, view_sliders, weighting_sliders

__all__ = [
    "Frames",
    "acknowledge",
    "begin_run",
    "copyable",
    "deliver",
    "live_page",
    "open_word",
    "panel",
    "project_sliders",
    "receive",
    "rerun_when_changed",
    "take_messages",
    "undo_buttons",
    "view_sliders",
    "weighting_sliders",
]

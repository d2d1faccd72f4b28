"""Sliders that report while they are dragged, and panels that follow them."""

from wordheft.ui.live.exchange import begin_run, live_page
from wordheft.ui.live.panels import open_word, panel
from wordheft.ui.live.reel import Frames
from wordheft.ui.live.sliders import own_sliders, weighting_sliders

__all__ = ["Frames", "begin_run", "live_page", "open_word", "own_sliders", "panel", "weighting_sliders"]

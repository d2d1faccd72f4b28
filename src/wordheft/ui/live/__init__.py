"""Sliders that report while they are dragged, and panels that follow them."""

from wordheft.ui.live.panels import open_word, panel
from wordheft.ui.live.reel import Frames, pulse
from wordheft.ui.live.sliders import own_sliders, scheme_sliders

__all__ = ["Frames", "open_word", "own_sliders", "panel", "pulse", "scheme_sliders"]

"""Text to take away. Streamlit's own Copy button goes with its CSV export, and fails on plain http."""

from __future__ import annotations

from typing import Any

import streamlit as st

from wordheft.ui.live.component import component

_copy = component("copy")


def copyable(what: str, text: str, language: str | None = None, **options: Any) -> None:
    """`what` completes the button's name, as in “the link”, and is unique on its page."""
    with st.container(gap="xsmall"):
        _copy(key=f"copy-{what}", data={"label": f"Copy {what}", "text": text})
        st.code(text, language=language, wrap_lines=True, **options)

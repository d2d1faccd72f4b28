"""Registers scripts of this folder as a Streamlit component. The smallest one is a Copy button."""

from __future__ import annotations

import json
from importlib.resources import files
from typing import Any

import streamlit as st

from wordheft.ui.streamlit_internals import PAGE_PARTS


def component(*names: str) -> Any:
    """The last script is the component's own."""
    scripts = [
        files(__package__).joinpath(f"{name}.js").read_text(encoding="utf-8") for name in ("bus", *names)
    ]
    script = "\n".join([f"const STREAMLIT = {json.dumps(PAGE_PARTS)};", *scripts])
    # Outside a shadow root, so that the page's style sheet, find-in-page and screen readers all reach it.
    return st.components.v2.component(f"wordheft_{names[-1]}", js=script, isolate_styles=False)


_copy = component("clipboard", "copy")


def copyable(what: str, text: str, language: str | None = None, **options: Any) -> None:
    """`what` completes the button's name, as in “the link”, and is unique on its page."""
    with st.container(gap="xsmall"):
        _copy(key=f"copy-{what}", data={"label": f"Copy {what}", "text": text})
        st.code(text, language=language, wrap_lines=True, **options)

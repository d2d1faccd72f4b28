"""Registers a script of this folder as a Streamlit component."""

from importlib.resources import files
from typing import Any

import streamlit as st


def component(name: str) -> Any:
    script = "\n".join(
        files(__package__).joinpath(f"{part}.js").read_text(encoding="utf-8") for part in ("bus", name)
    )
    # Outside a shadow root, so that the page's style sheet, find-in-page and screen readers all reach it.
    return st.components.v2.component(f"wordheft_{name}", js=script, isolate_styles=False)

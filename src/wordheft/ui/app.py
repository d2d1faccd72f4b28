"""One run of the app. It opens with what needs no corpus, which the browser draws while the core loads."""

from importlib import import_module
from importlib.resources import files

import streamlit as st

from wordheft.figures.style import STYLE
from wordheft.ui import streamlit_internals
from wordheft.ui.cookie import COOKIE, COOKIE_SECONDS
from wordheft.ui.live.messenger import receive

_SHEETS = sorted((file for file in files(__package__).iterdir() if file.name.endswith(".css")), key=str)
_STYLE = f"<style>{STYLE}{''.join(sheet.read_text('utf-8') for sheet in _SHEETS)}</style>"

streamlit_internals.stay_offline()
streamlit_internals.explain_refused_hosts()
streamlit_internals.keep_uploads_in_memory()
streamlit_internals.renew_cookie(COOKIE, COOKIE_SECONDS)


def run() -> None:
    st.set_page_config(page_title="wordheft", layout="wide")
    st.html(_STYLE)
    received = receive()
    import_module("wordheft.ui.layout").show(received)
    # Last, since Streamlit loads its list of all emoji to check this one.
    st.set_page_config(page_icon="⚖️")

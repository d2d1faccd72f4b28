"""The address of a link to a page as it now is."""

from __future__ import annotations

from urllib.parse import urlsplit

import streamlit as st

from wordheft.project.link import PARAMETER, link_text
from wordheft.project.session import Session
from wordheft.project.view import HOME


def link_to(session: Session, page: str) -> str:
    text = link_text(session.project, session.view.of_page(page), session.derived)
    here = urlsplit(st.context.url or "")
    folder = here.path.rstrip("/").rpartition("/")[0]
    return f"{here.scheme}://{here.netloc}{folder}/{'' if page == HOME else page}?{PARAMETER}={text}"

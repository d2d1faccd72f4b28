"""Index settings for a search engine."""

from __future__ import annotations

from dataclasses import replace

import streamlit as st

from wordheft.export.engines.index_settings import ENGINES, engine_export
from wordheft.figures import markup
from wordheft.project.session import Session
from wordheft.ui.controls import widgets
from wordheft.ui.controls.downloads import download
from wordheft.ui.controls.widgets import say
from wordheft.ui.live.component import copyable

_WITHOUT_DECISIONS = "Your decisions on keywords are not in these settings, since they change no score."


def show(session: Session, engine: str) -> None:
    exported = engine_export(engine, session.project.recipe, session.counts)

    def use_nearest() -> None:
        session.change(
            "use the nearest weighting",
            lambda project: project.with_recipe(
                replace(project.recipe, weighting=exported.weighting, reference=None)
            ),
        )

    left, right = st.columns(2, gap="medium")
    with left:
        if exported.refusal:
            say(f"{exported.refusal}. These settings are for {exported.offer}.", "problem")
            st.button("Use that weighting here too", on_click=use_nearest)
        say(f"Send this to {ENGINES[engine]} to create an index. Your documents go into its field “text”.")
        download("Save the settings", lambda: exported.json, "index.json", "engine-settings")
        sentences = [*[_WITHOUT_DECISIONS] * bool(session.decisions), *exported.differences]
        differences = "".join(markup.paragraph(sentence, "muted") for sentence in sentences)
        widgets.show(markup.heading("What differs from wordheft") + differences)
    with right, st.container(key="code-engine"):
        copyable("the settings", exported.json, "json", height=450)

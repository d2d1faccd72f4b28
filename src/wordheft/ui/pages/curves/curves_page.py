"""What a formula makes of count and df: the map of the words, its curves, and what-if matrices."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

import streamlit as st

from wordheft.figures.curve_plots import CURRENT, histogram_plot, variant_curves
from wordheft.figures.map_plot import map_plot
from wordheft.figures.plotting.plot import Plot
from wordheft.project.session import Session
from wordheft.ranking.curves import Axis, Curve, count_histogram, df_histogram
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.what_if import ImaginaryCorpus, imaginary_like
from wordheft.scoring.variants import IDF, TF
from wordheft.scoring.weighting import Weighting
from wordheft.ui.controls.live_panels import LivePanels
from wordheft.ui.controls.picker import document_picker, top_picker
from wordheft.ui.controls.widgets import chosen, row, say, tabs
from wordheft.ui.live.frames import Frames
from wordheft.ui.pages.curves import what_if_section


def show(session: Session) -> Frames:
    page, view = LivePanels(session), session.document_view
    with row():
        document_picker(session, label_visibility="collapsed")
        top_picker(session, label_visibility="collapsed", width=110)
    page.figure("map", lambda project: map_plot(view, project.weighting, project.baseline))
    left, right = st.columns(2, gap="medium")
    with left:
        tabs(
            session,
            {
                "idf": ("idf against df", lambda: _curves(session, page, "df")),
                "tf": ("tf against count", lambda: _curves(session, page, "count")),
            },
        )
    with right:
        what_if_section.show(session, page)
    return page.frame


def _curves(session: Session, page: LivePanels, axis: Axis) -> None:
    part, table, opening = (
        ("idf", IDF, ["inverse", "log"]) if axis == "df" else ("tf", TF, ["raw", "sqrt", "log"])
    )
    with row(vertical_alignment="center"):
        names = chosen(
            session,
            st.multiselect,
            f"{part} variants",
            f"{part}-variants",
            opening,
            options=list(table),
            label_visibility="collapsed",
            placeholder=f"Choose {part} variants",
        )
        scaled = chosen(
            session,
            st.toggle,
            "Scaled to 1",
            f"{part}-scaled",
            True,
            help="Divides each curve by its highest value, so that shapes can be compared.",
        )
    view = session.document_view

    @lru_cache(maxsize=1)
    def histogram(threshold: int) -> Plot:
        counts = view.counts
        bins = df_histogram(counts, threshold) if axis == "df" else count_histogram(counts, view.document)
        return histogram_plot(axis, threshold, bins)

    page.figure(f"{part}-chart", lambda project: _figure(view, project.weighting, axis, names, scaled))
    if _has_a_curve(view, axis):
        page.figure(f"{axis}-histogram", lambda project: histogram(project.weighting.df_threshold))
    say(" ".join(f"{name}: {table[name].label}." for name in names), "muted")


def _has_a_curve(view: DocumentView, axis: Axis) -> bool:
    real = imaginary_like(view.counts, view.document, 1)
    return (real.n_docs if axis == "df" else real.max_count) > 1


def _figure(view: DocumentView, weighting: Weighting, axis: Axis, variants: list[str], scaled: bool) -> Plot:
    is_real, note = _has_a_curve(view, axis), ""
    imaginary = imaginary_like(view.counts, view.document, weighting.df_threshold)
    if not is_real:
        imaginary = ImaginaryCorpus()
        note = f"Every {axis} here is 1, which gives no curve, so this is an imaginary corpus."
    if weighting.formula:
        held = f"count {imaginary.reference[0]}" if axis == "df" else f"df {imaginary.reference[1]}"
        note += f" The bold line is your formula's whole score, for a plain word with {held}."

    plain = Weighting(base=weighting.base, K=weighting.K, k1=weighting.k1, b=weighting.b)
    part = "idf" if axis == "df" else "tf"
    curves = {name: Curve(plain.changed(**{part: name}), imaginary, axis, scaled) for name in variants}
    curves[CURRENT] = Curve(weighting, imaginary, axis, scaled)
    return replace(variant_curves(curves), note=note.strip(), is_imaginary=not is_real)

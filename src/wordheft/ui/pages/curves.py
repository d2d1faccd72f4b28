"""The formulas by themselves: their curves, and what-if matrices for imaginary words."""

from __future__ import annotations

import streamlit as st

from wordheft.analysis.curves import Axis, Curve, count_histogram, df_histogram
from wordheft.analysis.what_if import ImaginaryCorpus, imaginary_like
from wordheft.charts.curve_charts import CURRENT, curve_chart, histogram_chart
from wordheft.project.session import Session
from wordheft.ui import what_if_section
from wordheft.ui.figures import draw
from wordheft.ui.picker import document_picker
from wordheft.ui.widgets import chosen, row, say, tabs
from wordheft.weighting.settings import Weighting
from wordheft.weighting.variants import IDF, TF


def show(session: Session) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        tabs(
            session,
            {
                "idf": ("idf against df", lambda: _curves(session, "df")),
                "tf": ("tf against count", lambda: _curves(session, "count")),
            },
        )
    with right:
        what_if_section.show(session)


def _curves(session: Session, axis: Axis) -> None:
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
    weighting, ranking = session.weighting, session.document_view.ranking(session.weighting)
    imaginary = imaginary_like(session.counts, session.document, weighting.df_threshold)
    note = f"Dots are the keywords of {session.document_name}." if len(ranking) else ""
    is_real = (imaginary.n_docs if axis == "df" else imaginary.max_count) > 1
    if not is_real:
        imaginary = ImaginaryCorpus()
        note = f"Every {axis} here is 1, which gives no curve, so this is an imaginary corpus."
    if weighting.formula:
        held = f"count {imaginary.reference[0]}" if axis == "df" else f"df {imaginary.reference[1]}"
        note += f" The bold line is your formula's whole score, for a plain word with {held}."

    plain = Weighting(base=weighting.base, K=weighting.K, k1=weighting.k1, b=weighting.b)
    curves = {name: Curve(plain.changed(**{part: name}), imaginary, axis, scaled) for name in names}
    curves[CURRENT] = Curve(weighting, imaginary, axis, scaled)
    title = "What rarity is worth" if axis == "df" else "What repetition is worth"
    chart = curve_chart(title, curves, ranking if is_real else None, 340)
    draw(session, f"{part}-chart", chart, note, is_imaginary=not is_real)
    if is_real:
        bins = (
            df_histogram(session.counts, weighting.df_threshold)
            if axis == "df"
            else count_histogram(session.counts, session.document)
        )
        draw(session, f"{axis}-histogram", histogram_chart(axis, bins, weighting.df_threshold))
    with row():
        document_picker(session)
    say(" ".join(f"{name}: {table[name].label}." for name in names), "muted")

"""The formulas by themselves: their curves, and what-if matrices for imaginary words."""

from __future__ import annotations

import streamlit as st

from wordheft.analysis.curves import Axis, Curve, count_histogram, df_histogram
from wordheft.analysis.what_if import ImaginaryCorpus, imaginary_like
from wordheft.charts.curve_charts import CURRENT, curve_chart, histogram_chart
from wordheft.ui import what_if_section
from wordheft.ui.bench import Bench
from wordheft.ui.figures import draw
from wordheft.ui.picker import document_picker
from wordheft.ui.widgets import row, say, tabs
from wordheft.weighting.settings import Weighting
from wordheft.weighting.variants import IDF, TF


def show(bench: Bench) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        tabs(
            bench,
            "curves",
            {
                "idf against df": lambda: _curves(bench, "df"),
                "tf against count": lambda: _curves(bench, "count"),
            },
        )
    with right:
        what_if_section.show(bench)


def _curves(bench: Bench, axis: Axis) -> None:
    part, table, opening = (
        ("idf", IDF, ["inverse", "log"]) if axis == "df" else ("tf", TF, ["raw", "sqrt", "log"])
    )
    with row(vertical_alignment="center"):
        names = st.multiselect(
            f"{part} variants",
            list(table),
            opening,
            key=f"{part}-curves",
            label_visibility="collapsed",
            placeholder=f"Choose {part} variants",
            persist_state="session",
        )
        scaled = st.toggle(
            "Scaled to 1",
            True,
            key=f"{part}-scaled",
            persist_state="session",
            help="Divides each curve by its highest value, so that shapes can be compared.",
        )
    weighting, ranking = bench.weighting, bench.document_view.ranking(bench.weighting)
    imaginary = imaginary_like(bench.counts, bench.document, weighting.df_threshold)
    note = f"Dots are the keywords of {bench.document_name}." if len(ranking) else ""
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
    draw(bench, f"{part}-chart", curve_chart(title, curves, ranking if is_real else None, 340), note)
    if is_real:
        bins = (
            df_histogram(bench.counts, weighting.df_threshold)
            if axis == "df"
            else count_histogram(bench.counts, bench.document)
        )
        draw(bench, f"{axis}-histogram", histogram_chart(axis, bins))
    with row():
        document_picker(bench)
    say(" ".join(f"{name}: {table[name].label}." for name in names), "muted")

"""The words that are hidden from the lists, each with a way back."""

from __future__ import annotations

from wordheft.charts import markup
from wordheft.project.session import Session
from wordheft.ui.live import panel


def show(session: Session, baseline: str | None = None) -> None:
    """The name of a baseline other than the usual one shares the line."""
    chips = " ".join(
        '<span class="wh-chip">'
        f"{markup.button(f'↩ {word}', 'restore', word, spoken=f'Bring back {word}')}</span>"
        for word in session.listing.hidden
    )
    if chips or baseline:
        before = f"Baseline: {markup.text(baseline)}. " if baseline else ""
        everything = markup.button("Bring all back", "restore_all", "") * (len(session.listing.hidden) > 1)
        panel(
            "hidden",
            f'<p class="wh-text">{before}{"Hidden: " * bool(chips)}{chips} {everything}</p>',
            restore_all=lambda _: session.change(
                "bring all words back", lambda project: project.with_listing(hidden=())
            ),
        )

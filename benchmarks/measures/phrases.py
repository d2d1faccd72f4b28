"""Phrases of up to four words, switched on in the running app."""

from collections.abc import Sequence

import wordheft
from measures.browsing import chromium, home_presses, respond, settle, visit
from measures.contenders import seconds_of
from measures.report import duration, megabytes, table, times
from measures.resident import Growth
from measures.samples import Sample
from measures.servers import app


def measure(samples: Sequence[Sample]) -> None:
    sample = samples[-1]
    counting = seconds_of(
        lambda texts: wordheft.count(wordheft.Corpus.from_texts(texts), phrases=4), sample.texts()
    )
    with chromium() as browser, app(*sample.paths) as server, visit(browser, server) as page:
        terms = page.locator('[class*="st-key-phrases-"]').get_by_role("combobox")
        terms.scroll_into_view_if_needed()
        settle(page)
        terms.click()
        settle(page)
        growth = Growth(server.pid)
        switch = respond(page, page.get_by_role("option", name="4 words").click)
        peak, kept = growth.peak(), growth.kept()
        ahead, round_trip = home_presses(page)
    table(
        f"Phrases of up to four words, {sample.name} corpus",
        "Counted once from strings, and switched on once in an app that has counted the single words.",
        ("measure", "figure"),
        [
            ("`wordheft.count(…, phrases=4)`", duration(counting)),
            ("in the app, from the choice to the new keywords", duration(switch.seconds)),
            ("longest wait with no sign of progress", duration(switch.longest_stillness)),
            ("peak memory above single words", f"{megabytes(peak)}, {times(peak / sample.size)} the text"),
            ("kept afterwards", f"{megabytes(kept)}, {times(kept / sample.size)} the text"),
            ("key press on the home screen", duration(ahead)),
            ("the same, nothing drawn ahead", duration(round_trip)),
        ],
    )

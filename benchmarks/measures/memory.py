"""The running app's peak memory while a visitor uploads the large corpus."""

from collections.abc import Sequence

from measures.browsing import chromium, drop, visit
from measures.report import GOAL_COLUMNS, Goal, duration, megabytes, table, times
from measures.resident import Growth
from measures.samples import Sample
from measures.servers import app

_GOAL = Goal(8, 4)


def measure(samples: Sequence[Sample]) -> None:
    sample = samples[-1]
    with chromium() as browser, app() as server, visit(browser, server) as page:
        growth = Growth(server.pid)
        response = drop(page, sample.files)
        peak, kept = growth.peak(), growth.kept()
    table(
        f"Loading the {sample.name} corpus",
        "An upload through the browser. Memory is the server's resident set; idle, it shows the built-in "
        f"sample to one visitor. The text is {megabytes(sample.size)} of UTF-8.",
        ("measure", "figure", "× the text", *GOAL_COLUMNS),
        [
            ("the idle app", megabytes(growth.idle)),
            ("peak above it", megabytes(peak), times(peak / sample.size), *_GOAL.judge(peak / sample.size)),
            ("kept afterwards", megabytes(kept), times(kept / sample.size)),
            ("from the drop to the first keywords", duration(response.seconds)),
            ("longest wait with no sign of progress", duration(response.longest_stillness)),
        ],
    )

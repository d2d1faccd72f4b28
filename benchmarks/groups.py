"""What a new group, its chance test, a theme and a drag cost on 100,000 rows, as Markdown tables (Linux).

    python benchmarks/groups.py PATH... [--rows N] [--no-browser]

The rows are runs of 20 to 100 words from the given texts, which are used again if they run out, with
made-up labels. The themes are English. Needs the `bench` extra, and Chromium on the PATH.
"""

import argparse
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measures.browsing import IDF_WEIGHT, TF_WEIGHT, chromium, open_view, settle, visit
from measures.dated_rows import PARTIES, dated_rows
from measures.drags import CUT_GOAL, SECONDS, drag
from measures.report import GOAL_COLUMNS, Goal, duration, table
from measures.servers import app

import wordheft
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.theme import Theme
from wordheft.groups.comparison import Comparison, contrast_of
from wordheft.groups.theme_shares import absent_note, shares_of
from wordheft.groups.theme_suggestions import suggested_words, unthemed_words
from wordheft.ranking.listing import ListOptions
from wordheft.scoring.keyness import Measure

_COST_GOAL = Goal(10, 5, "%")
_BELOW_COUNTING = Goal(100, 50, "%")
_DRAG_GOAL = Goal(0.5, 0.8)
_RUNS = 3
_THEMES = (
    ("war", "army", "navy", "armed forces", "milit*"),
    ("tax", "revenue", "tariff", "public debt", "budget*"),
    ("school", "teacher", "college", "high school", "educat*"),
    ("health", "doctor", "hospital", "health care", "medic*"),
)


def _seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def _costs(file: Path) -> Iterator[Sequence[str]]:
    counting = median(_seconds(wordheft.count, wordheft.read(file)) for _ in range(_RUNS))
    yield "counting", duration(counting)
    counts = wordheft.count(wordheft.read(file))

    def compare(target: str, against: str | None = None) -> None:
        contrast = contrast_of(counts, Comparison("party", None, target, against), ListOptions())
        for side in (contrast, contrast.swapped):
            list(side.ranking(Measure(), 15).words)

    first = _seconds(compare, PARTIES[-1])
    yield (
        "the first group, which also types the label and adds up the corpus",
        duration(first),
        f"{first / counting:.1%}",
    )
    steps: dict[str, Callable[[int], object]] = {
        "a group against the rest": lambda run: compare(PARTIES[run]),
        "a group against another": lambda run: compare(PARTIES[run], PARTIES[-1]),
    }
    for name, step in steps.items():
        seconds = median(_seconds(step, run) for run in range(_RUNS))
        yield _judged(name, seconds, counting, _COST_GOAL)

    def test_chance(against: str | None) -> float:
        """On new counts, since the shuffles of a corpus are kept."""
        fresh = wordheft.count(wordheft.read(file))
        contrast = contrast_of(fresh, Comparison("party", None, PARTIES[0], against), ListOptions())
        return _seconds(lambda: (contrast.n_beyond_chance(), contrast.swapped.n_beyond_chance()))

    for name, against in (("the rest", None), ("another", PARTIES[1])):
        seconds = median(test_chance(against) for _ in range(_RUNS))
        yield _judged(f"the chance test of a group against {name}", seconds, counting, _BELOW_COUNTING)

    first, *later = (_seconds(_count_theme, counts, words) for words in _THEMES)
    yield _judged("the first theme, which also loads everyday words", first, counting, _BELOW_COUNTING)
    yield _judged("a further theme", median(later), counting, _BELOW_COUNTING)


def _count_theme(counts: Counts, words: tuple[str, ...]) -> object:
    """With its shares by group, its suggestions, and the words of the documents that lack it."""
    theme = Theme("new", words)
    shares = shares_of(counts, (theme,), "party").interval, absent_note(counts, theme)
    return shares, suggested_words(counts, words), unthemed_words(counts, (theme,))


def _judged(name: str, seconds: float, counting: float, goal: Goal) -> Sequence[str]:
    return name, duration(seconds), f"{seconds / counting:.1%}", *goal.judge(100 * seconds / counting)


def _drags(file: Path) -> Iterator[Sequence[str]]:
    with chromium() as browser, app(file) as server, visit(browser, server) as page:

        def rate(slider: str, other: str) -> float:
            rates = []
            for _ in range(_RUNS):
                # To hold another slider discards what was drawn ahead.
                page.focus(other)
                settle(page)
                rates.append(drag(page, slider))
            return median(rates)

        def judged(name: str, found: float, goal: Goal = _DRAG_GOAL) -> Sequence[str]:
            return name, f"{found:.0f} a second", f"{found / home:.2f}×", *goal.judge(found / home)

        open_view(page, "One document")
        home = rate(IDF_WEIGHT, TF_WEIGHT)
        yield "home screen, idf weight", f"{home:.0f} a second"
        page.get_by_role("link", name="Groups").click()
        page.get_by_role("tab", name="Over time").click()
        page.get_by_role("combobox", name="In bins of").click()
        page.get_by_role("option", name="year").click()
        yield judged("Over time by year, the cut", rate("#cut-cut", "#measure-repeats"))
        page.get_by_role("tab").first.click()
        yield judged("Groups, repeats", rate("#measure-repeats", "#measure-least_documents"))
        yield judged("Groups, long documents", rate("#measure-long_documents", "#measure-least_documents"))
        page.get_by_role("combobox", name="Measure").click()
        page.get_by_role("option", name="simple-maths").click()
        yield judged("Groups, k of simple-maths", rate("#measure-k", "#measure-repeats"))
        page.get_by_role("tab", name="Over time").click()
        # Each cut makes new sides, so the baseline's ranks are now worked out at every step too.
        yield judged("The cut, after those changes", rate("#cut-cut", "#measure-repeats"), CUT_GOAL)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", type=Path, nargs="+", metavar="PATH")
    parser.add_argument("--rows", type=int, default=100_000, metavar="N")
    parser.add_argument("--no-browser", action="store_true", help="Leave out the drags.")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        file = Path(folder, "rows.csv")
        dated_rows(arguments.paths, arguments.rows).to_csv(file, index=False)
        table(
            "A new group",
            f"{arguments.rows:,} rows, {file.stat().st_size / 1e6:.0f} MB. Each figure is the median of "
            f"{_RUNS} runs, each with a new value. Counting leaves out reading the file, and a group "
            "includes both lists.",
            ("step", "CPU time", "of counting", *GOAL_COLUMNS),
            _costs(file),
        )
        if not arguments.no_browser:
            table(
                "Drags",
                f"Frames in which the list has changed during {SECONDS} s, from pressing down with nothing "
                f"drawn ahead (median of {_RUNS}).",
                ("slider", "rankings", "of the home screen", *GOAL_COLUMNS),
                _drags(file),
            )


if __name__ == "__main__":
    main()

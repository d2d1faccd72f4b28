"""Figures as Markdown, with their goals beside them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import median

GOAL_COLUMNS = ("must", "aim", "met")
COLUMNS = ("Measure", "wordheft", "Reference", "Ratio", "Must", "Aim", "Met")


@dataclass(frozen=True)
class Goal:
    """The aim lies beyond the must, which tells whether more is better or less."""

    must: float
    aim: float
    unit: str = "×"

    def judge(self, value: float) -> tuple[str, str, str]:
        sign, way = ("≥", 1) if self.aim > self.must else ("≤", -1)
        reached = sum(way * value >= way * mark for mark in (self.must, self.aim))
        verdict = ("**neither**", "the must", "both")[reached]
        return f"{sign} {self.must:g}{self.unit}", f"{sign} {self.aim:g}{self.unit}", verdict


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.0f} MB"


def times(ratio: float) -> str:
    return f"{ratio:,.{0 if ratio >= 100 else 1 if ratio >= 2 else 2}f}×"


def spread(values: Sequence[float], shown: Callable[[float], str]) -> str:
    """The median and the range, such as “1.20 s (900 ms to 1.41 s)”."""
    return f"{shown(median(values))} ({shown(min(values))} to {shown(max(values))})"


@dataclass(frozen=True)
class Row:
    """A measure and its reference. They took turns, so each of our figures has one of the reference's."""

    measure: str
    ours: Sequence[float]
    reference: Sequence[float]
    goal: Goal | None = None
    shown: Callable[[float], str] = duration
    # The ratio says how many times as fast we are, not how many times as long we take.
    is_lead: bool = False

    def cells(self) -> tuple[str, ...]:
        turns = zip(self.ours, self.reference, strict=True)
        ratios = [theirs / ours if self.is_lead else ours / theirs for ours, theirs in turns]
        figures = spread(self.ours, self.shown), spread(self.reference, self.shown), spread(ratios, times)
        return self.measure, *figures, *(self.goal.judge(median(ratios)) if self.goal else ())


def table(title: str, method: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n## {title}\n\n{method}\n")
    print_table(columns, rows)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Each row is printed as soon as it is measured. Short rows are filled up."""
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|", flush=True)
    for row in rows:
        print(f"| {' | '.join([*row, *[''] * (len(columns) - len(row))])} |", flush=True)

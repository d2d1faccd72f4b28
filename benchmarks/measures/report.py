"""Figures as Markdown, with their goals beside them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

GOAL_COLUMNS = ("must", "aim", "verdict")


@dataclass(frozen=True)
class Goal:
    """The aim lies beyond the must, which tells whether more is better or less."""

    must: float
    aim: float
    unit: str = "×"

    def judge(self, value: float) -> tuple[str, str, str]:
        sign, way = ("≥", 1) if self.aim > self.must else ("≤", -1)
        reached = sum(way * value >= way * mark for mark in (self.must, self.aim))
        verdict = ("**must missed**", "must met, aim missed", "aim met")[reached]
        return f"{sign} {self.must:g}{self.unit}", f"{sign} {self.aim:g}{self.unit}", verdict


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.0f} MB"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 100 else f"{ratio:.1f}×"


def table(title: str, method: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Each row is printed as soon as it is measured. Short rows are filled up."""
    print(f"\n## {title}\n\n{method}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|", flush=True)
    for row in rows:
        print(f"| {' | '.join([*row, *[''] * (len(columns) - len(row))])} |", flush=True)

"""Tuning by example: marked keywords, a weighting's quality on them, and the search for a better one."""

from wordheft.tuning.gold import gold_marks
from wordheft.tuning.marks import Marks
from wordheft.tuning.quality import Quality, judge
from wordheft.tuning.tuner import Tuned, tune

__all__ = ["Marks", "Quality", "Tuned", "gold_marks", "judge", "tune"]

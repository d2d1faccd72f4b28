"""The conditions of a filter: how they are typed and told, and which documents' labels meet them."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from wordheft.corpus.corpus import Corpus, Filtered
from wordheft.corpus.labels.corpus_labels import label_of
from wordheft.corpus.labels.label import Label
from wordheft.errors import WordheftError
from wordheft.files.names import folded_name
from wordheft.wording import listed, plural

HOLDS, LACKS = "holds", "lacks"
_ORDERS = {
    "number": {"<": "is below", "<=": "is at most", ">": "is above", ">=": "is at least"},
    "date": {"<": "is before", "<=": "is no later than", ">": "is after", ">=": "is no earlier than"},
}
OPERATORS = ("=", "!=", *_ORDERS["number"], HOLDS, LACKS)
_OTHER_SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "=>": ">=", "=<": "<="}
_ON_LABEL = re.compile(r"""("[^"]+"|'[^']+'|[^=<>≠≤≥]+?)\s*(==|!=|<>|<=|>=|=>|=<|[=<>≠≤≥])(.*)""", re.S)
_ON_WORDS = re.compile(rf"({HOLDS}|{LACKS})\s+(\S.*)", re.I | re.S)
_MOST_VALUES_TOLD = 6


class Condition(NamedTuple):
    label: str  # "" for a condition on the words
    operator: str
    value: str  # "" stands for a blank

    @property
    def is_on_words(self) -> bool:
        return self.operator in (HOLDS, LACKS)

    def __str__(self) -> str:
        """As it is typed after --where."""
        if self.is_on_words:
            return f"{self.operator} {self.value}"
        label = f'"{self.label}"' if re.search("[=<>≠≤≥]", self.label) else self.label
        value = self.value if self.value and self.value == _unquoted(self.value) else f'"{self.value}"'
        return f"{label} {self.operator} {value}"


Where = tuple[Condition, ...]


def conditions(given: Any) -> Where:
    """From one typed condition or several."""
    if given is None:
        return ()
    several = (
        given if isinstance(given, Iterable) and not isinstance(given, str | Condition | dict) else [given]
    )
    return tuple(dict.fromkeys(map(_condition, several)))


def _condition(given: object) -> Condition:
    if isinstance(given, Condition) and given.operator in OPERATORS:
        return given
    typed = given.strip() if isinstance(given, str) else ""
    if match := _ON_LABEL.fullmatch(typed):
        operator, value = _OTHER_SPELLINGS.get(match[2], match[2]), _unquoted(match[3])
        if value or operator in ("=", "!="):
            return Condition(_unquoted(match[1]), operator, value)
    elif match := _ON_WORDS.fullmatch(typed):
        return Condition("", match[1].lower(), _unquoted(match[2]))
    raise WordheftError(
        f"“{given}” is no condition; write a label, one of = != < <= > >= and a value, as in 'year >= 1945', "
        "or 'holds WORD', with the quotes."
    )


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] + text[-1] in ('""', "''", "“”") else text


def by_subject(where: Where) -> list[Where]:
    """The conditions on each label together, and each on a word alone, in the order of their first."""
    subjects: dict[object, list[Condition]] = {}
    for condition in where:
        subjects.setdefault(condition if condition.is_on_words else folded_name(condition.label), []).append(
            condition
        )
    return list(map(tuple, subjects.values()))


def documents_meeting(corpus: Corpus, where: Where) -> np.ndarray:
    """Whether each document meets the conditions on labels. Several = on one label are alternatives."""
    kept = np.ones(len(corpus), bool)
    for subject in by_subject(where):
        if not subject[0].is_on_words:
            label = label_of(corpus, subject[0].label)
            equal = [_values_meeting(label, each) for each in subject if each.operator == "="]
            others = [_values_meeting(label, each) for each in subject if each.operator != "="]
            values = np.all([np.any(equal, axis=0), *others] if equal else others, axis=0)
            kept &= values[label.codes]
    return kept


def _values_meeting(label: Label, condition: Condition) -> np.ndarray:
    """For each of the label's values, and last for a blank."""
    _, operator, typed = condition
    if operator in ("=", "!="):
        equal = np.append(label.matching(typed) if typed else np.zeros(len(label.written), bool), not typed)
        return equal if operator == "=" else ~equal
    points, (start, end) = label.settled_points(), label.span_of(typed)
    # “Up to 2021” takes in all of that year, and “after 2021” none of it.
    bound = start if operator in ("<", ">=") else end
    return np.append(points < bound if operator.startswith("<") else points >= bound, False)


def unknown_values(corpus: Corpus, where: Where) -> list[str]:
    """A sentence for each value that no document has, which is most often a slip of the hand."""
    named = (each for each in where if each.operator in ("=", "!=") and each.value)
    labelled = ((label_of(corpus, each.label), each.value) for each in named)
    return [str(label.no_such_value(value)) for label, value in labelled if not label.matching(value).any()]


def no_match_error(corpus: Corpus, where: Where) -> WordheftError:
    if unknown := unknown_values(corpus, tuple(each for each in where if each.operator == "=")):
        return WordheftError(unknown[0])
    for subject in by_subject(where):
        if not subject[0].is_on_words and not documents_meeting(corpus, subject).any():
            label = label_of(corpus, subject[0].label)
            points = np.empty(0) if label.value_points is None else label.value_points
            known = np.flatnonzero(~np.isnan(points))
            reach = (
                f", as it runs from {label.written[known[0]]} to {label.written[known[-1]]}"
                if len(known)
                else ""
            )
            return WordheftError(
                f"There is no document where {describe_filter(corpus, subject)}{reach}; widen the filter."
            )
    return WordheftError(
        f"There is no document where {describe_filter(corpus, where)}; drop or widen a condition."
    )


def describe_filter(corpus: Corpus, where: Where) -> str:
    """In plain words, to follow “documents where”."""
    return listed([_describe_subject(corpus, subject) for subject in by_subject(where)])


def _describe_subject(corpus: Corpus, subject: Where) -> str:
    if subject[0].is_on_words:
        return f"the text {subject[0].operator} “{subject[0].value}”"
    label = label_of(corpus, subject[0].label)
    equal, unequal = ([each.value for each in subject if each.operator == sign] for sign in ("=", "!="))
    bounds = {each.operator: each.value for each in subject if each.operator not in ("=", "!=")}
    orders = _ORDERS["date" if label.kind == "date" else "number"]
    parts = [f"{orders[each.operator]} {each.value}" for each in subject if each.operator in bounds]
    if len(parts) == 2 and bounds.keys() == {">=", "<="}:
        parts = [f"is from {bounds['>=']} to {bounds['<=']}"]
    if unequal:
        parts.insert(0, f"is not {_either(unequal)}")
    if equal:
        parts.insert(0, f"is {_either(equal)}")
    return f"{label.name} {listed(parts)}"


def _either(values: Sequence[str]) -> str:
    shown = [value or "blank" for value in values]
    if len(shown) > _MOST_VALUES_TOLD:
        shown[_MOST_VALUES_TOLD - 1 :] = [f"one of {len(shown) - _MOST_VALUES_TOLD + 1:,} others"]
    return listed(shown, "or")


def filter_summary(corpus: Corpus, where: Where, kept: int, noun: str = "document") -> Filtered:
    unplaced = "; ".join(filter(None, (_unplaced(corpus, subject) for subject in by_subject(where))))
    return Filtered(f"{kept:,} of {plural(len(corpus), noun)}", describe_filter(corpus, where), unplaced)


def _unplaced(corpus: Corpus, subject: Where) -> str:
    """The documents that are left out only because they have no number or date to compare."""
    if subject[0].is_on_words or not any(each.value and each.operator != "!=" for each in subject):
        return ""
    label = label_of(corpus, subject[0].label)
    if label.points is None:
        return ""
    documents = np.flatnonzero(np.isnan(label.points) & ~documents_meeting(corpus, subject))
    return label.unplaced(documents) if len(documents) else ""


def warn_of_unplaced(filters: Iterable[Filtered]) -> None:
    """For the public functions, whose callers see no notes."""
    for each in filters:
        if each.unplaced:
            warnings.warn(f"The filter leaves out {each.unplaced}.", stacklevel=3)

"""The labels that say whose words a quote is, and from when."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from wordheft.corpus.corpus import Corpus
from wordheft.corpus.labels.corpus_labels import label_of
from wordheft.corpus.labels.label import Label
from wordheft.groups.group_choices import suggested_label, suggested_time
from wordheft.groups.grouping_labels import spoken_name
from wordheft.memo import memoised

# Offered among the labels, for the document's own name.
NAME = "document name"
_MOST_LABELS_JUDGED, _VALUES_JUDGED, _LONGEST_VALUE = 40, 200, 40
_WHO = re.compile(
    "speaker|president|author|auteur|autor|redner|sprecher|sender|reviewer|byline"
    "|^from$|^(?:(?:user|screen|last|full|sur).?)?name$|^user$",
    re.IGNORECASE,
)
_ID_NAME = re.compile(r"(?i:(?:^|[\W_])(?:u?u?id|key|url|link|index|part)$)|[a-z]I[Dd]$")
_CODE = re.compile(r"://|^www\.|^(?=\S*\d)\S{8,}$|^\d+$")
_CLOCK = re.compile(r"(?<=^\d{4}-\d\d-\d\d)[T ]\d\d:.*")


def _is_readable(label: Label) -> bool:
    """It varies, most documents have it, and it holds neither long texts nor ids or addresses."""
    if len(label.sizes) < 2 or 2 * label.sizes.sum() < len(label.codes) or _ID_NAME.search(label.name):
        return False
    if label.kind != "text":
        return True
    values = label.written[:: len(label.written) // _VALUES_JUDGED + 1].to_pylist()
    return bool(np.mean([len(each) > _LONGEST_VALUE or bool(_CODE.search(each)) for each in values]) < 0.5)


@memoised(2)
def usual_attribution(corpus: Corpus, compared: str | None = None) -> list[str]:
    """Who, of which group, and when. `compared` is the label by which the user compares groups."""
    labels = (label_of(corpus, name) for name in corpus.label_names[:_MOST_LABELS_JUDGED])
    readable = [label for label in labels if _is_readable(label)]
    when = suggested_time(corpus)
    who = next((each for each in readable if each.kind == "text" and _WHO.search(each.name)), None)
    groups = (*(each for each in readable if each.name == compared), suggested_label(corpus))
    group = next((each for each in groups if each not in (who, when)), None)
    names = [label.name for label in (who, group, when) if label in readable]
    return [NAME] * (not names or (not who and _has_telling_names(corpus))) + names


def _has_telling_names(corpus: Corpus) -> bool:
    """Those of files and of joined texts, unlike the numbers and ids of rows."""
    return corpus.kind == "group" or not any(file.text_columns for file in corpus.files)


def attribution(corpus: Corpus, document: int, names: Sequence[str]) -> str:
    """As in “Obama, Democratic, 2012”, and with nothing said twice."""
    told: list[str] = []
    for name in names:
        value = corpus.documents[document] if name == NAME else _value(label_of(corpus, name), document)
        if value and not any(f" {_words(value)} " in f" {_words(each)} " for each in told):
            told.append(value)
    return ", ".join(told) or corpus.documents[document]


def _words(value: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", value.casefold())) or value


def _value(label: Label, document: int) -> str:
    if (code := int(label.codes[document])) < 0:
        return ""
    value = label.written[code].as_py()
    if label.format in ("excel-date", "unix-time") and not np.isnan(point := label.settled_points()[code]):
        value = label.write(point)
    return spoken_name(label, _CLOCK.sub("", value))

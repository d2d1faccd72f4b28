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
    "speaker|president|author|auteur|autor|redner|sprecher|sender|reviewer|byline|^from$|^(?:(?:user|screen|last|full|sur).?)?name$|^user$",
    re.IGNORECASE,
)
_ID_NAME = re.compile(r"(?i:(?:^|[\W_])(?:u?u?id|key|url|link|index|part)$)|[a-z]I[Dd]$")
_CODE = re.compile(r"://|^www\.|^(?=\S*\d)\S{8,}$|^\d+$")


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
    group = label_of(corpus, compared) if compared in corpus.label_names else suggested_label(corpus)
    who = next((each for each in readable if each.kind == "text" and _WHO.search(each.name)), None)
    names = [label.name for label in dict.fromkeys((who, group, when)) if label in readable]
    names.sort(key=lambda name: bool(when and name == when.name))
    return [NAME] * (not names or (not who and _has_telling_names(corpus))) + names


def _has_telling_names(corpus: Corpus) -> bool:
    """Those of files and of joined texts, unlike the numbers and ids of rows."""
    return corpus.kind == "group" or not any(file.text_columns for file in corpus.files)


def attribution(corpus: Corpus, document: int, names: Sequence[str]) -> str:
    """As in “Obama, Democratic, 2012”, without what the document's name says already."""
    name = corpus.documents[document] if NAME in names or not names else ""
    values = (name if each == NAME else _value(label_of(corpus, each), document) for each in names)
    told = dict.fromkeys(value for value in values if value == name or value not in name)
    return ", ".join(filter(None, told)) or corpus.documents[document]


def _value(label: Label, document: int) -> str:
    if (code := int(label.codes[document])) < 0:
        return ""
    if label.format in ("excel-date", "unix-time") and not np.isnan(point := label.settled_points()[code]):
        return label.write(point)
    return spoken_name(label, label.written[code].as_py())

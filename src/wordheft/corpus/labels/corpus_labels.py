"""A corpus's labels by name. Each is typed once, when it is first asked for."""

from dataclasses import replace

import pyarrow as pa

from wordheft.corpus.corpus import Corpus, Subcorpus
from wordheft.corpus.labels.label import Label
from wordheft.corpus.labels.recognising import recognise
from wordheft.errors import WordheftError
from wordheft.files.names import find_name, find_titled
from wordheft.files.transcripts.turns import TURN_LABELS
from wordheft.memo import memoised
from wordheft.wording import quoted

NO_LABELS = "labels come from a table's other columns, from subfolders, or from a table that names the files"


class WholeTranscriptsError(WordheftError):
    """A label was asked for that only the turns of a transcript have."""


def label_name(corpus: Corpus, wanted: str) -> str:
    names = corpus.label_names
    if name := find_name(str(wanted), names):
        return name
    questions = dict(pair for file in corpus.files for pair in file.questions)
    if name := find_titled(str(wanted), names, questions):
        return name
    if is_label_of_turns(corpus, str(wanted)):
        raise WholeTranscriptsError(
            f"A whole transcript has no “{wanted}”; make each turn a document, "
            "on the Corpus page or with --turns (turns=True in Python)."
        )
    hint = f"choose from {quoted(names)}" if names else f"these documents have none, as {NO_LABELS}"
    raise WordheftError(f"There is no label “{wanted}”; {hint}.")


def is_label_of_turns(corpus: Corpus, wanted: str) -> bool:
    """Whether the corpus lacks this label only because its transcripts are whole."""
    if not find_name(wanted, TURN_LABELS) or find_name(wanted, corpus.label_names):
        return False
    in_turns = any(origin.table.is_transcript for origin in corpus.origins or ())
    return not in_turns and any(file.is_transcript for file in corpus.files)


def label_of(corpus: Corpus, name: str) -> Label:
    return _typed(corpus, label_name(corpus, name))


def labels_of(corpus: Corpus) -> tuple[Label, ...]:
    return tuple(_typed(corpus, name) for name in corpus.label_names)


@memoised(20_000)
def _typed(corpus: Corpus, name: str) -> Label:
    if isinstance(corpus, Subcorpus):
        return _typed(corpus.whole, name).take(corpus.rows)
    column = pa.table({name: corpus.metadata[name]})[name].cast(pa.large_string())
    label = recognise(name, column.combine_chunks().fill_null(""), corpus.label_formats.get(name))
    is_settled = name in corpus.decimal_labels and label.format == "decimal-point"
    return replace(label, question=None) if is_settled else label

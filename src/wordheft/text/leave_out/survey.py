"""What each kind would remove from a corpus, and whether to suggest it."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from wordheft.corpus.corpus import Corpus
from wordheft.files.arrow_text import to_column
from wordheft.memo import memoised
from wordheft.text.leave_out.kinds import COPIES, HANDLES, KINDS, LeaveOutKind, Texts
from wordheft.text.leave_out.same_texts import Originals
from wordheft.text.leave_out.speakers import AUDIENCE, interjections, takes_turns

# A larger corpus is judged by about this much of it, from at least so many documents.
_SAMPLE_CHARACTERS = 1_000_000
_SAMPLE_DOCUMENTS = 8
_EXAMPLES, _EXAMPLE_CHARACTERS = 5, 1000
# What makes a kind worth suggesting: the share of the documents that are dialogues, of the brackets that
# repeat as stage directions do, and of the text that recurs.
_DIALOGUES, _REPEATED_BRACKETS, _RECURRING_TEXT = 0.2, 0.25, 0.01
# Likewise the share of the text that is handles or copies, the copies of one text, and a speech's calls.
_HANDLES, _COPIED_TEXT, _COPIES_OF_ONE, _CALLS = 0.002, 0.02, 10, 3
_FEWEST_HANDLES = 3


@dataclass(frozen=True)
class Finding:
    kind: LeaveOutKind
    n_passages: int
    # Of the text.
    share: float
    commonest: tuple[str, ...]
    is_suggested: bool
    is_from_sample: bool


def survey_of_copies(texts: Originals) -> Finding | None:
    if not texts.is_copy.any():
        return None
    originals, times = np.unique(texts.originals[texts.is_copy], return_counts=True)
    commonest = originals[np.argsort(-times, kind="stable")[:_EXAMPLES]].tolist()
    share = float(texts.n_words[texts.is_copy].sum() / texts.n_words.sum())
    return Finding(
        KINDS[COPIES],
        int(times.sum()),
        share,
        tuple(" ".join(texts.text(place)[:_EXAMPLE_CHARACTERS].split()) for place in commonest),
        share >= _COPIED_TEXT or int(times.max()) >= _COPIES_OF_ONE,
        is_from_sample=False,
    )


def _most_interrupted(corpus: Corpus) -> str:
    """A few speeches among hundreds may have calls from the audience, and a sample would miss them."""
    calls = pc.count_substring_regex(corpus.texts, rf"(?i)\n{AUDIENCE}[.:]").to_numpy()
    return corpus.text(int(np.argmax(calls)))[:_SAMPLE_CHARACTERS] if calls.any() else ""


def _sample(corpus: Corpus) -> tuple[list[str], bool]:
    """Evenly spaced documents, or the ends of long ones, and whether that is less than the whole."""
    size = corpus.texts.nbytes
    if size <= _SAMPLE_CHARACTERS:
        return corpus.texts.to_pylist(), False
    wanted = min(len(corpus), max(_SAMPLE_DOCUMENTS, math.ceil(len(corpus) * _SAMPLE_CHARACTERS / size)))
    most, texts = _SAMPLE_CHARACTERS // min(wanted, _SAMPLE_DOCUMENTS), []
    for n in range(wanted):
        text = corpus.text(n * len(corpus) // wanted)
        # Headers and signatures stand at the ends.
        texts.append(text if len(text) <= most else f"{text[: most * 3 // 4]}\n\n{text[-most // 4 :]}")
    interrupted = _most_interrupted(corpus)
    return texts + [interrupted] * bool(interrupted and interrupted not in texts), True


@memoised(1)
def survey(corpus: Corpus) -> tuple[Finding, ...]:
    """A finding for each kind of passage that the corpus has."""
    texts, is_sample = _sample(corpus)
    sample = Texts(to_column(texts))
    passages, shares = {}, {}
    for kind in KINDS.values():
        found = [
            text[start:end]
            for text, spans in zip(texts, kind.find(sample), strict=True)
            for start, end in spans
        ]
        passages[kind.id] = Counter(" ".join(passage.split()) for passage in found)
        shares[kind.id] = sum(map(len, found)) / sum(map(len, texts))

    is_dialogue = sum(map(takes_turns, texts, sample.labels)) >= _DIALOGUES * len(texts)
    worded = [times for passage, times in passages["brackets"].items() if sum(map(str.isalpha, passage)) > 2]
    repeated = sum(times for times in worded if times > 2)
    n_handles = sum(times for passage, times in passages[HANDLES].items() if passage != "RT")
    is_suggested = {
        "speaker-labels": is_dialogue or max(map(len, map(interjections, texts, sample.labels))) >= _CALLS,
        "speaker-names": is_dialogue,
        "brackets": is_dialogue or repeated > _REPEATED_BRACKETS * sum(worded),
        "recurring-lines": shares["recurring-lines"] >= _RECURRING_TEXT,
        HANDLES: shares[HANDLES] >= _HANDLES and n_handles >= _FEWEST_HANDLES,
    }
    return tuple(
        Finding(
            KINDS[kind],
            found.total(),
            shares[kind],
            tuple(passage for passage, _ in found.most_common(_EXAMPLES)),
            is_suggested[kind],
            is_sample,
        )
        for kind, found in passages.items()
        if found
    )

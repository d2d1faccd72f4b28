"""The texts with the passages that are left out blanked, so that every other character keeps its place."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from wordheft.counting.leave_out.kinds import KINDS, Familiar, Texts
from wordheft.memo import remembered
from wordheft.reading.corpus import Corpus
from wordheft.reading.texts import to_column

_IN_LINE = re.compile(r"[^\r\n]+")


def corpus_without(corpus: Corpus, kinds: tuple[str, ...], familiar: Familiar | None = None) -> Corpus:
    return _without(corpus, kinds, familiar) if kinds else corpus


def familiar_in(corpus: Corpus, kinds: tuple[str, ...]) -> Familiar:
    texts = Texts(corpus.texts)
    return Familiar(
        texts.recurring_keys() if "recurring-lines" in kinds else frozenset(),
        texts.speakers() if "speaker-names" in kinds else frozenset(),
    )


@remembered(2)
def _without(corpus: Corpus, kinds: tuple[str, ...], familiar: Familiar | None) -> Corpus:
    texts = Texts(corpus.texts, familiar)
    found = zip(texts, *(KINDS[kind].find(texts) for kind in kinds), strict=True)
    return replace(corpus, texts=to_column([blanked(text, chain(*spans)) for text, *spans in found]))


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """A bar stands for each line of a passage, so that no phrase runs across the gap."""
    parts, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            start = max(start, done)
            parts += [text[done:start], _IN_LINE.sub(lambda line: "|".ljust(len(line[0])), text[start:end])]
            done = end
    return "".join([*parts, text[done:]])

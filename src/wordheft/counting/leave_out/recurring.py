"""Lines that recur across documents, such as signatures, headers and disclaimers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

_FEWEST_DOCUMENTS = 3
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_NUMBER = re.compile(r"\d+")
# The last words of a wrapped sentence, such as "the year.", recur by chance.
_END_OF_SENTENCE = re.compile(r"[^\W\d]+(?: [^\W\d]+){0,2}[.!?]")


def _lines(text: str) -> Iterator[tuple[int, int, int]]:
    """The key, start and end of each line that has words. The key ignores spacing and numbers."""
    for match in _LINE.finditer(text):
        line = " ".join(match[0].split())
        if any(map(str.isalpha, line)) and not (line[0].islower() and _END_OF_SENTENCE.fullmatch(line)):
            yield hash(_NUMBER.sub("0", line)), *match.span()


def recurring_lines(texts: Iterable[str]) -> Iterator[list[tuple[int, int]]]:
    """Those of each text in turn."""
    lines = [np.array(list(_lines(text)), np.int64).reshape(-1, 3) for text in texts]
    # Copies of a document count once, or all of it would go.
    distinct = {frozenset(each[:, 0].tolist()) for each in lines}
    documents = Counter(key for keys in distinct for key in keys)
    fewest = max(2, min(_FEWEST_DOCUMENTS, len(distinct)))
    for each in lines:
        yield [(start, end) for key, start, end in each.tolist() if documents[key] >= fewest]

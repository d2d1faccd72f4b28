"""Find text in brackets, such as (Applause), and lines that recur across documents, such as signatures."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import blake2b

import numpy as np
import regex

# A bracket that is not closed within this many characters, or in its paragraph, is taken for a stray one.
_LONGEST = 2000
_PLAIN = r"(?:[^()\[\]（）【】\n]|\n(?![ \t\r]*\n))"
_FEWEST_DOCUMENTS = 3
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_NUMBER = re.compile(r"\d+")
# The last words of a wrapped sentence, such as "the year.", recur by chance.
_END_OF_SENTENCE = re.compile(r"[^\W\d]+(?: [^\W\d]+){0,2}[.!?]")


def _nested(depth: int) -> str:
    inner = f"(?:{_PLAIN}|{_nested(depth - 1)})" if depth else _PLAIN
    return rf"[(\[（【]{inner}{{0,{_LONGEST}}}+[)\]）】]"


_BRACKETS = regex.compile(_nested(2))


def in_brackets(text: str) -> list[tuple[int, int]]:
    spans = (found.span() for found in _BRACKETS.finditer(text))
    # The brackets of "colo(u)r" are part of a word.
    return [(a, b) for a, b in spans if not (text[a - 1 : a].islower() and text[b : b + 1].islower())]


def _lines(text: str) -> Iterator[tuple[int, int, int]]:
    """The key, start and end of each line that has words. The key ignores spacing and numbers."""
    for match in _LINE.finditer(text):
        line = " ".join(match[0].split())
        if any(map(str.isalpha, line)) and not (line[0].islower() and _END_OF_SENTENCE.fullmatch(line)):
            # Python's own hash differs from run to run, and a saved reference keeps these keys.
            digest = blake2b(_NUMBER.sub("0", line).encode(), digest_size=8).digest()
            yield int.from_bytes(digest, signed=True), *match.span()


def lines_of(texts: Iterable[str]) -> list[np.ndarray]:
    return [np.array(list(_lines(text)), np.int64).reshape(-1, 3) for text in texts]


def recurring_keys(lines: list[np.ndarray]) -> frozenset[int]:
    # Copies of a document count once, or all of it would go.
    distinct = {frozenset(each[:, 0].tolist()) for each in lines}
    documents = Counter(key for keys in distinct for key in keys)
    fewest = max(2, min(_FEWEST_DOCUMENTS, len(distinct)))
    return frozenset(key for key, times in documents.items() if times >= fewest)

"""Search the text itself for something that was not counted as a word, as a reader would."""

import re
from collections import Counter
from itertools import islice

import numpy as np
import pyarrow.compute as pc
import regex

from wordheft.corpus.corpus import Corpus
from wordheft.text.word_rules import addresses, tidy

# "art" stands in "party" by chance, but "haltung" in "Tierhaltung" is worth telling.
_SHORTEST_PART = 5
_DOCUMENTS_READ, _HITS_READ = 20, 200
_LONGEST_WORD = 80
_BEFORE = regex.compile(rf"(?r)\S{{0,{_LONGEST_WORD}}}$")
_AFTER = regex.compile(rf"\S{{0,{_LONGEST_WORD}}}")
_EDGES = regex.compile(r"^[^\w.]+|^\.{2,}|[^\w+#]+$")


def plain_search(corpus: Corpus, words: list[str], document: int | None) -> tuple[tuple[str, ...], ...]:
    """The longer words that hold these words in any case, and the addresses that do; the commonest first."""
    typed = [word.encode(errors="replace").decode() for word in words]
    letters = [r"\P{L}".join(map(re.escape, re.split("[-']", word))) for word in typed]
    pattern = r"[^\p{L}\p{N}]{1,9}".join(letters)
    searches = [rf"(?:^|[^\p{{L}}\p{{M}}])({pattern})(?:$|[^\p{{L}}\p{{M}}])"]
    if sum(map(len, typed)) >= _SHORTEST_PART or not typed[0].isascii():
        searches.append(f"({pattern})")
    texts = corpus.texts if document is None else corpus.texts.slice(document, 1)
    if len(pattern) > 50 * _LONGEST_WORD:
        return (), ()
    texts = texts.filter(pc.match_substring_regex(texts, pattern, ignore_case=True))
    for search in searches:
        holders = np.flatnonzero(pc.match_substring_regex(texts, search, ignore_case=True).to_numpy())
        in_words: Counter[str] = Counter()
        in_addresses: Counter[str] = Counter()
        for text in (texts[n].as_py() for n in holders[:_DOCUMENTS_READ].tolist()):
            for found in islice(regex.finditer(search, text, regex.IGNORECASE), _HITS_READ):
                around = _around(text, *found.span(1))
                holding = [each for each in addresses(around) if tidy(found[1]) in each]
                (in_addresses if holding else in_words)[_EDGES.sub("", (holding or [around])[0])] += 1
        if in_words or in_addresses:
            return tuple(tuple(text for text, _ in each.most_common()) for each in (in_words, in_addresses))
    return (), ()


def _around(text: str, start: int, end: int) -> str:
    """The stretch between the blanks on either side."""
    before, after = _BEFORE.search(text, 0, start), _AFTER.match(text, end)
    return " ".join(f"{before[0] if before else ''}{text[start:end]}{after[0] if after else ''}".split())

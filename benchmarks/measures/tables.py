"""Tables of equal rows made from a sample, and what it costs a new process to list their keywords."""

import csv
import subprocess
import sys
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from string import ascii_lowercase
from time import perf_counter

from measures.samples import Sample

_LONG_WORD = 9


def _rows(sample: Sample, n_words: int) -> Iterator[str]:
    """Where the text runs out, it starts again with a letter changed in each long word.

    A plain copy would bring no new terms, and it is the terms that take the memory.
    """
    words = b" ".join(sample.encoded).decode().split()
    long_words = {word for word in set(words) if len(word) >= _LONG_WORD and word[:_LONG_WORD].isalpha()}
    copy = words
    for turn in count():
        yield from (" ".join(copy[start : start + n_words]) for start in range(0, len(copy), n_words))
        letter = ascii_lowercase[turn % len(ascii_lowercase)]
        changed = {word: word[:4] + letter + word[5:] for word in long_words}
        copy = list(map(changed.get, words, words))


def write_table(path: Path, sample: Sample, n_words: int, n_rows: int, most_bytes: int = 10**9) -> int:
    """Returns the number of rows."""
    size = written = 0
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(("id", "text"))
        for text in islice(_rows(sample, n_words), n_rows):
            # With its doubled quotation marks, the id, and the offsets by which the two cells are kept.
            if (size := size + len(text.encode()) + text.count('"') + 24) > most_bytes:
                break
            writer.writerow((written := written + 1, text))
    return written


def cost_of_top_five(tool: str, path: Path, *cap: int) -> tuple[float, int]:
    """The seconds and the peak memory of the whole process, with its imports."""
    command = [sys.executable, Path(__file__).parents[1] / "top_five.py", tool, path, *map(str, cap)]
    start = perf_counter()
    peak = int(subprocess.check_output(command))
    return perf_counter() - start, peak

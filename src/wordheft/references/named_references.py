"""From a name or a path to a reference. `count` is here because it takes one by name."""

from __future__ import annotations

import os
from os import PathLike
from pathlib import Path
from typing import Any

from wordheft.corpus.corpus import Corpus
from wordheft.counts.counting import count_with
from wordheft.counts.counts import Counts, Reference
from wordheft.errors import WordheftError
from wordheft.files.limits import max_text_bytes
from wordheft.references.before_filter import BEFORE_FILTER
from wordheft.references.everyday import EVERYDAY
from wordheft.references.reference_format import read_reference, too_large
from wordheft.text.word_options import word_options

# The name for no reference, by which a flag overrides a recipe's.
THESE = "these"
BUILT_IN = {THESE: None, EVERYDAY.name: EVERYDAY, BEFORE_FILTER.name: BEFORE_FILTER}


def count(corpus: Corpus, *, reference: str | PathLike[str] | None = None, **options: Any) -> Counts:
    """Count a corpus's terms. The other keywords are the fields of `WordOptions`.

    With a `reference`, "everyday" or the path of a saved one, rarity is judged there and not in the corpus.
    """
    if not isinstance(corpus, Corpus):
        raise WordheftError("count takes a corpus; make one with wordheft.read or Corpus.from_texts.")
    return count_with(corpus, word_options(**options), reference=open_reference(reference))


def open_reference(given: object) -> Reference | None:
    """The reference of a name or a path. A file of that name wins over a built-in one."""
    if given is None or isinstance(given, Reference):
        return given
    if not isinstance(given, str | PathLike):
        raise WordheftError(
            f"Give the reference as “everyday” or as the path of a saved one, not as {type(given).__name__}."
        )
    if isinstance(given, str) and is_built_in(given):
        return BUILT_IN[given.strip().lower()]
    return read_reference(Path(given).name, reference_bytes(given))


def is_built_in(name: str) -> bool:
    return name.strip().lower() in BUILT_IN and not Path(name).is_file()


def reference_bytes(path: str | PathLike[str]) -> bytes:
    try:
        with Path(path).expanduser().open("rb") as file:
            # Asking for the whole limit at once would set that much memory aside.
            data = file.read(min(os.fstat(file.fileno()).st_size or max_text_bytes(), max_text_bytes()) + 1)
    except (OSError, ValueError) as error:
        raise WordheftError(
            f"The reference “{path}” cannot be opened ({getattr(error, 'strerror', error)}); "
            "check its path, make it with “wordheft reference”, or name “everyday” or “these” instead."
        ) from None
    if len(data) > max_text_bytes():
        raise too_large(Path(path).name)
    return data

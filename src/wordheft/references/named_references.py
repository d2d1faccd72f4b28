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
    """Count how often each term occurs in each document.

    Parameters
    ----------
    corpus : Corpus
        From `read` or `Corpus.from_texts`.
    reference : "everyday" or path, optional
        Judge rarity by everyday language or a saved reference, and not by these documents.
    **options : word options
        Any of the following.
    language : str, optional
        A code such as "en", for all documents. By default each document's language is detected.
    stop_words : str, path or list of str, default "auto"
        The words to leave out: "auto" for those of the language, "none", a language code, a file or a list.
    extra_stop_words, kept_words : list of str
        Words to add to that list, and to take off it.
    leave_out : list of str
        Kinds of text that are not counted, such as "brackets".
    tokens : {"words", "sklearn"}, default "words"
        How text is cut into words.
    keep_case, keep_numbers : bool, default False
        Tell capitals from small letters; count numbers as words.
    stem, lemmas : bool, default False
        Merge the forms of a word by their stem, or by their dictionary form.
    merges : list of lists of str
        Groups of words and phrases that count as one, under the first of them.
    renames : list of pairs of str
        A term, and the name to show it by.
    phrases : int, default 1
        The most words in a term, from 1 to 4.
    min_df, max_df : int or float, optional
        Drop the terms of fewer, or of more, documents. Below 1 it is a share, and `max_df=1.0` is all.

    Returns
    -------
    Counts
        With `documents`, `terms`, their `df`, and a sparse `matrix` of documents by terms.

    Examples
    --------
    >>> texts = {"a": "The ferry was late, so the ferry left the quay.", "b": "The quay was bare."}
    >>> counts = wordheft.count(wordheft.Corpus.from_texts(texts), language="en")
    >>> counts.terms
    ['bare', 'ferry', 'late', 'left', 'quay']
    >>> counts.matrix.toarray().tolist()
    [[0, 2, 1, 1, 1], [1, 0, 0, 0, 1]]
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

"""Keep some documents' statistics, to score other documents against them."""

from __future__ import annotations

from dataclasses import replace
from os import PathLike
from pathlib import Path

from wordheft.counts.counting import compared_with
from wordheft.counts.counts import Counts
from wordheft.errors import WordheftError
from wordheft.references.copied_phrases import copied_phrases
from wordheft.references.reference_format import write_reference
from wordheft.references.saved import reference_of
from wordheft.scoring.arguments import as_counts, as_weighting
from wordheft.scoring.early_subjects import names_subjects_early, settled
from wordheft.scoring.presets import PRESETS
from wordheft.scoring.scores import own_pivot, pivot_key
from wordheft.scoring.weighting import Weighting
from wordheft.writing import write_file


def reference_file(counts: Counts, weighting: Weighting) -> bytes:
    """The weighting matters only to the pivoted norm, which is prepared for it and for every preset."""
    counts = compared_with(counts, None)
    weighting = settled(weighting, counts)
    weightings = {
        pivot_key(counts, each): each for each in (*(row.weighting for row in PRESETS.values()), weighting)
    }
    pivots = {key: own_pivot(counts, each) for key, each in weightings.items()}
    reference = reference_of(counts, copied_phrases(counts))
    return write_reference(
        replace(reference, pivots=pivots, names_subjects_early=names_subjects_early(counts))
    )


def save_reference(counts: Counts, path: str | PathLike[str], scheme: Weighting | str = "classic") -> None:
    """Write these documents' N, df and lengths to a file, which `reference=` then takes.

    Parameters
    ----------
    counts : Counts
        From `count` or `select`. The file lists their terms, but holds no text and no document's name.
    path : str or path
        The file to write.
    scheme : Weighting or str, default "classic"
        It matters only to the pivoted norm, which is prepared for this weighting and for every preset.

    Returns
    -------
    None

    Examples
    --------
    >>> earlier = wordheft.Corpus.from_texts(["ferry quay", "ferry tide", "ferry"])
    >>> wordheft.save_reference(wordheft.count(earlier, language="en"), "harbour.reference")
    >>> new = wordheft.count(wordheft.Corpus.from_texts(["ferry quay"]), reference="harbour.reference")
    >>> wordheft.keywords(new, "classic")["term"].tolist()
    ['quay']
    """
    if not isinstance(path, str | PathLike):
        raise WordheftError(f"Give the path of the file to write, not {type(path).__name__}.")
    data = reference_file(as_counts(counts), as_weighting(scheme))
    write_file(Path(path).expanduser(), data, "The reference")

"""What the public functions are given, checked at the door."""

from wordheft.counts.counting import check_counts, compared_with
from wordheft.counts.counts import Counts
from wordheft.errors import WordheftError
from wordheft.references.named_references import open_reference
from wordheft.scoring.presets import preset
from wordheft.scoring.weighting import Weighting


def as_counts(counts: Counts, reference: object = None) -> Counts:
    check_counts(counts)
    return counts if reference is None else compared_with(counts, open_reference(reference))


def as_weighting(weighting: object) -> Weighting:
    if isinstance(weighting, str):
        return preset(weighting)
    if not isinstance(weighting, Weighting):
        raise WordheftError(
            f"A weighting is needed in place of {type(weighting).__name__}; "
            "give a preset's name, wordheft.preset(…) or recipe.scheme."
        )
    return weighting

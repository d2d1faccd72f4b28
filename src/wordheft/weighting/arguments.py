"""What the public functions are given, checked at the door."""

from wordheft.counting import Counts
from wordheft.counting.references.files import open_reference
from wordheft.errors import WordheftError
from wordheft.weighting.presets import preset
from wordheft.weighting.settings import Weighting


def check_counts(counts: object) -> None:
    if not isinstance(counts, Counts):
        raise WordheftError(
            f"The first argument must be counts, not {type(counts).__name__}; "
            "make them with wordheft.count(corpus)."
        )


def as_counts(counts: Counts, reference: object = None) -> Counts:
    check_counts(counts)
    return counts if reference is None else counts.against(open_reference(reference))


def as_weighting(weighting: object) -> Weighting:
    if isinstance(weighting, str):
        return preset(weighting)
    if not isinstance(weighting, Weighting):
        raise WordheftError(
            f"A weighting is needed in place of {type(weighting).__name__}; "
            "give a preset's name, wordheft.preset(…) or recipe.scheme."
        )
    return weighting

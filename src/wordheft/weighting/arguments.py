"""What the public functions are given, checked at the door."""

from wordheft.counting import Counts
from wordheft.errors import WordheftError
from wordheft.weighting.presets import preset
from wordheft.weighting.scheme import Scheme


def check_counts(counts: object) -> None:
    if not isinstance(counts, Counts):
        raise WordheftError(
            f"The first argument must be counts, not {type(counts).__name__}; "
            "make them with wordheft.count(corpus)."
        )


def as_scheme(scheme: object) -> Scheme:
    if isinstance(scheme, str):
        return preset(scheme)
    if not isinstance(scheme, Scheme):
        raise WordheftError(
            f"A weighting is needed in place of {type(scheme).__name__}; "
            "give a preset's name, wordheft.preset(…) or recipe.scheme."
        )
    return scheme

"""How two sets of words differ in what tf-idf weighs."""

from statistics import median_low

from wordheft.scoring.scores import Scored


def differing_traits(these: Scored, those: Scored) -> str:
    """How the middle word of one set differs from that of the other."""
    traits = []
    for name, less, more in (("df", "rarer", "more widespread"), ("count", "less frequent", "more frequent")):
        own, other = (round(median_low(each[name].tolist())) for each in (these, those))
        if own != other:
            traits.append(f"{less if own < other else more} ({name} {own:,} against {other:,})")
    return " and ".join(traits)

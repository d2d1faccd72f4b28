"""The colours that readers expect of parties, in tones that show on a light page and on a dark one."""

from __future__ import annotations

import re

from wordheft.corpus.labels.bins import Bins

_RED, _BLUE, _GREEN, _YELLOW, _BLACK = "#dc3d3d", "#2f6fd6", "#3f9e4d", "#dbb200", "#555a63"
_ORANGE, _PINK, _SKY, _TEAL, _BROWN = "#ee8a1c", "#c9479b", "#45b1e8", "#1aa7ad", "#a6761d"
# A pattern for each party's names. The first of a country must be present, since “Conservative”, “Green” and
# “Liberal” name other things too, and other parties elsewhere.
_COUNTRIES = (
    {  # United States
        r"republicans?( party)?|rep|gop|r": _RED,
        r"democrat(s|ic)?( party)?|dem|d": _BLUE,
        r"independents?|ind|i": "#9467bd",
        r"whigs?": _YELLOW,
        r"federalists?": _BROWN,
        r"democratic republicans?": _GREEN,
    },
    {  # Germany
        r"spd": _RED,
        r"cdu( ?csu)?|union": _BLACK,
        r"csu": _BLUE,
        r"(b(ündnis)? ?90 )?(die )?gr(ü|ue)nen?|greens": _GREEN,
        r"fdp|f d p": _YELLOW,
        r"(die )?linke|pds": _PINK,
        r"afd": _SKY,
        r"bsw": _ORANGE,
    },
    {  # United Kingdom
        r"labour( party| co op)?|lab": _RED,
        r"conservatives?( party)?|con|tory|tories": _BLUE,
        r"liberal democrats?|lib ?dems?|ld|liberals?": _ORANGE,
        r"snp|scottish national party": _YELLOW,
        r"greens?( party)?": _GREEN,
        r"reform( uk)?": _TEAL,
        r"ukip": "#9467bd",
    },
    {  # Austria
        r"spö": _RED,
        r"övp": _TEAL,
        r"fpö": _BLUE,
        r"(die )?grünen?": _GREEN,
        r"neos": _PINK,
    },
    {  # Canada
        r"ndp|new democratic party": _ORANGE,
        r"liberals?( party)?": _RED,
        r"conservatives?( party)?": _BLUE,
        r"bloc( qu[ée]b[ée]cois)?|bq": _SKY,
        r"greens?( party)?": _GREEN,
    },
    {  # Spain
        r"psoe": _RED,
        r"pp": _BLUE,
        r"vox": _GREEN,
        r"(unidas )?podemos": "#9467bd",
        r"sumar": _PINK,
        r"ciudadanos|cs": _ORANGE,
    },
)
_MOST_VALUES = 100


def party_colours(groups: Bins) -> dict[str, str]:
    """By value. None, unless two or more parties of one country hold most of the labelled documents."""
    if len(groups.values) > _MOST_VALUES:
        return {}
    plain = {value: " ".join(re.findall(r"\w+", value.lower())) for value in groups.values}
    sizes = dict(zip(groups.values, groups.sizes.tolist(), strict=True))
    for parties in _COUNTRIES:
        found = {value: names for value in plain for names in parties if re.fullmatch(names, plain[value])}
        present = set(found.values())
        hold_most = 3 * sum(sizes[value] for value in found) >= 2 * sum(sizes.values())
        if next(iter(parties)) in present and len(present) > 1 and hold_most:
            return {value: parties[names] for value, names in found.items()}
    return {}

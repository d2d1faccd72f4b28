"""One meaning for each colour, on every page. Mid-tones that suit light and dark and colour-blind eyes."""

CURRENT = "#4a7be0"
BASELINE = "#8a8f98"
RISE = "#009e73"
FALL = "#d55e00"
# For lines and words that are merely different from each other; always with a dash or a label too.
OTHERS = ("#cc79a7", "#e69f00", "#56b4e9", "#9467bd", "#a6761d", "#b5b300")
# For the groups of a label. Colour-blind eyes tell them from each other, and from the grey of the rest.
GROUPS = ("#4a7be0", "#e69f00", "#009e6d", "#ba62b2", "#d55e00", "#56b4e9", "#8a55fe", "#8c6c35")
# The same for groups that are numbers or dates, from the lowest to the highest.
RAMP = ("#e6a817", "#e5734a", "#c2505c", "#85569b", "#2a63c4")
DASHES: tuple[tuple[int, ...], ...] = ((), (8, 3), (2, 2), (10, 3, 2, 3), (5, 5))
# Takes the page's text colour, whichever the theme.
TEXT = "currentColor"

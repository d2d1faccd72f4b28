"""Labels: a corpus's metadata read as text, numbers or dates, and put into bins."""

from wordheft.reading.labels.bins import Bins, bin_choices, bins_of
from wordheft.reading.labels.label import LABEL_FORMATS, AmbiguousLabelError, Label, Question
from wordheft.reading.labels.lookup import label_name, label_of, labels_of

__all__ = [
    "LABEL_FORMATS",
    "AmbiguousLabelError",
    "Bins",
    "Label",
    "Question",
    "bin_choices",
    "bins_of",
    "label_name",
    "label_of",
    "labels_of",
]

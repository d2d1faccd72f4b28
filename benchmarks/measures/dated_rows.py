"""Short rows of real text, with made-up parties and years."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

import wordheft

PARTIES = ("Harbour", "Orchard", "Library", "Ferry", "Quay")


def dated_rows(paths: Sequence[Path], n_rows: int) -> pd.DataFrame:
    """Runs of 20 to 100 words from these texts, which are used again if they run out."""
    words: list[str] = []
    ends = np.cumsum(np.random.default_rng(0).integers(20, 101, n_rows))
    for text in wordheft.read([str(path) for path in paths]).texts:
        if len(words) < ends[-1]:
            words += text.as_py().split()
    words *= -(-int(ends[-1]) // len(words))
    number = np.arange(n_rows)
    return pd.DataFrame(
        {
            "text": [" ".join(words[start:end]) for start, end in zip([0, *ends], ends, strict=False)],
            "party": np.array(PARTIES)[number // 40 % len(PARTIES)],
            "year": 1950 + number * 75 // n_rows,
        }
    )

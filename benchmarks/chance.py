"""How often random groups get a word that is beyond chance, as a Markdown table.

    python benchmarks/chance.py PATH... [--splits N]

Each path is a corpus of its own. Its documents are dealt at random into two halves, and into a tenth and the
rest. Beside it stands what a table of the log-likelihood would call significant at p < 0.0001.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from measures.report import table

import wordheft
from wordheft.groups.contrast import Contrast, Side
from wordheft.groups.totals import totals_of
from wordheft.scoring.keyness import Measure

_TABLED_LIMIT = 15.13


def _rows(paths: Sequence[Path], n_splits: int) -> Iterator[Sequence[str]]:
    for path in paths:
        counts = wordheft.count(wordheft.read(path))
        n_documents, every_term = len(counts.documents), np.arange(counts.n_terms)
        for size in (n_documents // 2, max(n_documents // 10, 1)):
            random, found, tabled = np.random.default_rng(1), 0, []
            for _ in range(n_splits):
                parts = np.split(random.permutation(n_documents), [size])
                contrast = Contrast(counts, *(Side("", totals_of(counts, rows)) for rows in parts))
                found += bool(contrast.n_beyond_chance() + contrast.swapped.n_beyond_chance())
                scores = contrast.scores(Measure(long_documents=1), every_term)
                tabled.append(np.count_nonzero(np.abs(scores) > _TABLED_LIMIT))
            yield path.name, f"{size:,} : {n_documents - size:,}", str(found), f"{np.mean(tabled):.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", type=Path, nargs="+", metavar="PATH")
    parser.add_argument("--splits", type=int, default=100, metavar="N")
    arguments = parser.parse_args()
    table(
        "Chance",
        f"{arguments.splits} random splits of each kind.",
        ("corpus", "documents", "splits with a word beyond chance", f"words a split above {_TABLED_LIMIT}"),
        _rows(arguments.paths, arguments.splits),
    )


if __name__ == "__main__":
    main()

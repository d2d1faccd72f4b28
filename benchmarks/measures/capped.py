"""The largest loads that the limits allow, from a CSV to every row's top five keyphrases, under a cap."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from measures.report import Goal, Row, duration, megabytes
from measures.samples import Sample
from measures.tables import cost_of_top_five, write_table

_CAP, _MOST_ROWS = 6 * 10**9, 10**6
_WORDS_A_ROW = (22, 137, 85_000)


def rows(samples: Sequence[Sample]) -> Iterator[Row]:
    for n_words in _WORDS_A_ROW:
        with TemporaryDirectory() as folder:
            n_rows = write_table(path := Path(folder, "rows.csv"), samples[-1], n_words, _MOST_ROWS)
            size, (seconds, peak) = path.stat().st_size, cost_of_top_five("keyphrases", path, _CAP)
        table = f"{n_rows:,} rows of {n_words:,} words ({megabytes(size)})"
        measure = f"Keyphrases of {table} in {duration(seconds)}: peak memory against the cap"
        yield Row(measure, [peak], [_CAP], Goal(1, 0.5), megabytes)

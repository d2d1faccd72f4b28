"""Reading and counting many small files, and reading a large table."""

import csv
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import wordheft
from measures.report import Goal, Row
from measures.samples import Sample
from measures.turns import in_turns, seconds_of
from measures.workers import seconds_to_read, worker

_FILES, _ROWS = 10_000, 100_000


def _as_table(path: Path, texts: Sequence[bytes]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("id", "text"), *enumerate(text.decode() for text in texts)])
    return path


def _as_files(folder: Path, texts: Sequence[bytes]) -> Path:
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_bytes(text)
    return folder


def _seconds_to_read_and_count(path: Path) -> float:
    return seconds_of(lambda: wordheft.count(wordheft.read(path)))


def rows(samples: Sequence[Sample], released: Path | None) -> Iterator[Row]:
    texts = samples[-1].cut(_ROWS)
    with TemporaryDirectory() as folder, worker() as ours:
        paths = (
            _as_files(Path(folder, "files"), texts[:_FILES]),
            _as_table(Path(folder, "a.csv"), texts[:_FILES]),
        )
        runs = in_turns(*(partial(ours, _seconds_to_read_and_count, path) for path in paths), warm_up=True)
        title = f"Reading and counting {_FILES:,} small files, against the same texts in one CSV"
        yield Row(title, *runs, Goal(4, 2))
        if released:
            table = _as_table(Path(folder, "large.csv"), texts)
            with worker(released) as before:
                before(seconds_to_read, paths[1])
                runs = in_turns(*(partial(call, seconds_to_read, table) for call in (ours, before)), runs=3)
            yield Row(f"Reading a CSV of {_ROWS:,} rows, against the last release", *runs)

"""From a CSV of many short rows to every row's top five, against pandas with `TfidfVectorizer`."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from measures.report import Goal, Row, megabytes
from measures.samples import Sample
from measures.tables import cost_of_top_five, write_table
from measures.turns import compiled, in_turns

_ROWS, _WORDS = 300_000, 22


def rows(samples: Sequence[Sample]) -> Iterator[Row]:
    with TemporaryDirectory() as folder, compiled():
        write_table(path := Path(folder, "rows.csv"), samples[-1], _WORDS, _ROWS)
        tools = (partial(cost_of_top_five, tool, path) for tool in ("sklearn", "words", "keyphrases"))
        peer, words, phrases = (tuple(zip(*runs, strict=True)) for runs in in_turns(*tools))
    measure = f"Single words of {_ROWS:,} rows of {_WORDS} words: the lead over pandas with `TfidfVectorizer`"
    yield Row(measure, words[0], peer[0], Goal(3, 6), is_lead=True)
    yield Row("The same, in peak memory", words[1], peer[1], Goal(1.2, 0.8), megabytes)
    yield Row("Keyphrases of those rows, against the peer's single words", phrases[0], peer[0], Goal(2, 1))
    yield Row("The same, in peak memory", phrases[1], peer[1], Goal(3, 2), megabytes)

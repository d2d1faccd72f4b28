"""The cost of a new filter, from the typed condition to its counts, as a share of counting.

python benchmarks/filters.py PATH... [--rows 100000] [--words 40] [--phrases 1]

The rows are the prose in the paths, with made-up labels. A label is typed once, when it is first
used, which is timed apart.
"""

import argparse
import time
from functools import partial
from statistics import median

import numpy as np
import pandas as pd

import wordheft
from wordheft.corpus.labels.corpus_labels import label_of

RUNS = 5


def cpu_seconds(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def labelled(texts):
    random, rows = np.random.default_rng(0), len(texts)
    moments = np.datetime64("2015-01-01") + random.integers(0, 10 * 365 * 86_400, rows).astype("m8[s]")
    return pd.DataFrame(
        {
            "text": texts,
            "party": random.choice(list("ABCDE"), rows),
            "year": random.integers(1900, 2000, rows),
            "date": moments.astype(str),
        }
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", help="prose, which is cut into rows")
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--words", type=int, default=40, help="in a row")
    parser.add_argument("--phrases", type=int, default=1, help="the most words in a term")
    given = parser.parse_args()
    table = labelled(wordheft.read(given.paths, split=given.words).texts.slice(0, given.rows).to_pylist())
    counting, typing, filtering, kept = [], {}, {}, {}
    for _ in range(RUNS):
        seconds, counts = cpu_seconds(partial(wordheft.count, phrases=given.phrases), wordheft.read(table))
        counting.append(seconds)
        for name in counts.corpus.label_names:
            typing.setdefault(name, []).append(cpu_seconds(label_of, counts.corpus, name)[0])
        commonest = counts.terms[counts.df.argmax()]
        for where in ("party = A", "year >= 1950", "date < 2020-01", "party != A", f"holds {commonest}"):
            seconds, selected = cpu_seconds(wordheft.select, counts, where)
            filtering.setdefault(where, []).append(seconds)
            kept[where] = len(selected.corpus)
    print(f"{len(table):,} rows of {given.words} words; CPU time, the median of {RUNS} runs")
    print(f"counting: {median(counting) * 1000:.0f} ms")
    print("typing, once:", ", ".join(f"{name} {median(runs) * 1000:.0f} ms" for name, runs in typing.items()))
    for where, runs in filtering.items():
        ratio = median(runs) / median(counting)
        print(f"{where}: keeps {kept[where]:,}; {median(runs) * 1000:.0f} ms, {ratio:.3f} of counting")


if __name__ == "__main__":
    main()

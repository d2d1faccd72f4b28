"""The cost of selecting rows of the counts, as a share of counting them.

python benchmarks/selections.py PATH... [--rows 100000] [--words 40]
"""

import argparse
import time
from statistics import median

import numpy as np

import wordheft

RUNS = 5


def cpu_seconds(work, *arguments, **keywords):
    start = time.process_time()
    result = work(*arguments, **keywords)
    return time.process_time() - start, result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", help="prose, which is cut into rows")
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--words", type=int, default=40, help="in a row")
    given = parser.parse_args()
    texts = wordheft.read(given.paths, split=given.words).texts.slice(0, given.rows).to_pylist()
    draws = np.random.default_rng(0).random(len(texts))
    print(f"{len(texts):,} rows of {given.words} words; CPU time, the median of {RUNS} runs")
    for phrases in (1, 3):
        counting, selecting = [], {0.1: [], 0.5: [], 0.9: []}
        for _ in range(RUNS):
            seconds, counts = cpu_seconds(wordheft.count, wordheft.Corpus.from_texts(texts), phrases=phrases)
            counting.append(seconds)
            for share, runs in selecting.items():
                runs.append(cpu_seconds(counts.select, draws < share)[0])
        print(f"phrases={phrases}: counting {median(counting) * 1000:.0f} ms")
        for share, runs in selecting.items():
            ratio = median(runs) / median(counting)
            print(f"  selecting {share:.0%} of the rows: {median(runs) * 1000:.0f} ms, {ratio:.3f} of that")


if __name__ == "__main__":
    main()

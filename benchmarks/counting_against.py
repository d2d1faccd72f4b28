"""Text to counts, in turns against another checkout of wordheft.

python benchmarks/counting_against.py OTHER_CHECKOUT PATH...
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

RUNS = 9
OPTIONS = [{}, {"stem": True}, {"phrases": 3}, {"tokens": "sklearn", "stop_words": "none"}]
# Each line of input is a path and options. A new corpus is made each time, so that nothing is kept.
WORKER = """
import functools, json, sys, time, wordheft
texts = functools.cache(lambda path: wordheft.read(path).texts.to_pylist())
for line in sys.stdin:
    path, options = json.loads(line)
    corpus, start = wordheft.Corpus.from_texts(texts(path)), time.perf_counter()
    wordheft.count(corpus, **options)
    print(time.perf_counter() - start, flush=True)
"""


def worker(checkout: Path) -> subprocess.Popen[str]:
    environment = os.environ | {"PYTHONPATH": str(checkout / "src")}
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [sys.executable, "-c", WORKER], stdin=pipe, stdout=pipe, text=True, env=environment
    )


def seconds(process: subprocess.Popen[str], path: str, options: dict) -> float:
    assert process.stdin and process.stdout
    print(json.dumps([path, options]), file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main(other: str, *paths: str) -> None:
    with worker(Path(other)) as theirs, worker(Path(__file__).parents[1]) as ours:
        print("| corpus | options | other | this | ratio |\n|---|---|---|---|---|")
        for path in paths:
            for options in OPTIONS:
                runs = [[seconds(each, path, options) for each in (theirs, ours)] for _ in range(RUNS)]
                before, after = map(median, zip(*runs, strict=True))
                times = f"{before * 1000:.0f} ms | {after * 1000:.0f} ms | {after / before:.2f}"
                print(f"| {Path(path).name} | {options or 'default'} | {times} |")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)

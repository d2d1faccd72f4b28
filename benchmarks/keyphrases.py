"""Keyword quality: tune on a train split, then score F@10 on a test split, through the real commands.

    python benchmarks/keyphrases.py TRAIN.jsonl TEST.jsonl

Each line holds `id`, `text`, `keywords` and `keywords_stemmed`: every gold keyword's accepted Porter stems.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
import tomllib
from collections import defaultdict
from pathlib import Path

from keyphrase_sets import TOP, mean_f, read_records

WORDS = ("--phrases", "4", "--stem")


def wordheft(*arguments):
    command = [sys.executable, "-m", "wordheft", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def f_at_top(test, *options):
    lists = defaultdict(list)
    for row in json.loads(wordheft("keywords", test, *options, "--top", TOP, "--format", "json")):
        lists[row["document"]].append(row["term"])
    records = read_records(test)
    return mean_f([lists[str(each["id"])] for each in records], records, "en")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    paths = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        recipe = Path(folder) / "r.toml"
        started = time.perf_counter()
        wordheft("tune", paths.train, "--gold-column", "keywords", *WORDS, "--out", recipe)
        seconds = time.perf_counter() - started
        untuned, tuned = f_at_top(paths.test, *WORDS), f_at_top(paths.test, "--recipe", recipe)
        tables = tomllib.loads(recipe.read_text(encoding="utf-8"))
    print(", ".join(f"{name} = {value}" for name, value in (tables["weighting"] | tables["list"]).items()))
    print(
        f"F@{TOP} on {paths.test.name}: {untuned:.1f} untuned, {tuned:.1f} tuned; tuning took {seconds:.0f} s"
    )


if __name__ == "__main__":
    main()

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
from statistics import mean

from nltk.stem.porter import PorterStemmer

TOP = 10
WORDS = ("--phrases", "4", "--stem")
stem = PorterStemmer().stem


def wordheft(*arguments):
    command = [sys.executable, "-m", "wordheft", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def stemmed_forms(term):
    """Some sets stem a hyphenated word as a whole, and others each part of it."""
    words = term.lower().split()
    return {
        " ".join(map(stem, words)),
        " ".join("-".join(map(stem, word.split("-"))) for word in words),
    }


def f_score(terms, gold):
    """A listed term meets at most one gold keyword, and a gold keyword is met at most once."""
    unmet = [set(forms) for forms in gold]
    for forms in map(stemmed_forms, terms):
        if met := next((keyword for keyword in unmet if keyword & forms), None):
            unmet.remove(met)
    return 2 * (len(gold) - len(unmet)) / (len(terms) + len(gold))


def f_at_top(test, *options):
    lists = defaultdict(list)
    for row in json.loads(wordheft("keywords", test, *options, "--top", TOP, "--format", "json")):
        lists[row["document"]].append(row["term"])
    with test.open(encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines if line.strip()]
    return 100 * mean(f_score(lists[str(each["id"])], each["keywords_stemmed"]) for each in records)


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

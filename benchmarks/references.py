"""Keyword quality of texts that are each scored alone, against everyday language or a saved reference.

    python benchmarks/references.py TEST.jsonl [--earlier TRAIN.jsonl]

The files are those of keyphrases.py.
"""

import argparse
import json
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import mean

from keyphrase_sets import TOP, f_score

import wordheft


def records_of(path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def corpus_of(records):
    return wordheft.Corpus.from_texts({str(each["id"]): each["text"] for each in records})


def f_at_top(recipe, batches):
    """Each batch of records is loaded as a corpus of its own."""
    scores = []
    for records in batches:
        lists = recipe.keywords(corpus_of(records), TOP).groupby("document").term.agg(list)
        scores += [
            f_score(lists.get(str(each["id"]), []), each["keywords_stemmed"], "en") for each in records
        ]
    return 100 * mean(scores)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("test", type=Path)
    parser.add_argument("--earlier", type=Path, help="other texts of the kind, to save as a reference")
    given = parser.parse_args()
    records, recipe = records_of(given.test), wordheft.load_recipe("keyphrases")
    alone = [[each] for each in records]
    print(f"F@{TOP} of the keyphrases recipe on the {len(records)} texts of {given.test.name}")
    print(f"  together, against one another: {f_at_top(recipe, [records]):.1f}")
    everyday = replace(recipe, reference="everyday")
    print(f"  each alone, against everyday language: {f_at_top(everyday, alone):.1f}")
    if given.earlier:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "earlier.reference"
            wordheft.save_reference(recipe.count(corpus_of(records_of(given.earlier))), path)
            score = f_at_top(replace(recipe, reference=str(path)), alone)
            size = path.stat().st_size / 1000
        print(f"  each alone, against a reference of {given.earlier.name} ({size:.0f} kB): {score:.1f}")


if __name__ == "__main__":
    main()

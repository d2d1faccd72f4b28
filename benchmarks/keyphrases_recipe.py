"""The built-in keyphrases recipe beside YAKE: F@10, and the time from text to keyphrases.

    python benchmarks/keyphrases_recipe.py FOLDER_OF_SETS

F@10 is given for all documents of each set, and for those that nothing was fitted on.
"""

import argparse
import time
from pathlib import Path
from statistics import mean

from keyphrase_sets import POLISH, SETS, TOP, mean_f, read_records

import wordheft
from wordheft.ranking.recipe import Recipe


def by_recipe(recipe):
    def extract(texts, language):
        """The language is left to be detected, as it is for a user."""
        corpus = wordheft.Corpus.from_texts(texts)
        terms = recipe.keywords(corpus, TOP).groupby("document").term.agg(list)
        return [terms.get(name, []) for name in corpus.documents]

    return extract


def by_yake():
    import yake

    def extract(texts, language):
        extractor = yake.KeywordExtractor(lan=language, n=3, top=TOP)
        return [[term for term, _ in extractor.extract_keywords(text)] for text in texts]

    return extract


def row(name, figures, more=""):
    print(f"{name:<24}{''.join(f'{figure:>9.1f}' for figure in (*figures, mean(figures)))}{more}", flush=True)


def report(name, extract, sets):
    """Prints the figures, and gives the seconds."""
    everywhere, held_out, seconds, cpu_seconds = [], [], 0, 0
    for labelled, records in sets.items():
        texts = [record["text"] for record in records]
        started, cpu_started = time.perf_counter(), time.process_time()
        lists = extract(texts, labelled.language)
        seconds += time.perf_counter() - started
        cpu_seconds += time.process_time() - cpu_started
        everywhere.append(mean_f(lists, records, labelled.language))
        places = list(filter(labelled.is_held_out, range(len(records))))
        held_out.append(
            mean_f([lists[at] for at in places], [records[at] for at in places], labelled.language)
        )
    row(name, everywhere, f"{seconds:>9.1f}{cpu_seconds:>9.1f}")
    row("  held out", held_out)
    return seconds, cpu_seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--no-yake", action="store_true", help="leave out YAKE, which takes most of the time")
    given = parser.parse_args()
    sets = {labelled: read_records(given.folder / labelled.test) for labelled in SETS}
    keyphrases = wordheft.load_recipe("keyphrases")

    print(
        f"{f'F@{TOP}':<24}"
        + "".join(f"{name:>9}" for name in (*(s.name for s in SETS), "Mean", "Seconds", "CPU"))
    )
    # First, so that it pays for whatever wordheft loads on first use.
    ours = report("keyphrases", by_recipe(keyphrases), sets)
    report("without one entry", by_recipe(Recipe(keyphrases.words, keyphrases.weighting)), sets)
    report("classic, single words", by_recipe(Recipe()), sets)
    polish = read_records(given.folder / POLISH.test)
    lists = by_recipe(keyphrases)([record["text"] for record in polish], POLISH.language)
    print(f"{'keyphrases, in Polish':<24}{mean_f(lists, polish, POLISH.language):>9.1f}")
    if not given.no_yake:
        theirs = report("YAKE", by_yake(), sets)
        by_clock, by_cpu = (their / our for their, our in zip(theirs, ours, strict=True))
        print(
            f"The recipe is {by_clock:.1f} times as fast as YAKE by the clock, and {by_cpu:.1f} by CPU time."
        )


if __name__ == "__main__":
    main()

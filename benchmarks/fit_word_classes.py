"""Fit the word-class tables on treebanks, write them as wordheft reads them, and measure them.

    python benchmarks/fit_word_classes.py TREEBANKS --out src/wordheft/text/word_classes/class_tables

A table is four logistic regressions, one for each role. The text is cut by wordheft, and its words take their
labels from the treebank. The figures are from the held-out sentences.
"""

import argparse
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from treebanks import LANGUAGES, credit, sentences

import wordheft
from wordheft.text.word_classes.clues import spellings_in
from wordheft.text.word_classes.tables import PLACES, ROLES, parse_table
from wordheft.text.word_rules import BREAK

# scikit-learn's C: the lower it is, the more a weight costs.
STRENGTH = 0.5
SMALLEST_WEIGHT = 0.25
NOUNS = ("NOUN", "PROPN", "X")
# The relations by which an adjective or participle is part of a noun phrase, and by which anything is.
ATTRIBUTES = ("amod", "compound", "flat")
PARTS = (*ATTRIBUTES, "nmod")


def noun_phrases(words):
    """For each word, the place of the head of the largest noun phrase that it is in, or None."""

    def relation(word):
        return word.relation.partition(":")[0]

    def is_inside(word):
        if word.word_class in ("ADJ", "VERB") and word.relation == "conj":
            return is_inside(words[word.head]) and words[word.head].word_class not in NOUNS
        is_attribute = word.word_class in ("ADJ", "VERB") and relation(word) in ATTRIBUTES
        return word.word_class in NOUNS or is_attribute

    def top(place):
        word = words[place]
        goes_up = relation(word) in PARTS and word.head >= 0 and is_inside(words[word.head])
        return top(word.head) if goes_up else place

    return [top(place) if is_inside(word) else None for place, word in enumerate(words)]


def labels_of(sentence, spans, is_function, is_break):
    """A row for each of wordheft's words, with 1 or 0 for each role, and -1 where a role does not apply."""
    words, phrases = sentence.words, noun_phrases(sentence.words)
    rows, phrase_of = np.full((len(spans), len(ROLES)), -1), []
    for row, (start, end), function in zip(rows, spans, is_function, strict=True):
        parts = [
            n for n, word in enumerate(words) if word.offset < end and start < word.offset + len(word.form)
        ]
        place = next((n for n in reversed(parts) if phrases[n] is not None), None)
        phrase_of.append(None if function or place is None else phrases[place])
        if not function:
            row[0] = place is None
        if phrase_of[-1] is not None:
            word = words[place]
            is_attribute = word.relation.partition(":")[0] in ATTRIBUTES or word.word_class not in NOUNS
            row[1] = not (is_attribute and word.head > place)
            row[2] = not (is_attribute and word.head < place)
    # Whether the phrase that is open goes on through a function word, and into a word that can be in one.
    is_open = None
    for n, row in enumerate(rows):
        coming = next((phrase_of[m] for m in range(n, len(rows)) if not is_function[m]), None)
        if is_open is not None and not is_break[n] and (is_function[n] or coming is not None):
            row[3] = coming == is_open
        is_open = (is_open if row[3] == 1 else None) if is_function[n] else phrase_of[n]
    return rows


def examples(folder, language, held_out):
    labelled = sentences(folder, language, held_out)
    corpus = wordheft.Corpus.from_texts([each.text for each in labelled])
    vocabulary = wordheft.count(corpus, language=language).vocabulary
    tokens = vocabulary.tokens(range(len(labelled)))
    labels = []
    for n, sentence in enumerate(labelled):
        own = slice(*tokens.starts[n : n + 2])
        spans = vocabulary.stream.spans(n, np.arange(own.stop - own.start), 1)
        is_function = vocabulary.is_function_word[tokens.words[own]]
        labels.append(labels_of(sentence, spans, is_function, tokens.gaps[own] == BREAK))
    return spellings_in(vocabulary, tokens, language), np.concatenate(labels)


def fit(spellings, labels):
    """The weights of each clue, in tenths."""
    clues = pc.unique(pa.concat_arrays(spellings.clues)).drop_null().sort()
    columns = np.array([pc.index_in(each, clues).fill_null(-1) for each in spellings.clues])
    kinds, rows = np.nonzero(columns >= 0)
    has = sparse.csr_matrix(
        (np.ones(len(rows)), (rows, columns[kinds, rows])), (columns.shape[1], len(clues))
    )
    features = sparse.hstack([has[at] for at in spellings.places], format="csr")
    weights = np.zeros((features.shape[1], len(ROLES)))
    for role, labelled in enumerate(labels.T):
        rows, kept = features[labelled >= 0], np.arange(features.shape[1])
        # Small weights are dropped, and the others fitted again.
        for _ in range(2):
            model = LogisticRegression(C=STRENGTH, fit_intercept=False, max_iter=1000)
            found = model.fit(rows[:, kept], labelled[labelled >= 0]).coef_[0]
            kept, found = (each[abs(found) >= SMALLEST_WEIGHT] for each in (kept, found))
        weights[kept, role] = found
    tenths = np.hstack(np.split(np.rint(10 * weights).astype(int), len(PLACES)))
    return {clue: row for clue, row in zip(clues.to_pylist(), tenths.tolist(), strict=True) if any(row)}


def as_text(weights, source):
    lines = [
        f"# Fitted by benchmarks/fit_word_classes.py on {source}.",
        "# This table is under the same licence. Each row is a clue, with its log odds in tenths:",
        f"# {', '.join(ROLES)}, where it is found before a word, in the word, and after it.",
    ]
    lines += ["\t".join([clue, *(str(w or "") for w in row)]).rstrip("\t") for clue, row in weights.items()]
    return "\n".join(lines) + "\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--out", type=Path, required=True, help="the folder to write to")
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    for language in LANGUAGES:
        text = as_text(fit(*examples(given.folder, language, held_out=False)), credit(language))
        size = (given.out / f"{language}.tsv").write_bytes(text.encode())
        spellings, labels = examples(given.folder, language, held_out=True)
        guesses = zip(ROLES, parse_table(text).odds(spellings) > 0, labels.T, strict=True)
        shares = (f"{role} {(guess == right)[right >= 0].mean():.1%}" for role, guess, right in guesses)
        print(f"{language}: {size / 1000:.0f} kB; right on {', '.join(shares)}", flush=True)


if __name__ == "__main__":
    main()

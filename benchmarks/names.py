"""How well names are told from other words, on the held-out parts of the treebanks.

    python benchmarks/names.py TREEBANKS [--fit]

With --fit, the weights are first fitted on the other parts and written to name_weights.toml. The gold is
PROPN. A word is a term of the default word options, and is a name if most of its occurrences are.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
import tomli_w
from sklearn.linear_model import LogisticRegression
from treebanks import LANGUAGES, sentences

import wordheft
from wordheft.counts.capitals import name_clues
from wordheft.counts.capitals.capital_use import capital_use
from wordheft.counts.proper_names import is_name

WEIGHTS = Path(name_clues.__file__).with_name("name_weights.toml")
# Besides whole parts, fitting sees them in portions of so many sentences, as short as a pasted article.
PORTION = 50


def labelled(part, language):
    """The counts of some sentences, and a row for each counted word: its number, term and gold label."""
    texts = [" ".join(sentence.text for sentence in part)]
    counts = wordheft.count(wordheft.Corpus.from_texts(texts), language=language)
    is_gold, offset = np.zeros(len(texts[0]), bool), 0
    for sentence in part:
        for word in sentence.words:
            is_gold[offset + word.offset : offset + word.offset + len(word.form)] = word.word_class == "PROPN"
        offset += len(sentence.text) + 1
    vocabulary = counts.vocabulary
    words = vocabulary.stream.words_of(0)
    spans = vocabulary.stream.spans(0, np.arange(len(words)), 1)
    terms = counts.term_index.rows_of(vocabulary.unit_of[words][:, None])
    gold = [is_gold[start:end].mean() > 0.5 for start, end in spans]
    table = pd.DataFrame({"word": words, "term": terms, "gold": gold})
    return counts, table[table.term >= 0]


def examples(part, language):
    counts, table = labelled(part, language)
    use = capital_use(counts)
    words = name_clues.candidates(use, 0)
    shares = table.gold.groupby(use.form_of[table.word]).mean().reindex(use.form_of[words]).to_numpy()
    clues = pd.DataFrame(name_clues.clues_of(use, words, counts.vocabulary.normaliser), dtype=float)
    return clues.assign(gold=shares > 0.5)[~np.isnan(shares)]


def fit(folder):
    tables = {}
    for language in LANGUAGES:
        whole = sentences(folder, language, held_out=False)
        parts = [whole, *(whole[n : n + PORTION] for n in range(0, len(whole), PORTION))]
        tables.setdefault(name_clues.model_of(language), []).extend(
            examples(part, language) for part in parts
        )
    weights = {}
    for name, parts in tables.items():
        table = pd.concat(parts)
        gold = table.pop("gold")
        model = LogisticRegression(fit_intercept=False, max_iter=1000).fit(table, gold)
        weights[name] = dict(zip(table.columns, model.coef_[0].round(2).tolist(), strict=True))
    heading = "# Log odds that a word is a name. benchmarks/names.py fits them on Universal Dependencies.\n\n"
    WEIGHTS.write_text(heading + tomli_w.dumps(weights), encoding="utf-8")


def measured(part, language):
    counts, table = labelled(part, language)
    table = table.assign(found=is_name(counts, table.term.to_numpy()))
    figures = {}
    for unit, rows in (("words", table.groupby("term").mean() > 0.5), ("occurrences", table)):
        hits = (rows.gold & rows.found).sum()
        figures |= {(unit, "precision"): hits / rows.found.sum(), (unit, "recall"): hits / rows.gold.sum()}
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path)
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--fitting-parts", action="store_true", help="measure on these, while trying clues")
    arguments = parser.parse_args()
    if arguments.fit:
        fit(arguments.treebanks)
    parts = {code: sentences(arguments.treebanks, code, not arguments.fitting_parts) for code in LANGUAGES}
    table = pd.DataFrame({code: measured(part, code) for code, part in parts.items()}).T
    means = {"mean without de": table.drop("de").mean(), "mean of all": table.mean()}
    print((100 * pd.concat([table, pd.DataFrame(means).T])).round(1).to_string())


if __name__ == "__main__":
    main()

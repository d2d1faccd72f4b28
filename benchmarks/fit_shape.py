"""Fit the model of `shape` to labelled keyphrases, and write it as wordheft reads it.

    python benchmarks/fit_shape.py FOLDER_OF_SETS --out src/wordheft/text/word_classes/shape_models

It sees only the documents that `keyphrase_sets.py` gives for fitting. The rest of the weighting stays fixed
while L-BFGS climbs a smooth stand-in for F@10. Small weights are then dropped, and the others fitted again
and rounded.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from keyphrase_sets import SETS, TOP, read_records, stemmed_forms
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit, log_expit

import wordheft
from wordheft.counts.lookup.term_names import term_names
from wordheft.counts.occurrences import Occurrences
from wordheft.ranking.recipe import KEYPHRASES
from wordheft.ranking.repeats import parts_and_wholes, phrase_bonuses
from wordheft.scoring.scores import score_corpus
from wordheft.text.word_classes.shape import PLACES, ROLES, Feature, NounPhrases, ShapeModel, feature_of
from wordheft.text.word_classes.traits import Trait as T

# In log score: how soft the edge of a list is.
SOFTNESS = 1.0
# Only so many of a document's terms, the best by the rest of the weighting, can reach its list.
CANDIDATES = 800
SMALLEST_WEIGHT = 0.2
STEPS = 40
# The score is the rest of the recipe's weighting times (shape + FLOOR) ^ EXPONENT. The exponent is a little
# above the recipe's slider: a fit is too sure of its features, so the recipe trusts them less.
REST = KEYPHRASES.weighting.changed(keyphrase_shape=0)
FLOOR, EXPONENT = 0.01, 1.75

# What grammar says before any label is seen. A fit starts from its prior, and pays for straying from it.
ANY_LANGUAGE = [
    {"word": "content function", "starts": 1.5, "joins": 1.5},
    {"word": "function", "joins": -3.5},
]
LISTED_WORDS = [
    {"word": "link", "joins": 1.2},
    {"word": "numeral", "outside": 3, "starts": -1.5},
    {"word": "generic", "outside": 1},
]
# In English the noun comes last. These come from a smaller fit, on the train splits of Inspec and SemEval.
NOUN_LAST = [
    {"word": "verb", "outside": 1.1, "ends": -0.3},
    {"word": "vague", "outside": 2.1},
    {"word": "adverb", "outside": 0.6, "ends": -1.5},
    {"word": "noun", "outside": -0.2, "ends": 0.2},
    {"word": "gerund", "ends": 0.8},
    {"word": "participle", "outside": -0.2, "ends": -0.5},
    {"word": "possessive", "outside": 1.2},
    {"word": "hyphenated", "outside": -0.3},
    {"word": "acronym", "outside": 0.5, "ends": 0.2},
    {"before": "content function", "word": "capital", "outside": -0.7},
    {"word": "participle", "after": "function punctuation", "outside": 1.5},
    {"word": "plural", "after": "content", "outside": 0.5, "ends": 0.2},
    {"before": "link preposition", "word": "gerund", "after": "content", "outside": 0.9},
    {"before": "content", "outside": -0.7},
    {"before": "punctuation", "outside": -0.5},
    {"before": "plural", "outside": 1.1, "ends": 0.4},
    {"before": "vague adjective", "outside": -0.8, "ends": -0.3},
    {"before": "adverb", "outside": 0.5, "ends": -0.9},
    {"before": "link preposition conjunction", "outside": -0.7, "ends": 0.2},
    {"before": "subject", "outside": 0.4},
    {"before": "infinitive", "outside": 0.3, "ends": 1.2},
    {"after": "content", "outside": -0.5},
    {"after": "punctuation conjunction", "outside": -0.3},
    {"after": "determiner", "outside": 0.5},
    {"after": "link", "ends": -0.4},
]
# In French and Spanish the noun comes first, and "de" ties another to it.
NOUN_FIRST = [
    {"word": "content function", "outside": -1, "ends": 0.5, "starts": -1, "joins": -1},
    {"word": "link", "joins": 1.8},
    {"word": "contraction", "joins": 2.5},
    {"word": "verb", "outside": 2},
    {"word": "vague", "outside": 2.5},
    {"word": "adverb", "outside": 1.5, "ends": -1},
    {"before": "subject", "outside": 2},
    {"word": "finite", "outside": 2},
    {"word": "infinitive", "outside": 2},
    {"word": "gerund", "outside": 1},
    {"word": "adjective", "starts": -1},
    {"word": "participle", "outside": 1, "starts": -1},
    {"before": "content", "starts": -1},
    {"before": "determiner", "outside": -1, "joins": -1.5},
    {"before": "auxiliary", "outside": 1.5},
    {"after": "determiner", "outside": 1},
]


def _singly(feature):
    """The features with one trait each that add up to a feature which names several in one place."""
    if np.count_nonzero(feature.traits) > 1:
        return [feature]
    return [
        Feature(tuple(int(trait) * bool(named) for named in feature.traits), feature.weights)
        for trait in T(max(feature.traits))
    ]


def candidate_features():
    """A constant, every trait in every place, and the pairs that tell more than their parts."""
    traits = [(0, T.CONTENT | T.FUNCTION, 0)]
    for trait in T:
        traits += [(trait, 0, 0), (0, trait, 0), (0, 0, trait)]
    traits += [
        feature.traits for feature in map(feature_of, NOUN_LAST) if np.count_nonzero(feature.traits) > 1
    ]
    for one, other in ((T.CAPITAL, T.CAPITAL), (T.CAPITAL, T.SMALL), (T.SMALL, T.CAPITAL)):
        traits += [(one, other, 0), (0, one, other)]
    return tuple(Feature(tuple(map(int, each)), (1,) * len(ROLES)) for each in traits)


@dataclass(frozen=True)
class Job:
    sets: tuple[str, ...]
    word_classes: tuple[str, ...]
    # The price, in points of F, of a weight's squared distance from the prior.
    penalty: float
    prior: tuple[Feature, ...]


def prior_of(*lists):
    return tuple(feature_of(row) for rows in lists for row in rows)


FEATURES = candidate_features()
ENGLISH = ("Inspec", "SemEval", "KPCrowd")
ENGLISH_PRIOR = tuple(each for feature in prior_of(NOUN_LAST) for each in _singly(feature))
JOBS = {
    "shape-en": Job(ENGLISH, ("en",), 0.02, prior_of(ANY_LANGUAGE, LISTED_WORDS) + ENGLISH_PRIOR),
    "shape-fr": Job(("TALN",), ("fr", "es"), 0.04, prior_of(ANY_LANGUAGE, LISTED_WORDS, NOUN_FIRST)),
    "shape-other": Job((*ENGLISH, "TALN"), (), 0.04, prior_of(ANY_LANGUAGE)),
}


class Examples:
    """The candidates of one set, as arrays on which a choice of weights is quick to try."""

    def __init__(self, job, labelled, folder):
        records = read_records(folder / labelled.train)
        counts = KEYPHRASES.count(wordheft.Corpus.from_texts([record["text"] for record in records]))
        scored = score_corpus(counts, REST)
        fitted = [place for place in range(len(records)) if labelled.is_fitted(place)]
        scores, bounds = scored.scores, counts.matrix.indptr
        rows = [np.arange(bounds[at], bounds[at + 1]) for at in fitted]
        rows = [np.sort(row[np.argsort(-scores[row], kind="stable")[:CANDIDATES]]) for row in rows]
        cells = np.concatenate(rows)
        terms, sizes = counts.matrix.indices[cells], np.array([len(row) for row in rows])

        self.job, self.rest = job, np.log(np.maximum(scores[cells], 1e-30))
        self.list_starts, self.lists = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(rows)), sizes)
        golds = [records[at]["keywords_stemmed"] for at in fitted]
        accepted = [{form for keyword in gold for form in keyword} for gold in golds]
        named = zip(term_names(counts).shown(terms), self.lists, strict=True)
        self.is_gold = np.array([bool(stemmed_forms(t, labelled.language) & accepted[n]) for t, n in named])
        self.worth = np.array([200 / (TOP + len(gold)) / len(golds) for gold in golds])
        pairs = parts_and_wholes(counts, terms, self.lists)
        variants = sparse.csr_matrix((np.ones(pairs.shape[1]), pairs), shape=(len(cells), len(cells)))
        self.variants, self.bonuses = (variants + variants.T).sign(), np.log(phrase_bonuses(counts, terms))
        self._lay_out_occurrences(counts, cells)

    def _lay_out_occurrences(self, counts, cells):
        """`NounPhrases.likeness` as matrices: its log is `factors` times the log chances, plus `fixed`."""
        vocabulary, documents = counts.vocabulary, range(len(counts.documents))
        found = Occurrences(vocabulary, counts.term_index, documents, counts.matrix.indices).positions
        chosen = np.repeat(np.isin(np.arange(len(found.counts)), cells), found.counts)
        self.tokens, self.starts, self.sizes = found.tokens, found.starts[chosen], found.sizes[chosen]
        self.vocabulary, self.counts = vocabulary, found.counts[cells]
        self.cell_of = np.repeat(np.arange(len(cells)), self.counts)

        phrases = NounPhrases(vocabulary, vocabulary.normaliser, ShapeModel(FEATURES, self.job.word_classes))
        context = phrases.context(found.tokens)
        kinds, samples = context.kinds()
        columns = [context.at(samples).fits(feature) for feature in FEATURES]
        self.features = sparse.csr_matrix(np.array(columns, float).T)

        before, word, after = (traits & T.CONTENT != 0 for traits in context)
        first, last = self.starts, self.starts + self.sizes - 1
        always, self.fixed = np.ones(len(first), bool), np.zeros(len(first))
        uses = [("outside", first - 1, before[first]), ("outside", last + 1, after[last])]
        uses += [("starts", first, always), ("ends", last, always)]
        for n in range(self.sizes.max()):
            at, is_within = np.minimum(first + n, last), n < self.sizes
            uses += [("inside", at, is_within & word[at]), ("joins", at, is_within & (n > 0))]
        # A run whose edge is a function word is no noun phrase.
        self.fixed[~(word[first] & word[last])] = -np.inf
        blocks = (*ROLES, "inside")
        rows = np.concatenate([np.flatnonzero(applies) for _, _, applies in uses])
        places = [blocks.index(role) * len(samples) + kinds[at[applies]] for role, at, applies in uses]
        shape = (len(first), len(blocks) * len(samples))
        self.factors = sparse.csr_matrix((np.ones(len(rows)), (rows, np.concatenate(places))), shape=shape)

    def likeness(self, weights):
        odds = (self.features @ weights).T
        odds = np.concatenate([*odds, -odds[0]])
        return np.exp(self.factors @ log_expit(odds) + self.fixed), odds

    def merit(self, weights):
        """The smooth F, and its gradient by the weights."""
        likeness, odds = self.likeness(weights)
        powers = likeness**2
        totals = np.bincount(self.cell_of, powers) + 1e-200
        shape = np.sqrt(totals / self.counts)
        merit, by_score = self._smooth_f((self.rest + EXPONENT * np.log(shape + FLOOR)) / SOFTNESS)
        by_total = by_score * EXPONENT / SOFTNESS * shape / (shape + FLOOR) / totals
        by_odds = (self.factors.T @ (by_total[self.cell_of] * powers) * expit(-odds)).reshape(
            len(ROLES) + 1, -1
        )
        by_odds[0] -= by_odds[-1]
        return merit, self.features.T @ by_odds[:-1].T

    def _smooth_f(self, scores):
        """A term is listed as far as it is above its list's edge and beats its parts and wholes."""

        def by_list(values):
            return np.add.reduceat(values, self.list_starts)

        best = np.maximum.reduceat(scores, self.list_starts)
        claims = np.exp(scores + self.bonuses / SOFTNESS - best[self.lists]) + 1e-200
        all_claims = claims + self.variants @ claims
        wins, edges, lowest = claims / all_claims, best - 3, best - 25
        for _ in range(14):
            above = expit(scores - edges[self.lists])
            listed = above * wins
            slopes = listed * (1 - above)
            n_listed, slope = by_list(listed), by_list(slopes) + 1e-9
            edges = np.maximum(edges + np.clip(np.log(n_listed / TOP) * n_listed / slope, -2, 2), lowest)
        # The list's length is fixed, so what one term gains the terms at the edge lose.
        at_edge = np.where(edges > lowest, by_list(slopes * self.is_gold) / slope, 0)
        gains = self.worth[self.lists] * (self.is_gold - at_edge[self.lists])
        by_wins = gains * listed * (1 - wins) - claims * (self.variants @ (gains * listed / all_claims))
        return self.worth @ by_list(listed * self.is_gold), gains * slopes + by_wins


def climb(job, examples, start, prior, is_free):
    def loss(flat):
        weights = flat.reshape(start.shape) * is_free
        merits, gradients = zip(*(each.merit(weights) for each in examples), strict=True)
        gradient = 2 * job.penalty * (weights - prior) - np.mean(gradients, axis=0)
        return job.penalty * ((weights - prior) ** 2).sum() - np.mean(merits), (gradient * is_free).ravel()

    found = minimize(loss, start.ravel(), jac=True, method="L-BFGS-B", options={"maxiter": STEPS})
    return found.x.reshape(start.shape) * is_free


def fit(job, folder):
    examples = [Examples(job, labelled, folder) for labelled in SETS if labelled.name in job.sets]
    prior = np.zeros((len(FEATURES), len(ROLES)))
    for feature in job.prior:
        prior[[row.traits for row in FEATURES].index(feature.traits)] += feature.weights
    weights = climb(job, examples, prior, prior, is_free=True)
    weights = climb(job, examples, weights, prior, abs(weights) >= SMALLEST_WEIGHT).round(1)

    rows = zip(FEATURES, weights.tolist(), strict=True)
    model = ShapeModel(tuple(Feature(row.traits, tuple(each)) for row, each in rows), job.word_classes)
    for each in examples:
        phrases = NounPhrases(each.vocabulary, each.vocabulary.normaliser, model)
        in_product = phrases.likeness(each.tokens, each.starts, each.sizes)
        assert np.allclose(in_product, each.likeness(weights)[0], atol=1e-5), "this is not wordheft's model"
    return model, np.mean([each.merit(weights)[0] for each in examples])


def as_toml(model, sets):
    def line(feature):
        names = (" ".join(trait.name.lower() for trait in T(traits)) for traits in feature.traits)
        keys = [f'{place} = "{name}"' for place, name in zip(PLACES, names, strict=True) if name]
        keys += [f"{role} = {weight}" for role, weight in zip(ROLES, feature.weights, strict=True) if weight]
        return f"    {{ {', '.join(keys)} }},\n"

    text = f"# Written by benchmarks/fit_shape.py, from the fitting documents of {', '.join(sets)}.\n\n"
    text += f"word_classes = {list(model.word_classes)}\n".replace("'", '"')
    return text + f"\nfeatures = [\n{''.join(line(row) for row in model.features if any(row.weights))}]\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--out", type=Path, required=True, help="the folder to write to")
    parser.add_argument("--only", nargs="+", choices=JOBS, default=list(JOBS))
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    for name in given.only:
        model, merit = fit(JOBS[name], given.folder)
        (given.out / f"{name}.toml").write_text(as_toml(model, JOBS[name].sets), encoding="utf-8")
        print(f"{name}: a smooth F@{TOP} of {merit:.1f} on the documents that it was fitted on", flush=True)


if __name__ == "__main__":
    main()

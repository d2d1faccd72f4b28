"""Fit the weights of the noun clues to labelled keyphrases, and write them as wordheft reads them.

    python benchmarks/fit_noun_clues.py FOLDER_OF_SETS --out src/wordheft/text/word_classes/noun_clues

It sees only the documents that `keyphrase_sets.py` gives for fitting. The rest of the weighting stays fixed
while L-BFGS climbs a smooth stand-in for F@10. Small weights are then dropped, and the others fitted again
and rounded. The weights of `noun` are released, so a new fit of them is written as `noun-refitted.toml`.
"""

import argparse
from dataclasses import dataclass, replace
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
from wordheft.ranking.repeats import head_starts, parts_and_wholes
from wordheft.scoring.scores import score_corpus
from wordheft.text.word_classes.clues import PLACES, ROLES, Clue, Clues, clue_of, noun_clues
from wordheft.text.word_classes.noun_phrases import NounPhrases
from wordheft.text.word_classes.traits import Trait as T

# In log score: how soft the edge of a list is.
SOFTNESS = 1.0
# Only so many of a document's terms, the best by the rest of the weighting, can reach its list.
CANDIDATES = 800
SMALLEST_WEIGHT = 0.2
STEPS = 40
# A little above the recipe's slider. A fit is too sure of its clues, so the recipe trusts them less.
SHAPE_EXPONENT = 1.75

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


def _singly(clue):
    """The clues with one trait each that add up to a clue which names several in one place."""
    if np.count_nonzero(clue.traits) > 1:
        return [clue]
    return [
        Clue(tuple(int(trait) * bool(named) for named in clue.traits), clue.weights)
        for trait in T(max(clue.traits))
    ]


def candidate_clues():
    """A constant, every trait in every place, and the pairs that tell more than their parts."""
    traits = [(0, T.CONTENT | T.FUNCTION, 0)]
    for trait in T:
        traits += [(trait, 0, 0), (0, trait, 0), (0, 0, trait)]
    traits += [clue.traits for clue in noun_clues().clues if np.count_nonzero(clue.traits) > 1]
    for one, other in ((T.CAPITAL, T.CAPITAL), (T.CAPITAL, T.SMALL), (T.SMALL, T.CAPITAL)):
        traits += [(one, other, 0), (0, one, other)]
    return tuple(Clue(tuple(map(int, each)), (1,) * len(ROLES)) for each in traits)


@dataclass(frozen=True)
class Job:
    """The score is `rest` times (quantity + floor) ^ exponent, and the quantity a power mean of likeness."""

    clues: Clues
    sets: tuple[str, ...]
    rest: object
    exponent: float
    floor: float
    power: int
    one_entry: bool
    # The price, in points of F, of a weight's squared distance from the prior.
    penalty: float
    prior: tuple[Clue, ...] = ()


def shape_job(sets, word_classes, penalty, prior):
    weighting = KEYPHRASES.scheme
    rest, clues = weighting.changed(keyphrase_shape=0), Clues(candidate_clues(), word_classes=word_classes)
    return Job(clues, sets, rest, SHAPE_EXPONENT, 0.01, 2, True, penalty, prior)


def prior_of(*lists):
    return tuple(clue_of(row) for rows in lists for row in rows)


NOUN_LAST = tuple(each for clue in noun_clues().clues for each in _singly(clue))
ENGLISH = ("Inspec", "SemEval", "KPCrowd")
JOBS = {
    "shape-en": shape_job(ENGLISH, ("en",), 0.02, prior_of(ANY_LANGUAGE, LISTED_WORDS) + NOUN_LAST),
    "shape-fr": shape_job(("TALN",), ("fr", "es"), 0.04, prior_of(ANY_LANGUAGE, LISTED_WORDS, NOUN_FIRST)),
    "shape-other": shape_job((*ENGLISH, "TALN"), (), 0.04, prior_of(ANY_LANGUAGE)),
    "noun-refitted": Job(
        noun_clues(),
        ("Inspec", "SemEval"),
        wordheft.preset(early_words=0.5, longer_phrases=1),
        exponent=1.5,
        floor=0.03,
        power=1,
        one_entry=False,
        penalty=0.005,
    ),
}


class Examples:
    """The candidates of one set, as arrays on which a choice of weights is quick to try."""

    def __init__(self, job, labelled, folder):
        records = read_records(folder / labelled.train)
        counts = KEYPHRASES.count(wordheft.Corpus.from_texts([record["text"] for record in records]))
        scored = score_corpus(counts, job.rest)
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
        pairs = parts_and_wholes(counts, terms, self.lists) if job.one_entry else np.zeros((2, 0), int)
        variants = sparse.csr_matrix((np.ones(pairs.shape[1]), pairs), shape=(len(cells), len(cells)))
        self.variants, self.head_starts = (variants + variants.T).sign(), np.log(head_starts(counts, terms))
        self._lay_out_occurrences(counts, cells)

    def _lay_out_occurrences(self, counts, cells):
        """`NounPhrases.likeness` as matrices: its log is `factors` times the log chances, plus `fixed`."""
        vocabulary, clues = counts.vocabulary, self.job.clues
        documents = range(len(counts.documents))
        found = Occurrences(vocabulary, counts.term_index, documents, counts.matrix.indices, None)._found
        chosen = np.repeat(np.isin(np.arange(len(found.counts)), cells), found.counts)
        self.tokens, self.starts, self.sizes = found.tokens, found.starts[chosen], found.sizes[chosen]
        self.vocabulary, self.counts = vocabulary, found.counts[cells]
        self.cell_of = np.repeat(np.arange(len(cells)), self.counts)

        model, words = NounPhrases(vocabulary, clues=clues), found.tokens.words
        context = model.context(found.tokens)
        kinds, samples = context.kinds(words if clues.habits else context.word)
        columns = [context.at(samples).fits(clue) for clue in clues.clues]
        if clues.habits:
            columns += list(model.tally_habits().of_words(vocabulary)[:, words[samples]])
        self.clues = sparse.csr_matrix(np.array(columns, float).T)

        before, word, after = (traits & T.CONTENT != 0 for traits in context)
        first, last = self.starts, self.starts + self.sizes - 1
        always, self.fixed = np.ones(len(first), bool), np.zeros(len(first))
        uses = [("outside", first - 1, before[first]), ("outside", last + 1, after[last])]
        uses += [("starts", first, always), ("ends", last, always)]
        priors = np.log(np.where(context.word & T.LINK, clues.link_inside, clues.function_inside)) * ~word
        for n in range(self.sizes.max()):
            at, is_within = np.minimum(first + n, last), n < self.sizes
            uses += [("inside", at, is_within & word[at]), ("joins", at, is_within & (n > 0))]
            self.fixed += priors[at] * is_within
        # A run whose edge is a function word is no noun phrase.
        self.fixed[~(word[first] & word[last])] = -np.inf
        blocks = (*ROLES, "inside")
        uses = [use for use in uses if use[0] in (*clues.roles, "inside")]
        rows = np.concatenate([np.flatnonzero(applies) for _, _, applies in uses])
        places = [blocks.index(role) * len(samples) + kinds[at[applies]] for role, at, applies in uses]
        shape = (len(first), len(blocks) * len(samples))
        self.factors = sparse.csr_matrix((np.ones(len(rows)), (rows, np.concatenate(places))), shape=shape)

    def likeness(self, weights):
        odds = (self.clues @ weights).T
        odds = np.concatenate([*odds, -odds[0]])
        return np.exp(self.factors @ log_expit(odds) + self.fixed), odds

    def merit(self, weights):
        """The smooth F, and its gradient by the weights."""
        job = self.job
        likeness, odds = self.likeness(weights)
        powers = likeness**job.power
        totals = np.bincount(self.cell_of, powers) + 1e-200
        quantity = (totals / self.counts) ** (1 / job.power)
        merit, by_score = self._smooth_f((self.rest + job.exponent * np.log(quantity + job.floor)) / SOFTNESS)
        by_total = by_score * job.exponent / SOFTNESS * quantity / (quantity + job.floor) / totals
        by_odds = (self.factors.T @ (by_total[self.cell_of] * powers) * expit(-odds)).reshape(
            len(ROLES) + 1, -1
        )
        by_odds[0] -= by_odds[-1]
        return merit, self.clues.T @ by_odds[:-1].T

    def _smooth_f(self, scores):
        """A term is listed as far as it is above its list's edge and beats its parts and wholes."""

        def by_list(values):
            return np.add.reduceat(values, self.list_starts)

        best = np.maximum.reduceat(scores, self.list_starts)
        claims = np.exp(scores + self.head_starts / SOFTNESS - best[self.lists]) + 1e-200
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
    rows = (*job.clues.clues, *job.clues.habits)
    prior = np.zeros((len(rows), len(ROLES)))
    for clue in job.prior:
        prior[[row.traits for row in rows].index(clue.traits)] += clue.weights
    is_free = (np.array([row.weights for row in rows]) != 0) | (prior != 0)
    weights = climb(job, examples, prior, prior, is_free)
    weights = climb(job, examples, weights, prior, abs(weights) >= SMALLEST_WEIGHT).round(1)

    rows = [Clue(row.traits, tuple(each)) for row, each in zip(rows, weights.tolist(), strict=True)]
    n_clues = len(job.clues.clues)
    clues = replace(job.clues, clues=tuple(rows[:n_clues]), habits=tuple(rows[n_clues:]))
    for each in examples:
        in_product = NounPhrases(each.vocabulary, clues=clues).likeness(each.tokens, each.starts, each.sizes)
        assert np.allclose(in_product, each.likeness(weights)[0], atol=1e-5), "this is not wordheft's model"
    return clues, np.mean([each.merit(weights)[0] for each in examples])


def as_toml(clues, sets):
    def line(clue):
        names = (" ".join(trait.name.lower() for trait in T(traits)) for traits in clue.traits)
        keys = [f'{place} = "{name}"' for place, name in zip(PLACES, names, strict=True) if name]
        keys += [f"{role} = {weight}" for role, weight in zip(ROLES, clue.weights, strict=True) if weight]
        return f"    {{ {', '.join(keys)} }},\n"

    text = f"# Written by benchmarks/fit_noun_clues.py, from the fitting documents of {', '.join(sets)}.\n\n"
    text += f"word_classes = {list(clues.word_classes)}\n".replace("'", '"')
    text += f"link_inside = {clues.link_inside}\nfunction_inside = {clues.function_inside}\n"
    for name, rows in (("clues", clues.clues), ("habits", clues.habits)):
        if rows:
            text += f"\n{name} = [\n{''.join(line(row) for row in rows if any(row.weights))}]\n"
    return text


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--out", type=Path, required=True, help="the folder to write to")
    parser.add_argument("--only", nargs="+", choices=JOBS, default=[name for name in JOBS if "shape" in name])
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    for name in given.only:
        clues, merit = fit(JOBS[name], given.folder)
        (given.out / f"{name}.toml").write_text(as_toml(clues, JOBS[name].sets), encoding="utf-8")
        print(f"{name}: a smooth F@{TOP} of {merit:.1f} on the documents that it was fitted on", flush=True)


if __name__ == "__main__":
    main()

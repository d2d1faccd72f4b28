"""Fit the model of `shape` to labelled keyphrases, and write it as wordheft reads it.

    python benchmarks/fit_shape.py FOLDER_OF_SETS --out src/wordheft/text/word_classes/shape_models

It sees only the documents that `keyphrase_sets.py` gives for fitting, and `shape_jobs.py` has the priors.
The rest of the weighting stays fixed while L-BFGS climbs a smooth stand-in for F@10. Small weights are then
dropped, and the others fitted again and rounded.
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np
from keyphrase_sets import SETS, TOP, read_records, stemmed_forms
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit, log_expit
from shape_jobs import JOBS, SALUTATION

import wordheft
from wordheft.arrays import joined_ranges, strings
from wordheft.counts.lookup.term_names import term_names
from wordheft.counts.occurrences import Occurrences
from wordheft.ranking.recipe import KEYPHRASES
from wordheft.ranking.repeats import parts_and_wholes, phrase_bonuses
from wordheft.scoring.cells import Cells
from wordheft.scoring.scores import Scored
from wordheft.text.languages.catalogue import stop_list
from wordheft.text.languages.word_forms import stems_of
from wordheft.text.word_classes.measures import Measures
from wordheft.text.word_classes.shape import Feature, MeasureWeights, NounPhrases, ShapeModel
from wordheft.text.word_classes.tables import PLACES, ROLES
from wordheft.text.word_classes.traits import Trait as T
from wordheft.text.word_rules import cut_words

# In log score: how soft the edge of a list is.
SOFTNESS = 0.75
# Only so many of a document's terms, the best by the rest of the weighting, can reach its list.
CANDIDATES = 400
# Of a term that occurs more often, so many occurrences are looked at, spread evenly.
OCCURRENCES = 6
SMALLEST_WEIGHT = 0.15
STEPS = 40
# A stem gets weights of its own if so many fitting documents write it in small letters. Few words bear on
# each, so they may stray this many times as far as other weights for the same price.
STEM_DOCUMENTS, STEM_FREEDOM = 12, 2.5
# The score is the rest of the recipe's weighting times (shape + FLOOR) ^ EXPONENT. The exponent is a little
# above the recipe's slider: a fit is too sure of its features, so the recipe trusts them less.
REST = KEYPHRASES.weighting.changed(keyphrase_shape=0)
FLOOR, EXPONENT = 0.01, 1.8


class Examples:
    """The candidates of one set, as arrays on which a choice of weights is quick to try."""

    def __init__(self, job, labelled, folder, stems):
        records = read_records(folder / labelled.train)
        counts = KEYPHRASES.count(wordheft.Corpus.from_texts([record["text"] for record in records]))
        scored = Scored(Cells.everywhere(counts), REST)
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
        self._lay_out_occurrences(counts, cells, stems)

    def _lay_out_occurrences(self, counts, cells, stems):
        """`NounPhrases.likeness` as matrices: its log is `factors` times the log chances, plus `fixed`."""
        vocabulary, documents = counts.vocabulary, range(len(counts.documents))
        occurrences = Occurrences(vocabulary, counts.term_index, documents, counts.matrix.indices)
        found = occurrences.positions
        self.counts = np.minimum(found.counts[cells], OCCURRENCES)
        self.cell_of = np.repeat(np.arange(len(cells)), self.counts)
        shares = (joined_ranges(np.zeros_like(cells), self.counts) + 0.5) / self.counts[self.cell_of]
        chosen = found.firsts[cells][self.cell_of] + (shares * found.counts[cells][self.cell_of]).astype(int)
        self.discounts = occurrences.discounts()[cells]
        self.vocabulary, self.tokens = vocabulary, found.tokens
        self.starts, self.sizes = (each[chosen] for each in occurrences.without_negations())

        context = NounPhrases(vocabulary, vocabulary.normaliser, ShapeModel((), (), {})).context(found.tokens)
        before, word, after = context.have(T.CONTENT)
        first, last = self.starts, self.starts + self.sizes - 1
        always, self.fixed = np.ones(len(first), bool), np.zeros(len(first))
        uses = [("outside", first - 1, before[first]), ("outside", last + 1, after[last])]
        uses += [("starts", first, always), ("ends", last, always)]
        for n in range(self.sizes.max()):
            at, is_within = np.minimum(first + n, last), n < self.sizes
            uses += [("inside", at, is_within & word[at]), ("joins", at, is_within & (n > 0))]
        # A run whose edge is a function word is no noun phrase.
        self.fixed[~(word[first] & word[last])] = -np.inf

        samples = np.unique(np.concatenate([at[applies] for _, at, applies in uses]))
        measures = Measures(vocabulary, found.tokens, context, counts.language)
        columns = [context.at(samples).fit(feature.traits) for feature in self.job.features]
        columns += [measures.at(*measure)[samples] for measure in self.job.measures]
        numbers = measures.stem_numbers(strings(stems))[samples]
        rows = np.flatnonzero(numbers >= 0)
        by_stem = sparse.csr_matrix(
            (np.full(len(rows), STEM_FREEDOM), (rows, numbers[rows])), (len(samples), len(stems))
        )
        self.features = sparse.hstack([sparse.csr_matrix(np.array(columns, float).T), by_stem], format="csr")
        blocks = (*ROLES, "inside")
        rows = np.concatenate([np.flatnonzero(applies) for _, _, applies in uses])
        places = [
            blocks.index(role) * len(samples) + np.searchsorted(samples, at[applies])
            for role, at, applies in uses
        ]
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
        shape = np.sqrt(totals / self.counts) * self.discounts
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
        weights = flat.reshape(start.shape)
        merits, gradients = zip(*(each.merit(weights) for each in examples), strict=True)
        gradient = 2 * job.penalty * (weights - prior) - np.mean(gradients, axis=0)
        return job.penalty * ((weights - prior) ** 2).sum() - np.mean(merits), (gradient * is_free).ravel()

    found = minimize(loss, start.ravel(), jac=True, method="L-BFGS-B", options={"maxiter": STEPS})
    return found.x.reshape(start.shape)


def common_stems(sets, folder):
    df = Counter()
    for labelled in sets:
        for place, record in enumerate(read_records(folder / labelled.train)):
            words = set(cut_words(record["text"])) - stop_list(labelled.language)
            words = [word for word in words if word.isalpha() and word.islower() and len(word) > 2]
            df.update(set(stems_of(words, labelled.language)) if labelled.is_fitted(place) else ())
    return sorted(stem for stem, n in df.items() if n >= STEM_DOCUMENTS)


def fit(job, folder):
    sets = [labelled for labelled in SETS if labelled.name in job.sets]
    stems = common_stems(sets, folder) if job.has_stems else []
    examples = [Examples(job, labelled, folder, stems) for labelled in sets]
    features = [feature.traits for feature in job.features]
    prior = np.zeros((len(features) + len(job.measures), len(ROLES)))
    for feature in job.prior:
        prior[features.index(feature.traits)] += feature.weights
    is_free = np.ones((len(prior) + len(stems), len(ROLES)), bool)
    for row, (_, name) in enumerate(job.measures, len(features)):
        prior[row] = [job.trust * (name == f"table_{role}") for role in ROLES]
        is_free[row] = job.fits_table or not name.startswith("table_")
    scale = np.repeat([1, STEM_FREEDOM], [len(prior), len(stems)])[:, None]
    prior = np.pad(prior, [(0, len(stems)), (0, 0)])
    weights = climb(job, examples, prior, prior, is_free)
    is_large = abs(scale * weights) >= SMALLEST_WEIGHT
    weights = climb(job, examples, weights * is_large, prior, is_free & is_large)
    rounded = (scale * weights).round(1) + 0
    weights = rounded / scale

    rows = list(map(tuple, rounded.tolist()))
    measures = (
        MeasureWeights(*each, row) for each, row in zip(job.measures, rows[len(features) :], strict=False)
    )
    by_stem = {
        stem: list(row) for stem, row in zip(stems, rows[len(rows) - len(stems) :], strict=True) if any(row)
    }
    model = ShapeModel(tuple(map(Feature, features, rows)), tuple(measures), by_stem)
    for each in examples:
        phrases = NounPhrases(each.vocabulary, each.vocabulary.normaliser, model)
        in_product = phrases.likeness(each.tokens, each.starts, each.sizes)
        assert np.allclose(in_product, each.likeness(weights)[0], atol=1e-5), "this is not wordheft's model"
    model = model._replace(measures=(*model.measures, SALUTATION))
    return model, np.mean([each.merit(weights)[0] for each in examples])


def as_toml(model, sets):
    def named_traits(feature):
        names = (" ".join(trait.name.lower() for trait in T(traits)) for traits in feature.traits)
        return {place: name for place, name in zip(PLACES, names, strict=True) if name}

    def array(name, rows, keys_of):
        lines = []
        for row in (row for row in rows if any(row.weights)):
            keys = [f'{key} = "{text}"' for key, text in keys_of(row).items()]
            keys += [f"{role} = {weight}" for role, weight in zip(ROLES, row.weights, strict=True) if weight]
            lines.append(f"    {{ {', '.join(keys)} }},\n")
        return f"\n{name} = [\n{''.join(lines)}]\n"

    return (
        f"# Written by benchmarks/fit_shape.py, from the fitting documents of {', '.join(sets)}.\n"
        + array("features", model.features, named_traits)
        + array("measures", model.measures, lambda row: {"measure": row.measure, "of": row.place})
        + (f"\n# {', '.join(ROLES)}\n[stems]\n" if model.stems else "")
        + "".join(f'"{stem}" = {weights}\n' for stem, weights in model.stems.items())
    )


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

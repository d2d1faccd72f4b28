from dataclasses import replace

import numpy as np
import pytest

import wordheft
from wordheft.errors import WordheftError
from wordheft.project.derived import derive
from wordheft.project.marking import marks_of
from wordheft.project.project import Project
from wordheft.project.project_files import sample
from wordheft.ranking.decisions import Mark
from wordheft.ranking.hiding import is_hidden
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import rank_corpus, rank_document
from wordheft.ranking.recipe import KEYPHRASES
from wordheft.scoring.variants import BEYOND
from wordheft.tuning import keyword_tuner, quality
from wordheft.tuning.climbing import Setting
from wordheft.tuning.gold import gold_marks
from wordheft.tuning.keyword_tuner import tune_for_keywords
from wordheft.tuning.marks import Marks
from wordheft.tuning.pool import CandidatePool
from wordheft.tuning.quality import judge, matches_of

CLASSIC = wordheft.preset()


@pytest.fixture(scope="module")
def gold(counts):
    return gold_marks(counts.corpus, "gold words")


@pytest.fixture(scope="module")
def tuned(counts, gold):
    return tune_for_keywords(counts, CLASSIC, gold, 3)


def clicks(counts, gold, documents):
    first = {document: rank_document(counts, CLASSIC, document, 1).words[0] for document in documents}
    return Marks(clicks={at: {gold.gold[at][0][0]: True, word: False} for at, word in first.items()})


def test_it_finds_what_sets_the_gold_apart_and_tells_the_gain(counts, gold, tuned):
    assert judge(counts, tuned.weighting, gold, 3, tuned.listing).f == 1
    assert tuned.weighting.early_words > 0
    assert tuned.before.f == pytest.approx(judge(counts, CLASSIC, gold, 3).f)
    assert tuned.before.f < 0.2 < 0.9 < tuned.after.f
    assert f"from {tuned.before.f:.1%} to {tuned.after.f:.1%}: a gain of" in tuned.verdict


def test_the_result_is_on_the_steps_and_leaves_out_what_does_not_help(tuned):
    weighting = tuned.weighting
    assert all(weighting.position(slider) in slider.steps for slider in (*weighting.sliders(), *BEYOND))
    assert (weighting.full_names, weighting.clustered_words, weighting.K, weighting.k1) == (0, 0, 0.5, 1.2)


def test_a_seed_gives_one_result_and_progress_only_rises(counts, gold, tuned):
    shares = []
    assert (
        tune_for_keywords(counts, CLASSIC, gold, 3, progress=lambda share, step: shares.append(share))
        == tuned
    )
    assert shares == sorted(shares)
    assert len(shares) > 10
    assert shares[-1] == 1


def test_a_setting_that_cannot_be_beaten_stays(counts, gold, tuned):
    again = tune_for_keywords(counts, tuned.weighting, gold, 3, tuned.listing, seed=5)
    assert (again.weighting, again.listing) == (tuned.weighting, tuned.listing)
    assert "stays as it is" in again.verdict


def test_each_document_is_judged_by_a_search_that_did_not_see_it(counts, gold, tuned, monkeypatch):
    seen, judged = [], []

    def pool(counts, matches, *others):
        seen.append(set(matches.documents.tolist()))
        return CandidatePool(counts, matches, *others)

    def climb(objective, *others):
        objective.merit_near(CLASSIC)
        return Setting(tuned.weighting.changed(slope=len(seen) / 10), tuned.listing)

    def list_quality(counts, weighting, matches, *others):
        judged.append((weighting.slope, set(matches.documents.tolist())))
        return quality.list_quality(counts, weighting, matches, *others)

    monkeypatch.setattr(keyword_tuner, "CandidatePool", pool)
    monkeypatch.setattr(keyword_tuner, "climb", climb)
    monkeypatch.setattr(keyword_tuner, "list_quality", list_quality)
    assert tune_for_keywords(counts, CLASSIC, gold, 3).after.documents == 24
    assert [len(documents) for documents in seen] == [24, 16, 16, 16]
    for number, documents in enumerate(seen[1:], 2):
        assert (number / 10, seen[0] - documents) in judged


def test_marks_that_follow_no_rule_are_fitted_but_claim_no_gain(counts):
    verdicts, random = {}, np.random.default_rng(0)
    for document in range(8):
        words = random.permutation(rank_document(counts, CLASSIC, document, 12).words)[:4]
        verdicts[document] = {word: place % 2 == 0 for place, word in enumerate(words.tolist())}
    marks = Marks(clicks=verdicts)
    result = tune_for_keywords(counts, CLASSIC, marks, 6)
    assert judge(counts, result.weighting, marks, 6, result.listing).f > max(result.before.f, result.after.f)
    assert "a gain of" not in result.verdict


def test_a_few_clicks_are_fitted_but_too_few_to_tell(counts, gold):
    marks = clicks(counts, gold, [2, 5])
    result = tune_for_keywords(counts, CLASSIC, marks, 3, ListOptions(hidden=("there",)))
    assert judge(counts, result.weighting, marks, 3, result.listing).f == 1
    assert (result.before, result.after, result.listing.hidden) == (None, None, ("there",))
    assert "4 marks in 2 documents, there are too few marks to tell" in result.verdict


def test_documents_measured_one_by_one_give_the_same_result(counts, gold, monkeypatch):
    marks = clicks(counts, gold, [2, 5, 11])
    together = tune_for_keywords(counts, CLASSIC, marks, 3)
    monkeypatch.setattr(quality, "SMALL_CORPUS", 0)
    assert len(quality.cell_groups(counts, np.array(marks.documents))) == 3
    assert tune_for_keywords(counts, CLASSIC, marks, 3) == together


def test_a_typed_formula_stays_and_its_letters_move(counts, gold):
    start = CLASSIC.changed(formula="count ^ a * words ^ 2 / (first + 1) ^ 0.1")
    weighting = tune_for_keywords(counts, start, gold, 3).weighting
    assert (weighting.formula, weighting.tf, weighting.idf) == (start.formula, start.tf, start.idf)
    assert dict(weighting.letters)["a"] < 1
    assert judge(counts, weighting, gold, 3).f > 0.9


@pytest.mark.parametrize(
    "listing",
    [
        ListOptions(),
        ListOptions(drop_repeats=True),
        ListOptions(one_entry=True),
        ListOptions(hidden=("bakomik", "tavoruk")),
    ],
)
@pytest.mark.parametrize(
    "weighting",
    [
        CLASSIC,
        wordheft.preset("bm25", rarity_boost=1, df_threshold=2, longer_phrases=2, whole_phrases=0.5),
        wordheft.preset(formula="log(count - 1) * (words - a) - 1 / (df - 2)"),
    ],
)
def test_the_search_ranks_as_the_lists_do(counts, gold, weighting, listing):
    pool = CandidatePool(counts, matches_of(counts, gold), np.arange(counts.matrix.nnz), 3, listing)
    ranks = pool.ranks(Setting(weighting, listing))[pool.slots]
    listed = np.flatnonzero(~is_hidden(counts, listing)[counts.matrix.indices])[ranks > 0]
    real = rank_corpus(counts, weighting, None, listing)
    assert dict(zip(listed, ranks[ranks > 0], strict=True)) == dict(
        zip(real.cells.where, real.rank, strict=True)
    )


def test_marks_that_give_nothing_to_tune_on_are_refused(counts, gold):
    with pytest.raises(WordheftError, match="Nothing is marked"):
        tune_for_keywords(counts, CLASSIC, Marks(), 3)
    with pytest.raises(WordheftError, match="count phrases"):
        tune_for_keywords(wordheft.count(counts.corpus), CLASSIC, gold, 3)


def test_a_few_marks_do_not_take_the_shape_from_keyphrases():
    project = Project(sample("council"), recipe=KEYPHRASES)
    counts, marks = derive(project).counts, []
    for document in (2, 6, 12):
        terms = KEYPHRASES.keywords(counts.corpus, 10, counts.documents[document]).term
        marks += [Mark(counts.corpus.key(document), terms[at], at == 0) for at in (0, 3)]
    marked = marks_of(replace(project, marks=tuple(marks)), counts.corpus)
    tuned = tune_for_keywords(counts, KEYPHRASES.weighting, marked, 10, KEYPHRASES.listing).weighting
    assert tuned.keyphrase_shape >= KEYPHRASES.weighting.keyphrase_shape

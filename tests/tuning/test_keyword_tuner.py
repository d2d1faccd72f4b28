import re
from dataclasses import astuple, replace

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
from wordheft.tuning.gold import read_gold
from wordheft.tuning.keyword_tuner import tune_for_keywords
from wordheft.tuning.marks import Marks
from wordheft.tuning.matching import matches_of
from wordheft.tuning.pool import CandidatePool
from wordheft.tuning.quick_quality import quick_quality

CLASSIC = wordheft.preset()
START = Setting(CLASSIC, ListOptions())


@pytest.fixture(scope="module")
def gold(counts):
    return Marks(read_gold(counts.corpus, "gold words"))


@pytest.fixture(scope="module")
def tuned(counts, gold):
    return tune_for_keywords(counts, START, gold, 3)


def decided(counts, verdicts):
    return Marks(decided=tuple(Mark(counts.corpus.key(at), word, good) for at, word, good in verdicts))


def clicks(counts, gold, documents):
    good = [(at, gold.gold.keywords[at][0][0], True) for at in documents]
    bad = [(at, rank_document(counts, CLASSIC, at, 1).words[0], False) for at in documents]
    return decided(counts, good + bad)


def f_of(counts, setting, marks, k=3):
    return quick_quality(counts, setting.weighting, matches_of(counts, marks), k, setting.listing).f


def test_it_finds_what_sets_the_gold_apart_and_tells_the_gain(counts, gold, tuned):
    assert f_of(counts, tuned.setting, gold) == 1
    assert tuned.setting.weighting.early_words > 0
    assert re.search(f"F at 3 went from {f_of(counts, START, gold):.1%} to 9.+%: a gain of", tuned.verdict)


def test_the_result_is_on_the_steps_and_leaves_out_what_does_not_help(tuned):
    weighting = tuned.setting.weighting
    assert all(weighting.position(slider) in slider.steps for slider in (*weighting.sliders(), *BEYOND))
    assert (weighting.full_names, weighting.clustered_words, weighting.K, weighting.k1) == (0, 0, 0.5, 1.2)


def test_a_seed_gives_one_result_and_progress_only_rises(counts, gold, tuned):
    shares = []
    assert (
        tune_for_keywords(counts, START, gold, 3, progress=lambda share, step: shares.append(share)) == tuned
    )
    assert shares == sorted(shares)
    assert len(shares) > 10
    assert shares[-1] == 1


def test_a_setting_that_cannot_be_beaten_stays(counts, gold, tuned):
    again = tune_for_keywords(counts, tuned.setting, gold, 3, seed=5)
    assert again.setting == tuned.setting
    assert again.verdict == "Nothing was changed: no setting that was tried fits better."


def test_each_document_is_judged_by_a_search_that_did_not_see_it(counts, gold, tuned, monkeypatch):
    seen, judged = [], []

    def pool(counts, documents, *others):
        seen.append(set(documents.tolist()))
        return CandidatePool(counts, documents, *others)

    def climb(objective, *others):
        objective.merit_near(CLASSIC)
        return replace(tuned.setting, weighting=tuned.setting.weighting.changed(slope=len(seen) / 10))

    def list_quality(counts, weighting, matches, *others):
        judged.append((weighting.slope, set(matches.documents.tolist())))
        return quality.list_quality(counts, weighting, matches, *others)

    monkeypatch.setattr(keyword_tuner, "CandidatePool", pool)
    monkeypatch.setattr(keyword_tuner, "climb", climb)
    monkeypatch.setattr(keyword_tuner, "list_quality", list_quality)
    assert "On 24 documents held out" in tune_for_keywords(counts, START, gold, 3).verdict
    assert [len(documents) for documents in seen] == [24, 16, 16, 16]
    for number, documents in enumerate(seen[1:], 2):
        assert (number / 10, seen[0] - documents) in judged


@pytest.mark.parametrize("seed", range(3))
def test_marks_that_follow_no_rule_change_nothing(counts, seed):
    verdicts, random = [], np.random.default_rng(seed)
    for document in range(8):
        words = random.permutation(rank_document(counts, CLASSIC, document, 12).words)[:4]
        verdicts += [(document, word, place % 2 == 0) for place, word in enumerate(words.tolist())]
    result = tune_for_keywords(counts, START, decided(counts, verdicts), 6)
    assert result.setting == START
    assert result.verdict.startswith("Nothing was changed, because")


def test_a_few_documents_are_fitted_but_change_nothing(counts, gold):
    marks, start = clicks(counts, gold, [2, 5]), Setting(CLASSIC, ListOptions(hidden=("there",)))
    result = tune_for_keywords(counts, start, marks, 3)
    assert (result.setting, result.unproven.listing.hidden) == (start, ("there",))
    assert f_of(counts, result.unproven, marks) == 1
    assert result.verdict.startswith("Nothing was changed: it takes good keywords in 6 documents")
    assert "2 documents have them" in result.verdict


def test_rejections_alone_change_nothing(counts):
    verdicts = [(at, word, False) for at in range(24) for word in rank_document(counts, CLASSIC, at, 2).words]
    result = tune_for_keywords(counts, START, decided(counts, verdicts), 3)
    assert (result.setting, result.unproven) == (START, None)
    assert "Rejections alone" in result.verdict


def test_documents_measured_one_by_one_give_the_same_result(counts, gold, monkeypatch):
    marks = clicks(counts, gold, [2, 5, 11])
    together = tune_for_keywords(counts, START, marks, 3)
    monkeypatch.setattr(quality, "SMALL_CORPUS", 0)
    assert len(quality.cell_groups(counts, matches_of(counts, marks).documents)) == 3
    assert tune_for_keywords(counts, START, marks, 3) == together


def test_a_typed_formula_stays_and_its_letters_move(counts, gold):
    start = CLASSIC.changed(formula="count ^ a * words ^ 2 / (first + 1) ^ 0.1")
    setting = tune_for_keywords(counts, replace(START, weighting=start), gold, 3).setting
    weighting = setting.weighting
    assert (weighting.formula, weighting.tf, weighting.idf) == (start.formula, start.tf, start.idf)
    assert dict(weighting.letters)["a"] < 1
    assert f_of(counts, setting, gold) > 0.9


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
    pool = CandidatePool(counts, np.arange(24), np.arange(counts.matrix.nnz), listing)
    ranks = pool.ranks(Setting(weighting, listing))[pool.slots]
    listed = np.flatnonzero(~is_hidden(counts, listing)[counts.matrix.indices])[ranks > 0]
    real = rank_corpus(counts, weighting, None, listing)
    assert dict(zip(listed, ranks[ranks > 0], strict=True)) == dict(
        zip(real.cells.where, real.rank, strict=True)
    )
    matches = matches_of(counts, gold)
    assert astuple(quick_quality(counts, weighting, matches, 30, listing)) == pytest.approx(
        quality.list_quality(counts, weighting, matches, 30, listing).mean(axis=1)
    )


def test_marks_that_give_nothing_to_tune_on_are_refused(counts, gold):
    with pytest.raises(WordheftError, match="count phrases"):
        tune_for_keywords(wordheft.count(counts.corpus), START, gold, 3)


def test_a_few_marks_do_not_take_the_shape_from_keyphrases():
    project = Project(sample("council"), recipe=KEYPHRASES)
    counts, marks = derive(project).counts, []
    for document in (2, 6, 12):
        terms = KEYPHRASES.keywords(counts.corpus, 10, counts.documents[document]).term
        marks += [Mark(counts.corpus.key(document), terms[at], at == 0) for at in (0, 3)]
    marked = marks_of(replace(project, marks=tuple(marks)), counts.corpus)
    tuned = tune_for_keywords(counts, Setting(KEYPHRASES.weighting, KEYPHRASES.listing), marked, 10)
    assert tuned.unproven.weighting.keyphrase_shape >= KEYPHRASES.weighting.keyphrase_shape

import pandas as pd
import pytest
from speeches import PAPERS, SPEECHES, SUBJECTS

import wordheft
from wordheft.corpus.read_options import ReadOptions
from wordheft.counts.counting import compared_with
from wordheft.export.python_code import sklearn_code, wordheft_code
from wordheft.ranking.recipe import KEYPHRASES, Recipe, read_recipe, write_recipe
from wordheft.references.before_filter import BEFORE_FILTER
from wordheft.scoring.early_subjects import settled
from wordheft.scoring.presets import preset_name

AT_0, AT_1 = (wordheft.preset("keyphrases", opening=value) for value in (0, 1))


def counted(texts, **options):
    return wordheft.count(wordheft.Corpus.from_texts(texts), stem=True, phrases=4, **options)


def opening_of(counts):
    return settled(KEYPHRASES.weighting, counts).opening


@pytest.mark.parametrize(
    ("texts", "opening"),
    [
        (SPEECHES, 0),
        (PAPERS, 1),
        ([SPEECHES["a.txt"]], 0),
        ([PAPERS["paper-a.txt"]], 1),
        (["Very good", "The app is slow", "Hello, I cannot log in"], 1),
        ([*SPEECHES.values(), *["Hear, hear!"] * 50], 0),
        ([*PAPERS.values()] * 3 + [SPEECHES["a.txt"] * 40], 1),
        ([f"Thank you, thank you, thank you, Senator Okoro, dear friends. {SPEECHES['b.txt']}"], 0),
    ],
)
@pytest.mark.parametrize("stop_words", ["auto", "none"])
def test_the_opening_is_taken_where_subjects_come_early(texts, opening, stop_words):
    assert opening_of(counted(texts, stop_words=stop_words)) == opening


@pytest.mark.parametrize(("texts", "fixed"), [(SPEECHES, AT_0), (PAPERS, AT_1)])
def test_every_door_in_python_takes_it(texts, fixed):
    recipe, counts = wordheft.load_recipe("keyphrases"), counted(texts)
    expected = wordheft.keywords(counts, fixed, one_entry=True)
    assert recipe.keywords(counts.corpus).equals(expected)
    for scheme in ("keyphrases", recipe.scheme, wordheft.preset("keyphrases", tf_weight=2.9)):
        assert wordheft.keywords(counts, scheme, one_entry=True).equals(expected)
        assert (wordheft.weights(counts, scheme) != wordheft.weights(counts, fixed)).nnz == 0
        assert wordheft.search(counts, scheme, "ferry").equals(wordheft.search(counts, fixed, "ferry"))


def test_a_greeting_leads_only_if_the_opening_is_set():
    def leaders(scheme):
        return list(wordheft.keywords(counted(SPEECHES), scheme, top=1, one_entry=True).term)

    assert leaders("keyphrases") == list(SUBJECTS.values())
    assert leaders(AT_1)[:2] == ["Bishop Okoro", "Captain Marsh"]


def test_a_stored_number_stays():
    for recipe in (
        read_recipe(b"version = 2\n[weighting]\nopening = 1"),
        read_recipe(write_recipe(Recipe(weighting=settled(KEYPHRASES.weighting, counted(PAPERS)))).encode()),
    ):
        assert settled(recipe.weighting, counted(SPEECHES)).opening == 1


def test_only_a_measured_opening_goes_by_the_presets_name():
    assert preset_name(settled(KEYPHRASES.weighting, counted(SPEECHES))) == "keyphrases"
    assert preset_name(AT_0) is preset_name(AT_1) is None


@pytest.mark.parametrize(("texts", "argument"), [(SPEECHES, "opening=0.0"), (PAPERS, "opening=1.0")])
def test_exported_code_gives_the_value(texts, argument):
    recipe = Recipe(weighting=settled(KEYPHRASES.weighting, counted(texts)))
    assert argument in wordheft_code(recipe, ["."], ReadOptions(), 10)
    assert argument in sklearn_code(recipe, ["."], ReadOptions())


def test_a_filter_decides_unless_all_documents_are_the_reference():
    table = pd.DataFrame({"text": [*SPEECHES.values(), *PAPERS.values()], "kind": [*"sssppp"]})
    papers = wordheft.select(wordheft.count(wordheft.read(table)), "kind = p")
    assert (opening_of(papers), opening_of(compared_with(papers, BEFORE_FILTER))) == (1, 0)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("earlier", "opening"), [(SPEECHES, 0), (PAPERS, 1)])
def test_a_saved_reference_fixes_it(earlier, opening, tmp_path):
    scheme = wordheft.preset("keyphrases", norm="pivoted")
    wordheft.save_reference(counted(earlier), path := tmp_path / "r.reference", scheme)
    scores = []
    for others in ({}, SPEECHES, PAPERS):
        counts = counted({"new.txt": SPEECHES["a.txt"]} | others, reference=path)
        assert opening_of(counts) == opening
        scores.append(wordheft.keywords(counts, scheme, document="new.txt").score.tolist())
    assert scores[0] == scores[1] == scores[2]


def test_a_reference_that_does_not_say_keeps_the_opening(tmp_path):
    (path := tmp_path / "r.csv").write_text("term,df,N\nferry,3,10\nthe,10,10\n")
    counts = wordheft.count(wordheft.Corpus.from_texts(SPEECHES), language="en", reference=path)
    assert opening_of(counts) == 1


@pytest.mark.parametrize(("fitted", "fixed"), [(SPEECHES, AT_0), (PAPERS, AT_1)])
def test_a_fitted_vectorizer_fixes_it(fitted, fixed):
    vectorizer = wordheft.Vectorizer(recipe="keyphrases").fit(list(fitted.values()))
    assert vectorizer.weighting_ == fixed
    rows = [vectorizer.transform([SPEECHES["a.txt"], *[*others.values()] * 3])[0] for others in ({}, PAPERS)]
    assert rows[0].nnz and (rows[0] != rows[1]).nnz == 0

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import sklearn
from counts.counted import any_text
from hypothesis import given
from hypothesis import strategies as st
from scoring.makers import WORDS, council
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

import wordheft
from wordheft import Vectorizer

MINUTES = council().corpus.texts.to_pylist()
texts = st.lists(any_text | st.lists(st.sampled_from(WORDS[:8])).map(" ".join), max_size=5)


@given(texts, texts, st.sampled_from([{}, {"min_df": 2}, {"max_df": 0.6}]), st.sampled_from(["l1", "l2"]))
def test_unseen_texts_score_as_in_scikit_learn(seen, unseen, limits, norm):
    seen = [*seen, "harbour", "Harbour wall", "", "quay", "pier", "mast", "", ""]
    ours = Vectorizer(preset="sklearn", tokens="sklearn", stop_words="none", norm=norm, **limits)
    theirs = TfidfVectorizer(norm=norm, **limits)
    assert abs(ours.fit_transform(seen) - theirs.fit_transform(seen)).max() < 1e-9
    assert ours.get_feature_names_out().tolist() == theirs.get_feature_names_out().tolist()
    assert abs(ours.transform([*unseen, "wall"]) - theirs.transform([*unseen, "wall"])).max() < 1e-9


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"preset": "bm25", "min_df": 2, "max_df": 0.8},
        {"recipe": "keyphrases"},
        {"norm": "pivoted", "idf": "max", "df_threshold": 2, "lemmas": True},
        {"preset": "bm25", "reference": "everyday", "min_df": 2},
        {"formula": "count^a * idf", "letters": {"a": 0.5}},
    ],
)
def test_a_row_is_the_same_fitted_transformed_alone_or_unpickled(settings):
    vectorizer = Vectorizer(**settings)
    fitted = vectorizer.fit_transform(MINUTES)
    assert fitted.nnz
    assert abs(fitted - vectorizer.transform(MINUTES)).max() < 1e-9
    assert abs(fitted[3] - pickle.loads(pickle.dumps(vectorizer)).transform(MINUTES[3:4])).max() < 1e-9
    assert abs(fitted - clone(vectorizer).fit_transform(MINUTES)).max() == 0


def test_it_gives_the_weights_of_its_recipe_with_the_parameters_on_top():
    recipe = wordheft.load_recipe("keyphrases")
    made = Vectorizer(recipe="keyphrases", idf_weight=2).fit_transform(council().corpus)
    assert (
        made != wordheft.weights(recipe.count(council().corpus), recipe.scheme.changed(idf_weight=2))
    ).nnz == 0


@pytest.mark.parametrize("blanks", [["", " \n", None, np.nan], ["the of", "12"], ["qzxv"], []])
def test_blank_and_unknown_texts_give_rows_of_zeros(blanks):
    vectorizer = Vectorizer("sklearn").fit(MINUTES)
    assert vectorizer.transform(blanks).shape == (len(blanks), council().n_terms)
    assert vectorizer.transform(blanks).nnz == 0
    mixed = vectorizer.transform(pd.Series([*blanks, "ferry"], index=[7] * (len(blanks) + 1)))
    assert mixed.getnnz(axis=1).tolist() == [0] * len(blanks) + [1]


def test_its_sliders_can_be_searched_in_a_pipeline():
    texts = [f"{topic} {WORDS[n]}" for n in range(6) for topic in ("ferry", "orchard")]
    pipeline = make_pipeline(Vectorizer("sklearn"), LogisticRegression())
    grid = {"vectorizer__idf_weight": np.array([0.0, 2.0]), "vectorizer__phrases": [1, 2]}
    search = GridSearchCV(pipeline, grid, cv=2, scoring="neg_log_loss").fit(texts, [0, 1] * 6)
    assert search.best_params_ == {"vectorizer__idf_weight": 0, "vectorizer__phrases": 1}
    assert search.predict(["orchard gate", "a ferry"]).tolist() == [1, 0]
    assert "Vectorizer(preset=&#x27;sklearn&#x27;)" in pipeline._repr_html_()


def test_a_slip_names_the_way_out():
    with pytest.raises(NotFittedError, match="call fit"):
        Vectorizer().transform(["ferry"])
    with pytest.raises(wordheft.WordheftError, match="“idf_weight”"):
        Vectorizer(idf_wieght=2)
    for slip in ("one text", pd.DataFrame({"a": ["ferry"], "b": ["tide"]})):
        with pytest.raises(wordheft.WordheftError, match="list or a column"):
            Vectorizer().fit(slip)


def test_it_works_without_scikit_learn():
    code = "import sys; sys.modules['sklearn'] = None; from wordheft import *; "
    code += "print(Vectorizer().fit(['ferry tide', 'tide']).transform(['ferry']).nnz)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "1"


@pytest.mark.parametrize("none", [{"norm": None}, {"stop_words": None}, {"norm": None, "stop_words": None}])
def test_none_means_what_it_means_in_scikit_learn(none):
    ours = clone(Vectorizer("sklearn", tokens="sklearn", stop_words="none").set_params(**none))
    assert abs(ours.fit_transform(MINUTES) - TfidfVectorizer(**none).fit_transform(MINUTES)).max() < 1e-9


def test_it_stays_sparse_when_scikit_learn_is_set_to_pandas():
    expected = Vectorizer().fit_transform(MINUTES)
    with sklearn.config_context(transform_output="pandas"):
        vectorizer = Vectorizer()
        assert abs(vectorizer.fit_transform(MINUTES) - expected).max() == 0
        assert abs(vectorizer.transform(MINUTES) - expected).max() < 1e-9

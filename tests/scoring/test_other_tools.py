import json
import sys
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scoring.makers import counted, zipf

import wordheft

RECORDED = json.loads(Path(__file__).with_name("other_tools.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", RECORDED["presets"])
def test_a_preset_gives_what_the_real_tool_gave(name):
    counts, recorded = counted(RECORDED["documents"]), RECORDED["presets"][name]["weights"]
    expected = [[recorded[document].get(term, 0) for term in counts.terms] for document in counts.documents]
    np.testing.assert_allclose(
        wordheft.weights(counts, wordheft.preset(name)).toarray(), expected, rtol=1e-6, atol=1e-11
    )


@pytest.mark.parametrize("code", ["".join(code) for code in product("nldabL", "nftp", "nc")])
@pytest.mark.filterwarnings("ignore:divide by zero")
@pytest.mark.skipif(sys.version_info >= (3, 14), reason="gensim does not build on this Python")
def test_a_smart_code_equals_gensim(code):
    from gensim.matutils import corpus2dense
    from gensim.models import TfidfModel

    counts = zipf(1, (300, 40, 120, 60, 200, 90))
    bags = [list(zip(row.indices.tolist(), row.data.tolist(), strict=True)) for row in counts.matrix]
    expected = corpus2dense(TfidfModel(bags, smartirs=code)[bags], counts.n_terms, len(bags), float).T
    ours = wordheft.weights(counts, wordheft.preset(f"smart:{code}")).toarray()
    np.testing.assert_allclose(ours, expected, rtol=1e-6)


prose = st.lists(
    st.sampled_from(
        ["ferry", "Ferry", "we'll", "eye-opening", "2014", "x", "a_b", "İz", "ΟΔΟΣ", "学习", "ﬁn"]
    )
    | st.text(max_size=6),
    min_size=1,
).map(" ".join)


@given(st.lists(prose.filter(str.strip), min_size=1, max_size=6))
def test_the_sklearn_preset_equals_scikit_learn(texts):
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer()
    assume(any(map(vectorizer.build_analyzer(), texts)))
    expected = vectorizer.fit_transform(texts).toarray()
    counts = counted(texts, tokens="sklearn")
    assert counts.terms == list(vectorizer.get_feature_names_out())
    np.testing.assert_allclose(
        wordheft.weights(counts, wordheft.preset("sklearn")).toarray(), expected, rtol=0, atol=1e-9
    )


@pytest.mark.parametrize(("k1", "b"), [(1.2, 0.75), (1.5, 0.3), (0.5, 1)])
def test_search_scores_equal_bm25s(k1, b):
    import bm25s

    counts = zipf(2, (300, 2, 40, 120, 1, 200))
    peer = bm25s.BM25(k1=k1, b=b, method="lucene", dtype="float64")
    peer.index([counts.corpus.text(at).split() for at in range(len(counts.documents))], show_progress=False)
    query = [counts.terms[at] for at in (0, 30, 30, 77)]
    found = wordheft.search(counts, wordheft.preset("bm25", k1=k1, b=b), " ".join(query), top=None)
    expected = dict(zip(counts.documents, peer.get_scores(query), strict=True))
    assert dict(zip(found.document, found.score, strict=True)) == pytest.approx(
        {name: score for name, score in expected.items() if score}, rel=1e-6
    )
    assert found.score.is_monotonic_decreasing


@pytest.mark.parametrize("name", ["gensim", "quanteda", "tidytext", "voyant"])
def test_these_tools_rank_a_document_as_classic_does(name):
    ours, classic = (wordheft.keywords(zipf(1), wordheft.preset(each), None) for each in (name, "classic"))
    assert list(ours.term) == list(classic.term)

import pytest

import wordheft
from wordheft.figures.set_list import set_plot
from wordheft.groups.whole_set import top_words
from wordheft.ranking.listing import ListOptions


def counted(texts, **options):
    return wordheft.count(wordheft.Corpus.from_texts(texts), language="en", **options)


def test_against_a_reference_the_whole_set_has_the_published_scores_and_bars_of_shares():
    texts = ["quay " * 200 + "ferry", "ferry quay " * 10, *["ferry tide " * 10] * 30]
    counts = counted(texts, reference="everyday")
    ranking = top_words(counts, ListOptions(), 5)
    published = wordheft.contrast(counts, long_documents=1)
    assert ranking.scores == pytest.approx(published["score"].tolist())
    assert ranking.scores != pytest.approx(wordheft.contrast(counts)["score"].tolist())
    assert "6.2% (2 of 32)" in set_plot(ranking, "word").html()


def test_a_saved_list_that_is_all_one_tie_shows_some_of_its_words():
    ranking = top_words(counted(["ferry quay tide", "orchard apple pear"]), ListOptions(), 2)
    html = set_plot(ranking, "word").html()
    assert "6 words each occur once, in 1 document" in html and html.count("50% (1 of 2)") == 2

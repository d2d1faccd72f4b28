from dataclasses import replace

import pytest

import wordheft
from wordheft.ranking.decisions import Mark

BM25 = wordheft.preset("bm25")
COLLECTION = {
    "corpus.csv": "id,title,text\n"
    f"long,Boats,ferry ferry {'road ' * 40}\nshort,Quays,ferry quay\nother,<b>Tides</b>,tide quay quay\n",
    "queries.tsv": "1\tferry\n2\t<i>tide</i>\n",
    "qrels.txt": "1 0 long 1\n2 0 other 1\n2 0 gone 0\n",
}


def test_marks_on_hits_give_measures_that_follow_the_weighting(app):
    app.upload({"a.txt": "ferry ferry " + "road " * 40, "b.txt": "ferry quay", "c.txt": "tide"})
    app.go("search").set("text_input", "Search for", "ferry").click("Use BM25")
    assert "Mark the good hits" in app.text
    app.press("hits", "good", "a.txt")
    assert "current 63.1% 50.0% 50.0% 100.0%" in app.text
    assert "Nothing was changed: it takes 10 judged queries" in app.click("Find the best setting").text
    assert app.session.weighting == BM25
    app.click("Try that anyway")
    assert "current ▲36.9 100.0%" in app.text
    assert "1 query won, 0 lost" in app.text
    assert "▲1 from rank 2, mostly through “ ferry ”" in app.text
    assert app.undo().session.weighting == BM25
    assert "Mark the good hits" in app.click("Clear the marks").text


def test_marks_on_another_corpus_stay_out_of_the_measures(app):
    app.go("search").set("text_input", "Search for", "loan").press("hits", "good", "meeting-13.txt")
    assert "Means over 2 queries with 2 relevant" in app.upload(COLLECTION).text


def test_a_dropped_collection_opens_its_measures_and_a_click_on_the_landscape_goes_there(app):
    app.upload(COLLECTION)
    assert app.session.counts.documents == ("long", "short", "other")
    assert "queries.tsv: read as 2 queries" in app.text
    assert "current 81.5%" in app.text
    assert "No document matches 1 judged id: “gone”" in app.text
    app.press("wins", "query", "<i>tide</i>")
    assert "<i>tide" not in app.markup
    assert "1. other" in app.text

    app.set("segmented_control", "View of the queries", "landscape").press("landscape", "go", "1.8 0.0")
    assert app.session.weighting == BM25.changed(k1=1.8, b=0)
    assert "current ▲18.5 100.0%" in app.text
    app.set("selectbox", "The slider that runs across", "tf_weight")
    assert "under bm25 with b 0: k1 down, tf weight across" in app.text
    saved = app.download("SVG")
    assert "k1 down, tf weight across" in saved and "Click" not in saved
    assert app.click("Search titles too").session.project.reading.text_columns == ("title", "text")


def test_the_files_can_be_chosen_by_hand(app):
    app.upload({"corpus.csv": COLLECTION["corpus.csv"], "a.txt": "ferry", "b.txt": "1,short,1"})
    app.go("search").unfold("Files of queries and judgements").set("selectbox", "Judgements", "b.txt")
    assert "add the file with the queries" in app.text
    assert "current 100.0%" in app.set("selectbox", "Queries", "a.txt").text
    assert app.session.counts.documents == ("long", "short", "other")


def test_the_code_tab_offers_the_nearest_weighting_that_an_engine_has(app):
    app.go("share", "Code").set("segmented_control", "Code for", "opensearch")
    assert "does not see max_count" in app.text
    assert "Math.sqrt(length)" in app.download("Save the settings")
    app.click("Use that weighting here too")
    assert app.session.weighting.formula == "count / sqrt(length) * ln(N / df)"
    assert "cannot express" not in app.text


def bar(app):
    return app.run().test.session_state["bar"]


def test_search_is_in_the_bar_while_it_is_open_or_has_a_query(app):
    seven = ["keywords", "compare", "curves", "groups", "corpus", "learn", "share"]
    assert bar(app) == seven
    assert "search" in bar(app.go("corpus").click("Search these documents"))
    assert bar(app.go("keywords")) == seven
    assert "search" in bar(app.go("search").set("text_input", "Search for", "loan").go("keywords"))
    app.go("search").press("hits", "good", "meeting-13.txt").set("text_input", "Search for", "")
    assert "search" in bar(app.go("keywords"))
    assert bar(app.undo()) == seven
    assert "search" in bar(app.upload(COLLECTION).go("keywords"))


@pytest.mark.parametrize("phrases", [1, 2])
def test_the_example_query_has_no_word_that_was_rejected_or_hidden(app, phrases):
    def example():
        return app.go("search").widget("text_input", "Search for").placeholder.split()

    said = "ferry quay ferry quay ferry quay. Gull, gull. Tide, wall. Mast."
    app.upload({"a.txt": said, "b.txt": "orchard", "c.txt": "frost"}).session.change_words(phrases=phrases)
    assert {"ferry", "quay"} <= set(example())
    app.session.change("reject", lambda project: replace(project, marks=(Mark("a.txt", "ferry", False),)))
    assert (words := example()) and "ferry" not in words
    app.session.change("hide", lambda project: project.hiding("quay"))
    assert (words := example())[0] == "gull" and not {"ferry", "quay"} & set(words)

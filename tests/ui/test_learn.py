import re

import pytest

from wordheft.ui.pages.learn.learn_page import TITLES

TEXTS = {
    "a.txt": "The gull took the bread, and the gull left the quay.",
    "b.txt": "The orchard is on the hill, and it is old.",
}


def title(app):
    return re.search("<h1[^>]*>(.*?)</h1>", app.markup)[1]


def test_the_steps_use_the_loaded_documents_and_leave_the_project_alone(app):
    project = app.upload(TEXTS).go("learn").session.project
    assert "Here “the” leads, with a count of 4." in app.text
    assert "“the” is in both, but “gull” is in 1." in app.click("Next").text
    assert "“gull” gets ln(2 / 1) = 0.6931." in app.click("Next").text
    assert "idf weight 1, “gull” leads." in app.click("Next").text
    app.session.choose("learn", **{"lean-idf_weight": 0})
    assert "idf weight 0, “the” leads." in app.run().text
    handout = app.click("Next").download("Save as a handout")
    assert "Where it fails" in handout and "gull" in handout and "b.txt" not in handout
    assert 'class="score">1.386<' in handout
    assert app.session.project is project


def test_the_three_sentences_can_be_checked_and_bear_on_no_other_step(app):
    def others():
        return [app.set("selectbox", "Step", name).text for name in TITLES if name != "by-hand"]

    app.go("learn")
    before = others()
    assert "ferry 2 1 1.099 2.2 " in app.set("selectbox", "Step", "by-hand").text
    assert "ferry 2 2 0.4055 0.811 " in app.set("text_area", "Document “library”", "A ferry").text
    assert "“ferry” holds no words" in app.set("text_area", "Document “ferry”", "…").text
    assert others() == before
    assert "ferry 2 1 " in app.set("selectbox", "Step", "by-hand").click("Restore the three documents").text


def test_further_reading_finds_the_nearest_document_and_searches(app):
    app.upload(TEXTS | {"c.txt": "The gull is on the quay."}).go("learn").set("selectbox", "Step", "vectors")
    assert "The nearest to “a.txt” is “c.txt”" in app.text
    assert "1. b.txt" in app.click("Next").set("text_input", "Search the documents", "the orchard").text


@pytest.mark.parametrize(
    ("edits", "steps"),
    [
        ({}, "counting counting idf idf product product product vectors bm25 common limits"),
        (
            {"text-ferry": "gull"},
            "by-hand by-hand by-hand idf by-hand by-hand product vectors bm25 by-hand limits",
        ),
    ],
)
def test_a_link_to_a_former_step_opens_on_the_one_that_holds_its_matter(app, edits, steps):
    former = [None, "count", "rarity", "logarithm", "multiply", "weights", "boost", "vector", "search"]
    for old, new in zip([*former, "strengths", "failures"], steps.split(), strict=True):
        app.session.go("learn", tab=old, **edits)
        assert title(app.run()) == TITLES[new]


@pytest.mark.parametrize(
    "texts",
    [
        ["ferry"],
        ["ferry tide", "ferry tide "],
        ["... 12", "the ferry"],
        ["12 " * 200, "the ferry"],
        ["a ferry", "I"],
    ],
)
def test_every_step_has_something_to_say_of_a_degenerate_corpus(app, texts):
    app.upload({f"{place}.txt": text for place, text in enumerate(texts)}).go("learn")
    for name in TITLES:
        assert 'class="wh-text lead"' in app.set("selectbox", "Step", name).markup
        assert not re.search(r"\b(nan|inf)\b", app.markup)


def test_the_lesson_follows_keyphrases_stems_and_copies_that_are_left_out(app):
    app.upload(TEXTS | {"c.txt": TEXTS["a.txt"] + " "})
    app.session.change_words(phrases=3, stem=True, leave_out=("copies",))
    assert "“the” is in both, but “gull” is in 1." in app.go("learn").click("Next").text
    assert "forms of a word count as one" in app.set("selectbox", "Step", "limits").download(
        "Save as a handout"
    )


def test_the_lesson_on_a_sample_leads_to_your_own_files(app):
    app.go("learn").set("selectbox", "Step", "limits").click("Try it on your own files")
    assert app.widget("text_area", "Paste a text")


def test_the_handout_counts_as_its_lesson_does_whatever_was_decided(app):
    app.decide("reject", "pound").go("learn").set("selectbox", "Step", "limits")
    handout = app.download("Save as a handout")
    assert 'data-key="pound"' in handout and "stop words were removed" not in handout


def test_on_short_rows_the_lesson_quotes_the_one_that_it_chose(app):
    app.press("experiments", "reviews", "").go("learn")
    assert "We took the dog over" in app.text and not app.has("selectbox", "Document")
    assert "“dog” scores 4 ×" in app.set("selectbox", "Step", "product").text

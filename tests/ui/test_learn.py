"""Each exercise is read from the page and done, in order, and what it promises is checked."""

import re

from wordheft.ui.pages.learn.lessons import STEPS


def exercise(app, pattern):
    found = re.search(pattern, app.text.partition("Try it.")[2])
    assert found, app.text
    return found.groups()


def write(app, document, words):
    label = f"Document “{document}”"
    return app.set("text_area", label, f"{app.widget('text_area', label).value} {words}")


def test_the_exercises_hold_when_they_are_done_in_order(app):
    app.go("learn")
    assert exercise(app, "to beat “(.+?)”") == ("the",)
    assert "it puts “ferry” on top" in write(app, "ferry", "ferry ferry").text

    word, document = exercise(app.click("Next"), "Write “(.+?)” into the document “(.+?)”")
    assert f"{word} ✓ 1 3 " in app.text
    assert f"{word} ✓ ✓ 2 1.5 " in write(app, document, word).text

    assert "only 50% of its weight. With the logarithm it keeps 77%" in app.click("Next").text
    assert f"Now “{app.click('Next').words[0]}” is on top" in app.text
    assert "the" not in app.words

    (common,) = exercise(app.click("Next"), "watch “(.+?)” come back")
    assert common not in app.words
    app.session.choose("learn", **{"lean-idf_weight": 0})
    assert common in app.run().words

    app.click("Next").session.choose("learn", **{"boost-power": 6})
    assert len(set(re.findall(r"scores (\d+)%", app.run().text))) == 1

    word, times, document = exercise(app.click("Next"), r"Write “(.+?)” (\d) times into the document “(.+?)”")
    assert "is “library”" in app.text
    assert "is “orchard”" in write(app, document, f"{word} " * int(times)).text

    (query,) = exercise(app.click("Next"), "Search for “(.+?)”")
    app.set("text_input", "Search the three documents", query)
    filler, subject = (float(re.search(rf"{word} (\d+)%", app.text)[1]) for word in query.split())
    assert filler < subject / 3

    edited = app.click("Next").widget("text_area", "Document “library”").value
    assert "library “the” “library”" in app.text
    app.set("toggle", "In Spanish", True)
    assert "en el archivo. “el” “archivo”" in app.text and "manzanas. “el” “huerto”" in app.text
    assert app.set("toggle", "In Spanish", False).widget("text_area", "Document “library”").value == edited

    app.click("Next").click("Try it on your own files")
    app.upload({"a.txt": "ferry tide", "b.txt": "orchard tide"}, "Add files or a zip")
    assert app.click("See the keywords").words == ["ferry"]


def test_a_step_that_the_edits_have_spoilt_says_why_and_offers_the_documents_back(app):
    app.go("learn").set("text_area", "Document “ferry”", "gull gull")
    spoilt = [
        name for name in STEPS if "Try it." not in app.set("selectbox", "Step", list(STEPS).index(name)).text
    ]
    assert spoilt == ["weights", "search", "strengths"]
    assert "No word is in all three" in app.set("selectbox", "Step", 8).text
    assert "Nobody told it" not in app.text
    assert "Nobody told it that “the”" in app.click("Restore them").text
    assert "“ferry” holds no words" in app.set("text_area", "Document “ferry”", "…").text

import io
import json
import zipfile
from dataclasses import replace
from functools import partial

import pandas as pd
import pytest

import wordheft
from wordheft.corpus.labels.conditions import conditions
from wordheft.counts.lookup.editing import merged
from wordheft.figures.keyword_list import keyword_plot
from wordheft.groups.comparison import Comparison
from wordheft.groups.trends import Timeline
from wordheft.ranking.keyword_lists import KeywordLists
from wordheft.ui.pages.curves.imaginary_editor import whole_numbers

OWN_STOP_WORDS = "Your own stop words, phrases or wildcards, with commas between them"
TABLE = (
    "ward,score,text\nNorth,3,The ferry was late and the ferries were full\n"
    "South,5,The orchard was bare this year\nNorth,1,The harbour wall needs mending soon\n"
)


def test_a_hint_and_a_mistake_go_when_their_setting_does(app):
    assert "gone flat" in app.experiment("Ignore rarity").text
    frames = app.test.session_state["exchange"].frames
    assert "gone flat" not in str(frames(app.session.project.with_weighting(wordheft.preset(idf_weight=2.5))))
    app.unfold("More options").set("text_input", "Your own formula", "cuont")
    assert "did you mean “count”" not in app.set("selectbox", "Preset", "rarity-boost").text


def test_df_is_defined_with_its_threshold_on_the_page_and_in_the_report(app):
    assert app.show_maths().experiment("Forgive mentions").text.count("hold the word at least 2 times") == 2
    assert "hold the word." not in app.text
    curve = app.markup[app.markup.index('<div class="wh-plot"') :].partition("</svg>")[0]
    assert "<polyline" in curve
    app.session.change("", lambda project: project.with_report(sliders=()))
    assert curve in app.go("share").download("Report (HTML)")


def test_a_small_n_is_asked_about_and_a_saved_chart_gives_its_value(app):
    app.unfold("More options").set("text_input", "Your own formula", "tf * log(n/df) * a")
    assert "Did you mean N" in app.text
    assert app.click("Use N").session.weighting.formula == "tf * log(N/df) * a"
    ranking = app.session.document_view.ranking(app.session.weighting.changed(letters={"a": 1.5}))
    assert "a = 1.5" in " ".join(keyword_plot(KeywordLists(ranking)).chart().footnote)


def test_a_tiny_change_is_no_signed_zero(app):
    app.session.weigh(wordheft.preset(tf_weight=0.001))
    assert "≈0%" in app.run().text and "−0%" not in app.text and "+0%" not in app.text


def test_along_a_slider_a_swap_has_its_value_and_a_column_sets_the_slider(app):
    app.go("compare", "Along a slider").set("selectbox", "Where does this word", "loan")
    # 7 × ln(18 / 4)^x = 4 × ln(18)^x
    assert "“pound” passes “loan” at 0.857" in app.set("selectbox", "swap with this one?", "pound").text
    assert app.press("along", "slide", "2.25").session.weighting.idf_weight == 2.25


def test_the_grid_of_the_imaginary_corpus_comes_back_with_n(app):
    app.go("curves").unfold("Change the imaginary corpus").set("number_input", "Documents (N)", 1)
    assert app.set("number_input", "Documents (N)", 50).widget("text_input", "dfs").value == "1, 2, 3"
    assert len(pd.read_csv(io.BytesIO(app.download("Download CSV")))) == 20


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("1,500", (1500,)),
        ("10, 1,500; 2.000", (10, 1500, 2000)),
        ("10,20,30", (10, 20, 30)),
        ("100,200,300", (100, 200, 300)),
        ("5,000 7", (7, 5000)),
    ],
)
def test_numbers_are_read_as_the_page_writes_them(typed, numbers):
    assert whole_numbers(typed, 4000) == numbers


def test_an_uploaded_folder_keeps_its_subfolders_as_labels(app):
    app.upload({"talks/red/a.txt": "ferry tide", "talks/blue/b.txt": "orchard tide"})
    assert app.session.counts.documents == ("blue/b.txt", "red/a.txt")
    assert list(app.session.counts.corpus.metadata["folder"]) == ["blue", "red"]


def test_the_file_beside_the_preview_is_the_documents_own(app):
    app.upload({"a.txt": "ferry", "a.txt.md": "Fähre".encode("utf-16")}).go("corpus")
    app.set("selectbox", "Document", "a.txt.md")
    assert app.widget("selectbox", "File").value == "a.txt.md"
    assert app.set("selectbox", "File", "a.txt").widget("selectbox", "Document").value == "a.txt"


def test_a_text_that_joins_the_blank_group_is_announced(app):
    app.upload({"rows.csv": TABLE}).session.change_reading(group_by="ward")
    assert "“(no ward)” joins whatever lacks that label" in app.run().upload({"a.txt": "gull"}).text


def test_the_same_file_twice_is_pointed_out(app):
    app.upload({"a.txt": "ferry tide", "b.txt": "orchard tide"}).upload({"copy.txt": "ferry tide"})
    assert "copy.txt is the same as a.txt" in app.text
    assert app.click("Remove the copy").session.counts.documents == ("a.txt", "b.txt")


def test_the_last_readable_file_can_be_removed_beside_a_skipped_one(app):
    app.upload({"a.txt": "ferry tide", "photo.png": b"\x89PNG"}).go("corpus").press(
        "files", "remove", "a.txt"
    )
    assert app.session.project.files.kind == "council"


def test_every_label_that_is_offered_for_grouping_works(app):
    app.upload({"rows.csv": TABLE}).session.change_reading(split=3)
    for label in (
        app.go("corpus", "What a document is").widget("selectbox", "Join texts that share a").options[1:]
    ):
        assert (
            app.set("selectbox", "Join texts that share a", label).session.project.reading.group_by == label
        )


def test_downloads_have_the_screens_words_and_no_column_twice(app):
    app.upload({"rows.csv": TABLE}).session.change_words(stem=True, language="en")
    with zipfile.ZipFile(
        io.BytesIO(app.go("corpus", "The matrix").download("Download for SciPy"))
    ) as archive:
        assert "ferri" not in json.loads(archive.read("terms.json"))
    app.go("word", "Across documents").set("selectbox", "Order by", "score")
    header = app.download("Download CSV").decode("utf-8-sig").splitlines()[0].split(",")
    assert len(header) == len(set(header))


def test_hidden_names_are_not_blamed_on_the_weighting(app):
    app.upload({"a.txt": "It was Emma and then Emma, with Harriet.", "b.txt": "The ferry was late."})
    app.session.look_at(0)
    app.session.change("hide names", lambda project: project.with_listing(hide_names=True))
    assert "Every keyword of this document is a name" in app.run().text
    assert "under this weighting" not in app.text


def test_a_list_of_one_word_is_spoken_of_in_the_singular(app):
    app.upload({"a.txt": "The ferry and the ferry.", "b.txt": "The orchard was bare."})
    app.session.look_at(0)
    app.session.weigh(app.session.weighting.changed(idf_weight=2))
    assert "The top word is the baseline's." in app.go("compare").text


@pytest.mark.parametrize("tab", ["The arithmetic", "Across documents"])
def test_a_word_without_a_score_is_sent_only_to_tabs_that_find_it(app, tab):
    app.upload({"a.txt": "the ferry and the tide", "b.txt": "the orchard of the town"}).go("word", tab)
    named = {}
    for word in ("the", "of", "whale", "whal*", "tide ferry", "?!"):
        text = app.set("text_input", "Word or phrase", word).text
        named[word] = [name for name in ("In context", "Every hit", "Where it occurs") if f"“{name}”" in text]
    assert {word: tabs for word, tabs in named.items() if tabs} == {
        "the": ["In context", "Every hit", "Where it occurs"],
        "of": ["Every hit"],
    }


def in_the_north(app, **reading):
    app.upload({"rows.csv": TABLE}).session.change_reading(**reading)
    app.session.change("filter", lambda project: replace(project, where=conditions("ward = North")))
    return app.run()


@pytest.mark.parametrize("reading", [{}, {"group_by": "score"}], ids=["rows", "joined"])
@pytest.mark.parametrize("word", ["orchard", "orch*"])
def test_a_stop_word_that_the_filter_hides_is_not_taken_for_a_misspelling(app, reading, word):
    in_the_north(app, **reading).go("corpus", "Leave out").set("text_input", OWN_STOP_WORDS, word)
    assert "no word out of the documents that the filter leaves" in app.text
    assert "spelling" not in app.text


def test_a_stop_word_is_called_misspelt_only_if_no_text_has_it(app):
    app.upload({"a.txt": "The ferry left in 1990. [applause]", "b.txt": "The orchard was bare."})
    app.session.change_words(leave_out=("brackets",))
    app.go("corpus", "Leave out")
    for word in ("the", "1990", "applause"):
        assert "was not being counted" in app.set("text_input", OWN_STOP_WORDS, word).text
        assert "spelling" not in app.text
    assert "“fery”. Check the spelling." in app.set("text_input", OWN_STOP_WORDS, "was, fery").text


def test_no_other_spelling_is_offered_for_a_word_that_the_filter_hides(app):
    app.upload({"rows.csv": TABLE + "North,2,Both orchards were sold\n"})
    app.session.change("filter", lambda project: replace(project, where=conditions("ward = North")))
    app.go("word").set("text_input", "Word or phrase", "orchard")
    assert "“orchard” occurs only in documents that the filter hides." in app.text
    assert "See orchards" not in app.text
    assert "See orchards" in app.set("text_input", "Word or phrase", "orchads").text


def test_joined_texts_do_not_blame_a_word_for_what_the_filter_hides(app):
    in_the_north(app, group_by="score").go("word").set("text_input", "Word or phrase", "orchard")
    assert "“orchard” never occurs in the documents that the filter leaves" in app.text


@pytest.mark.parametrize("tab", ["Side by side", "All groups", "Over time"])
def test_groups_are_said_to_go_by_document_number_only_where_they_do(app, tab):
    app.upload({f"{n}.txt": f"ferry tide {'gull ' * n}" for n in range(6)}).go("groups", tab)
    assert "compared by document number" in app.text
    gone = {"comparison": Comparison("ward", "North"), "timeline": Timeline("ward")}
    app.session.change("compare", lambda project: project.with_groups(**gone))
    assert "There is no label “ward”" in app.run().text
    assert "compared by document number" not in app.text


def test_neither_a_merge_nor_a_further_filter_blames_the_spelling_of_a_hidden_word(app):
    counts = in_the_north(app, group_by="score").session.counts
    for refused in (
        partial(merged, counts, "ferry", "orchard"),
        partial(wordheft.select, counts, "holds orchard"),
    ):
        with pytest.raises(wordheft.WordheftError, match="orchard") as error:
            refused()
        assert "spelling" not in str(error.value)

import io
import json

import pandas as pd
import pytest

from wordheft.ranking.pull_grid import pulled_sliders
from wordheft.ui.pages.keywords.experiments import EXPERIMENTS

FILLER = "and so it was that they had to be there for some of it, as they would have. " * 5
BOOK = f"The {'ferry, ' * 6}{FILLER}\n\n{FILLER}\n\n{FILLER} The ferry."


def labels(app, *kinds):
    return {widget.label for kind in kinds for widget in app.test.get(kind)}


def sliders(app):
    banks = (json.loads(each.proto.json or "{}") for each in app.test.get("bidi_component"))
    return [slider["label"] for bank in banks for slider in bank.get("sliders", ())]


def test_it_opens_on_a_plain_list_and_says_how_it_was_chosen(open_app):
    app = open_app()
    assert app.words[:3] == ["bees", "beekeeper", "hives"]
    assert "These keywords are frequent in this document and rare in the other 17." in app.text
    assert "fictional" in app.text
    assert "wh-formula" not in app.markup and "2.89" not in app.text
    assert "wh-formula" in app.show_maths().markup and "bees 2.89 7 1 1 2.89" in app.text


@pytest.mark.parametrize(
    ("changes", "riser"),
    [
        ({"tf_weight": 2}, "dredging"),
        ({"idf_weight": 0.3}, "dredging"),
        ({"idf_weight": 2}, "honey"),
        ({"rarity_boost": 2}, "honey"),
        ({"df_threshold": 2}, "licence"),
    ],
)
def test_each_slider_moves_the_opening_list(open_app, changes, riser):
    app = open_app()
    before = app.words.index(riser)
    app.session.weigh(app.session.weighting.changed(**changes))
    assert app.run().words.index(riser) <= before - 2


def test_a_control_shows_only_where_it_does_something(app):
    assert not labels(app, "button") & {"Reset", "Pin as baseline"}
    assert labels(app.experiment("Favour rarity"), "button") >= {"Reset", "Pin as baseline"}
    assert labels(app.click("Pin as baseline"), "button") & {"Reset", "Pin as baseline"} == {"Reset"}
    assert "Document" not in labels(app.set("selectbox", "View", "all"), "selectbox") and sliders(app)
    assert labels(app.set("selectbox", "View", "set"), "selectbox", "toggle") == {"View", "Words to list"}
    assert not sliders(app)


def test_keyphrases_start_with_no_baseline_to_name_and_nothing_to_reset(app):
    assert "Baseline" not in app.set("toggle", "Keyphrases", True).text
    assert "Reset" not in labels(app, "button")


@pytest.mark.parametrize("view", ["document", "all", "set", "bursts"])
def test_one_menu_saves_each_view_as_a_table_and_as_a_picture(app, view):
    app.session.look(document="meeting-11.txt")
    app.set("selectbox", "View", view)
    assert not labels(app, "button") & {"PNG", "SVG", "Download CSV"}
    word = pd.read_csv(io.BytesIO(app.download("Download CSV"))).term[0]
    assert word in app.text and f">{word}<" in app.download("SVG")


def test_against_everyday_language_the_df_threshold_is_not_offered(app):
    assert "df threshold" in sliders(app)
    app.set("selectbox", "Rare compared with", "everyday")
    assert "idf weight" in sliders(app) and "df threshold" not in sliders(app)
    assert "Forgive mentions" not in app.text and "rare in everyday English" in app.text
    assert "df threshold" not in app.go("compare", "Along a slider").widget("selectbox", "Slider").options
    # One that came with a project can still be lowered.
    app.session.weigh(app.session.weighting.changed(df_threshold=2))
    assert "df threshold" in sliders(app.run())


def test_pinning_moves_the_baseline_and_reset_restores_both(app):
    classic = app.words
    app.session.weigh(app.session.weighting.changed(idf_weight=2))
    assert "has pushed 8 off the list. The tied words are typically rarer" in app.run().text
    app.click("Pin as baseline")
    assert "Move a slider to see" in app.text
    assert "Baseline: classic with idf weight 2" in app.text
    app.click("Reset")
    assert app.words == classic
    assert "Baseline:" not in app.text


@pytest.mark.parametrize("label", EXPERIMENTS)
def test_each_experiment_changes_the_list_and_says_what_to_look_at(app, label):
    classic = app.words
    app.experiment(label)
    assert app.words != classic
    assert EXPERIMENTS[label].look_at in app.text


def test_a_change_that_moves_nothing_says_why(app):
    app.set("selectbox", "Repetition (tf)", "raw")
    assert "only rescale" in app.text
    app.experiment("Favour rarity").unfold("More options").set(
        "selectbox", "Scaling of a document (norm)", "l2"
    )
    assert "That moved nothing: a norm divides" in app.text


def test_matching_sklearn_offers_its_way_of_cutting(app):
    app.set("selectbox", "Weigh as another tool does", "sklearn").click("Cut words as it does")
    assert (app.session.words.tokens, app.session.words.stop_words) == ("sklearn", "none")
    assert app.words[0] == "the"


def test_a_mistaken_formula_is_pointed_at_and_the_ranking_stays(app):
    app.unfold("More options").set("text_input", "Your own formula", "count * idf^a")
    good = app.words
    assert [slider.label for slider in app.session.weighting.sliders()] == ["a", "df threshold"]
    app.set("text_input", "Your own formula", "cuont * idf")
    assert "<mark>cuont</mark>" in app.markup
    assert "did you mean “count”?" in app.text
    assert app.words == good
    app.set("text_input", "Your own formula", "count / (df - 1)")
    assert "division by zero for “defibrillator”" in app.text


def test_a_single_text_compared_with_itself_opens_on_clustering_and_can_be_split(app):
    app.upload({"book.txt": BOOK})
    app.session.change("choose", lambda project: project.with_reference("these"))
    app.run()
    assert "With one document, every word's idf is 0" in app.text
    assert app.words == ["ferry"]
    app.click("Split it into paragraphs")
    assert "Move a slider to see" in app.text
    assert len(app.session.counts.documents) == 3


def test_nor_does_the_report_or_a_pull_move_the_threshold_against_everyday_language(app):
    def offered():
        in_report = app.go("share").unfold("Choose what it holds").widget("multiselect", "Sliders").options
        pulled = [slider.label for slider in pulled_sliders(app.session.document_view, app.session.weighting)]
        return ["df threshold" in each for each in (in_report, pulled)]

    assert offered() == [True, True]
    app.set("selectbox", "Rare compared with", "everyday")
    assert offered() == [False, False]


def test_the_experiments_lead_to_the_sample_of_reviews_and_its_cards(app):
    app.experiment("Why “the” loses").press("experiments", "reviews", "")
    assert "Ferry reviews" in app.text and "How do the groups differ?" in app.text
    assert "the" not in app.words

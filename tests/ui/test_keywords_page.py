import pytest

from wordheft.ui.pages.keywords.experiments import EXPERIMENTS

FILLER = "and so it was that they had to be there for some of it, as they would have. " * 5
BOOK = f"The {'ferry, ' * 6}{FILLER}\n\n{FILLER}\n\n{FILLER} The ferry."


def test_it_opens_on_the_sample_with_results(app):
    assert app.words[:3] == ["defibrillator", "pound", "loan"]
    assert "This is the baseline" in app.text
    assert "fictional" in app.text


def test_pinning_moves_the_baseline_and_reset_restores_both(app):
    classic = app.words
    app.click("Favour rarity")
    assert "has pushed 8 off the list: typically rarer" in app.text
    app.click("Pin as baseline")
    assert "This is the baseline" in app.text
    assert "Baseline: classic with idf weight 2" in app.text
    app.click("Reset")
    assert app.words == classic
    assert "Baseline:" not in app.text


@pytest.mark.parametrize("label", EXPERIMENTS)
def test_each_experiment_changes_the_list_and_says_what_to_look_at(app, label):
    classic = app.words
    app.click(label)
    assert app.words != classic
    assert EXPERIMENTS[label].look_at in app.text


def test_a_change_that_moves_nothing_says_why(app):
    app.set("selectbox", "tf: repetition", "raw")
    assert "only rescale" in app.text
    app.click("Favour rarity").unfold("More weighting").set("selectbox", "Norm", "l2")
    assert "That moved nothing: a norm divides" in app.text


def test_matching_sklearn_offers_its_way_of_cutting(app):
    app.set("selectbox", "Preset", "sklearn").click("Cut words as it does")
    assert (app.session.words.tokens, app.session.words.stop_words) == ("sklearn", "none")
    assert app.words[0] == "the"


def test_a_mistaken_formula_is_pointed_at_and_the_ranking_stays(app):
    app.unfold("Your own formula").set("text_input", "score =", "count * idf^a")
    good = app.words
    assert [slider.label for slider in app.session.weighting.sliders()] == ["a", "df threshold"]
    app.set("text_input", "score =", "cuont * idf")
    assert "<mark>cuont</mark>" in app.markup
    assert "did you mean “count”?" in app.text
    assert app.words == good
    app.set("text_input", "score =", "count / (df - 1)")
    assert "division by zero for “defibrillator”" in app.text


def test_a_single_text_compared_with_itself_opens_on_clustering_and_can_be_split(app):
    app.upload({"book.txt": BOOK})
    app.session.change("choose", lambda project: project.with_reference("these"))
    app.run()
    assert "With one document, every word's idf is 0" in app.text
    assert app.words == ["ferry"]
    app.click("Split it into paragraphs")
    assert "This is the baseline" in app.text
    assert len(app.session.counts.documents) == 3

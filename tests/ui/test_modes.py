from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest
from speeches import PAPERS, SPEECHES

from wordheft import preset
from wordheft.ranking.recipe import KEYPHRASES, write_recipe
from wordheft.scoring.variants import SLIDERS
from wordheft.ui.pages.keywords.experiments import EXPERIMENTS


def moved(app, slider, to):
    app.session.weigh(app.session.weighting.moved(SLIDERS[slider], to))
    return app.run()


def openings(app):
    return app.session.weighting.opening, app.session.project.baseline.opening


MANY_PAPERS = {f"{number}-{name}": text for number in range(3) for name, text in PAPERS.items()}


def test_the_opening_follows_the_corpus_until_its_slider_is_moved(app):
    app.upload({"a.txt": SPEECHES["a.txt"]}).set("toggle", "Keyphrases", True).show_maths()
    assert openings(app) == (0, 0) and "weighs opening" not in app.text
    moved(app, "idf_weight", 1.5).upload(MANY_PAPERS)
    assert openings(app) == (1, 1) and "weighs opening" in app.text
    assert openings(app.undo()) == (0, 0)
    moved(app, "opening", 0.5).upload(MANY_PAPERS)
    assert openings(app) == (0.5, 1)


def test_a_saved_recipe_has_the_opening_that_was_taken(app):
    app.upload(SPEECHES).set("toggle", "Keyphrases", True).go("share", "Recipe")
    assert any("opening = 0.0" in code.value for code in app.test.code)


def switched(app, on):
    return app.set("toggle", "Keyphrases", on)


def is_on(app):
    return app.go("keywords").widget("toggle", "Keyphrases").value


def settings(app):
    return app.session.project.recipe, app.session.project.baseline


def test_the_switch_gives_the_recipe(app):
    switched(app.upload(PAPERS), True)
    assert settings(app) == (KEYPHRASES, KEYPHRASES.weighting)
    assert app.words[0] == "night ferry" and "ferry" not in app.words


def test_each_mode_keeps_its_settings_through_switching_undo_and_a_link(app, open_app):
    words = settings(
        app.set("selectbox", "Preset", "bm25").click("Pin as baseline").experiment("Favour rarity")
    )
    moved(switched(app, True), "keyphrase_shape", 0).click("Pin as baseline")
    keyphrases = settings(moved(app, "idf_weight", 2.5).set("selectbox", "Word forms", "lemmas"))
    assert is_on(app)
    assert settings(switched(app, False)) == words
    assert settings(app.undo()) == keyphrases

    link = parse_qs(urlsplit(app.go("share", "Link").test.code[0].value).query)["view"][0]
    guest = open_app(view=link)
    assert is_on(guest) and settings(guest) == keyphrases
    assert settings(switched(guest, False)) == words
    assert settings(switched(guest, True)) == keyphrases


def test_reset_stays_in_its_mode_and_measures_the_opening_again(app):
    words = settings(app.experiment("Favour rarity"))
    usual = settings(switched(app, True))
    moved(app, "opening", 0).click("Pin as baseline").click("Reset")
    assert is_on(app) and settings(app) == usual
    assert not app.has("button", "Reset")
    assert settings(switched(app, False)) == words


@pytest.mark.parametrize("label", EXPERIMENTS)
def test_a_try_button_changes_the_keyphrases_weighting_or_is_not_there(app, label):
    usual, experiment = switched(app, True).session.weighting, EXPERIMENTS[label]
    if experiment.suits_keyphrases:
        assert app.experiment(label).session.weighting == usual.changed(**experiment.changes) != usual
        assert is_on(app) and experiment.look_at in app.text
    else:
        assert label not in app.text


def test_the_switch_ends_the_experiment_with_stop_words(app):
    assert switched(app.experiment("Why “the” loses"), True).session.words.stop_words == "auto"


def test_presets_variants_and_smart_codes_keep_phrases_whole(app):
    switched(app, True).unfold("More options")
    assert "sklearn" not in app.widget("selectbox", "Preset").options
    for kind, label, choice in (
        ("selectbox", "Preset", "textbook"),
        ("selectbox", "Repetition (tf)", "sqrt"),
        ("text_input", "SMART code", "ltc"),
        ("selectbox", "Preset", "keyphrases"),
    ):
        weighting = app.set(kind, label, choice).session.weighting
        assert (
            weighting.keyphrase_shape == KEYPHRASES.weighting.keyphrase_shape and weighting.measures_opening
        )
        assert app.widget(kind, label).value == choice and is_on(app)


def test_counting_no_phrases_is_the_mode_for_words(app):
    words = settings(app.experiment("Favour rarity"))
    keyphrases = settings(moved(switched(app, True), "idf_weight", 2.5))
    assert settings(app.set("selectbox", "Phrases", 1)) == words and not is_on(app)
    assert settings(switched(app, True)) == keyphrases


def test_a_recipe_opens_in_its_mode_and_leaves_the_other_alone(app):
    words = settings(app.experiment("Favour rarity"))
    shapeless = replace(KEYPHRASES, weighting=preset("keyphrases", keyphrase_shape=0))
    assert is_on(app.upload({"r.toml": write_recipe(shapeless)}))
    assert app.session.project.baseline.measures_opening
    assert settings(switched(app, False)) == words
    assert is_on(
        app.upload({"old.toml": "version = 2\n[words]\nphrases = 4\n[weighting]\nkeyphrase_shape = 1"})
    )
    assert not is_on(app.upload({"plain.toml": "version = 2\n[words]\nphrases = 2"}))

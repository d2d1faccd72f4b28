from speeches import PAPERS, SPEECHES

from wordheft.scoring.variants import SLIDERS


def moved(app, slider, to):
    app.session.weigh(app.session.weighting.moved(SLIDERS[slider], to))
    return app.run()


def openings(app):
    return app.session.weighting.opening, app.session.project.baseline.opening


MANY_PAPERS = {f"{number}-{name}": text for number in range(3) for name, text in PAPERS.items()}


def test_the_opening_follows_the_corpus_until_its_slider_is_moved(app):
    app.upload({"a.txt": SPEECHES["a.txt"]}).set("toggle", "Keyphrases", True)
    assert openings(app) == (0, 0) and "weighs opening" not in app.text
    moved(app, "idf_weight", 1.5).upload(MANY_PAPERS)
    assert openings(app) == (1, 1) and "weighs opening" in app.text
    assert openings(app.undo()) == (0, 0)
    moved(app, "opening", 0.5).upload(MANY_PAPERS)
    assert openings(app) == (0.5, 1)


def test_a_saved_recipe_has_the_opening_that_was_taken(app):
    app.upload(SPEECHES).set("toggle", "Keyphrases", True).go("share", "Recipe")
    assert any("opening = 0.0" in code.value for code in app.test.code)

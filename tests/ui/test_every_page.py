import re

import lxml.html
import pytest

from wordheft.scoring.presets import preset
from wordheft.ui.controls.home_views import offered_views
from wordheft.ui.navigation import PAGES

NO_NUMBER = re.compile(r"(?<![a-z])(nan|inf)(?![a-z])", re.I)
# A size that a browser would ignore, or the huge coordinate that NaN becomes as a whole number.
OUT_OF_SHAPE = re.compile(
    r"(?<![\w-])(width|height|r)[=:] ?(-[\d.]*[1-9]|None)|^(d|points)=.*(?<![.\d])\d{10}"
)
DRAWN_FROM_ANY_CORPUS = {"curves", "tf against count", "Agreement", "learn"}
DRAWN_FROM_THE_SAMPLE = DRAWN_FROM_ANY_CORPUS | {
    *("groups", "Rate against rate", "Across measures", "Over time"),
    *("Across documents", "Where it occurs", "set", "bursts"),
}
PARTS = {"corpus": ("add", "units", "matrix"), "share": ("tags", "recipe", "code")}
CORPORA = {
    "one short document": {"only.txt": "ferry"},
    "identical documents": {"a.txt": "ferry tide", "b.txt": "ferry tide"},
    "first document filtered away": {"a.txt": "the and of it is", "b.txt": "the ferry is in the harbour"},
    "first document without words": {"a.txt": "... !!!", "b.txt": "the ferry is in the harbour"},
}


def every_view(app):
    for page in PAGES:
        app.go(page)
        yield page
        for label in [tab.label for tab in app.test.tabs][1:]:
            yield app.open_tab(label) and label
        for part in PARTS.get(page, ()):
            app.session.choose(page, tab=part)
            yield app.run() and part
    app.go("keywords")
    for view in offered_views(app.session):
        yield app.set("selectbox", "View", view) and view


def views_with_figures(app):
    """Checks the words and the drawing of every view on the way."""
    views = set()
    for view in every_view(app):
        assert not NO_NUMBER.search(app.text), view
        page = lxml.html.fragment_fromstring(app.markup, create_parent=True)
        attributes = {f"{name}={value}" for part in page.iter() for name, value in part.items()}
        assert [each for each in attributes if NO_NUMBER.search(each) or OUT_OF_SHAPE.search(each)] == [], (
            view
        )
        assert page.xpath("//svg[not(*)]") == [], view
        # Bars and heat maps are tables with styled cells.
        if page.xpath("//svg | //table//*[@style]"):
            views.add(view)
    return views


@pytest.mark.parametrize("files", CORPORA.values(), ids=CORPORA)
def test_a_degenerate_corpus_gets_sentences_sound_figures_and_no_traceback(app, files):
    app.upload(files)
    assert app.session.counts.documents == tuple(files)
    assert views_with_figures(app) >= DRAWN_FROM_ANY_CORPUS


@pytest.mark.parametrize("formula", ["0", "-count / (df - 1) * a", "exp(count^9) * burst * alone"])
def test_an_awkward_formula_works_everywhere_and_survives_changing_pages(app, formula):
    app.session.weigh(weighting := preset(formula=formula, norm="pivoted"))
    assert views_with_figures(app) >= DRAWN_FROM_THE_SAMPLE
    assert app.session.weighting == weighting


def test_curves_opens_on_the_two_reference_matrices(app):
    app.go("curves")
    assert "df 1 −35% +30% +95% df 2 −50% 0% +50% df 3 −59% −18% +24%" in app.text
    assert "df 1 +24% +30% +36% df 2 −5% 0% +5% df 3 −21% −18% −14%" in app.text
    assert app.widget("multiselect", "idf variants").value == ["inverse", "log"]


def test_the_imaginary_corpus_is_editable(app):
    app.go("curves").unfold("Change the imaginary corpus").set("text_input", "Counts", "40; 10")
    assert "df 2 −50% +100%" in app.text
    app.set("text_input", "dfs", "1, 21")
    assert "A df of 21 is impossible" in app.text
    app.set("number_input", "Reference df", 20)
    assert "since the reference word scores 0" in app.text
    app.click("Take them from the corpus")
    assert "in 18 documents; the commonest word occurs 7 times" in app.text


def test_the_word_page_leads_from_a_stop_word_to_its_arithmetic(app):
    app.go("word").set("text_input", "Word or phrase", "the")
    assert "stop list" in app.text
    app.click("Count this stop word")
    assert "is in 18 of 18 documents, so its idf is 0" in app.text
    assert 'aria-label="ln(18 / 18)"' in app.markup
    app.set("text_input", "Word or phrase", "defibrilator")
    assert "See defibrillator" in app.text


def test_the_word_page_keeps_its_word_while_the_weights_change(app):
    app.go("word")
    app.session.weigh(app.session.weighting.changed(idf_weight=0))
    assert app.run().widget("text_input", "Word or phrase").value == "defibrillator"


def test_a_figure_says_how_many_words_are_hidden_and_names_none(app):
    hidden = app.words[0]
    app.session.change("hide", lambda project: project.hiding(hidden))
    app.go("compare")
    assert "Hidden, and so not ranked: 1 word." in app.text
    assert hidden not in app.download("SVG")

"""What the released version stored while on its Tune page. Never edit those files."""

from pathlib import Path

import pytest

from wordheft.project.view import View

STORED = Path(__file__).parents[1] / "project" / "on_tune"
COLLECTION = {
    "corpus.csv": "id,text\nlong,ferry ferry road\nshort,ferry quay\nother,tide quay quay\n",
    "queries.tsv": "1\tferry\n2\ttide\n",
    "qrels.txt": "1 0 long 1\n2 0 other 1\n",
}


def link(name):
    return (STORED / f"{name}-link-v2.txt").read_text().strip()


def project(name):
    return {"work.wordheft": (STORED / f"{name}-v1.wordheft").read_bytes()}


def test_a_link_to_the_keyword_tab_opens_its_document_with_the_marks_as_decisions(open_app):
    app = open_app(view=link("keywords"))
    assert (app.session.view.page, app.session.document_name) == ("keywords", "meeting-03.txt")
    assert app.session.view.choices["keywords"] == {"tab": "document", "beside": "text"}
    assert app.words[:2] == ["beekeeper", "hives"]
    assert "Rejected: ↩ bees" in app.text


def test_a_link_to_the_search_tab_opens_search_with_its_choices(open_app):
    app = open_app(view=link("search"))
    assert app.session.view.page == "search"
    assert app.widget("text_input", "Search for").value == "loan"
    assert app.widget("selectbox", "The measure to show and to tune for").value == "map"
    assert "Means over 1 query" in app.text


def test_a_link_that_names_no_tab_waits_for_its_files_to_tell(open_app):
    app = open_app(view=link("queries")).upload(COLLECTION)
    assert app.session.view.page == "search"
    assert app.widget("text_input", "Search for").value == "tide"


@pytest.mark.parametrize("page", ["keywords", "search"])
def test_a_project_opens_on_the_page_of_its_tab(app, page):
    view = app.upload(project("queries" if page == "search" else "keywords")).session.view
    assert (view.page, view.choice("search", "query")) == (page, "tide")
    assert "tune" not in repr(view)
    assert ("Rejected: ↩ road" in app.text) == (page == "keywords")


def test_the_way_back_from_a_word_leads_to_the_new_page(app):
    app.session.view = View(
        "word", word="loan", choices={"word": {"back": "tune"}, "tune": {"tab": "search"}}
    )
    assert app.run().click("Back to Search").session.view.page == "search"

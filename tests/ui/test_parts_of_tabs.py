import pytest

from wordheft.project.link import link_text
from wordheft.project.view import View

# Each name that a stored view may hold, with a control that only it shows.
SHOWN = {
    "corpus": {
        "add": "Paste a text",
        "units": "Split long texts",
        "files": "Its encoding",
        "labels": "Rename it",
        "stop-list": "Download the list",
        "similar": "Nearest to",
        "matrix": "Download for SciPy",
    },
    "share": {
        "results": "A row for each keyword (CSV)",
        "tags": "Tagged table (XLSX)",
        "link": "The page that it opens",
        "recipe": "Save the recipe",
        "code": "With scikit-learn",
        "projects": "A project appears here",
    },
}


def names_shown(app, page):
    shown = " ".join([app.text, *(str(getattr(each, "label", "")) for each in app.test.main)])
    return {name for name, sign in SHOWN[page].items() if sign in shown}


@pytest.mark.parametrize(("page", "name"), [(page, name) for page in SHOWN for name in SHOWN[page]])
def test_a_link_to_a_former_tab_shows_what_it_did_and_computes_no_other(app, open_app, page, name):
    view = View(page, choices={page: {"tab": name}})
    guest = open_app(view=link_text(app.session.project, view, app.session.derived))
    # The list of files stays under the two folds.
    assert names_shown(guest, page) == {name, *["files"] * (name in ("add", "units"))}
    assert len(guest.test.tabs) == {"corpus": 4, "share": 3}[page]


def test_a_part_is_opened_and_closed_by_its_own_control(app):
    app.go("corpus", "Similar documents")
    assert names_shown(app.set("toggle", "Show the matrix of scores", True), "corpus") == {"matrix"}
    assert names_shown(app.set("toggle", "Show the matrix of scores", False), "corpus") == {"similar"}
    app.go("share")
    assert names_shown(app.set("segmented_control", "Chart or table", "tags"), "share") == {"tags"}
    assert names_shown(app.set("segmented_control", "Chart or table", "many"), "share") == {"results"}
    app.open_tab("Link, recipe and code").set("segmented_control", "Hand on your settings as", "code")
    assert names_shown(app, "share") == {"code"}

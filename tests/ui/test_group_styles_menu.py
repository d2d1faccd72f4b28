import io
import re

import pandas as pd

from wordheft.files.sources import Upload
from wordheft.project.link import link_text, unpack
from wordheft.project.saving import read_project, write_project

SAYS = {"Green": "solar wind", "Blue": "freedom order", "Red": "wages union"}
PARTIES = [*SAYS] * 6 + ["Red"]
ROWS = {"text": [f"tax {row} on {SAYS[party]}" for row, party in enumerate(PARTIES)], "party": PARTIES}
TABLE = {"speeches.csv": pd.DataFrame(ROWS).to_csv(index=False)}


def with_menu(app, key):
    return app.run(**{f"{key}-style": True})


def paint(app, key, place, colour):
    with_menu(app, key).test.get("color_picker")[place].set_value(colour)
    return app.run()


def order(app):
    return re.findall(r'data-action="group" data-value="(\w+)"', app.markup)


def test_a_colour_follows_its_group_and_is_undone_saved_and_linked(app, open_app):
    app.upload(TABLE).go("groups").set("selectbox", "Against", "Blue")
    paint(app, "sides", 0, "#123456")
    assert re.findall("--side:(#\\w+)", app.markup)[0] == "#123456"
    app.set("selectbox", "Group", "Blue")
    assert re.findall("--side:(#\\w+)", app.markup)[1] == "#123456"
    for tab in ("Side by side", "Rate against rate", "All groups"):
        assert "#123456" in app.open_tab(tab).markup and "#123456" in app.download("SVG")

    project, view = app.session.project, app.session.view
    assert (
        read_project(Upload("p.wordheft", write_project(project, view)), lambda *_: None)[0].groups
        == project.groups
    )
    assert (
        "#123456"
        in open_app(view=link_text(project, view, app.session.derived)).upload(TABLE).go("groups").markup
    )
    assert "#123456" not in app.undo().undo().markup


def test_the_order_reaches_the_page_and_its_table_and_can_be_reset(app):
    def press(label, place=0):
        [
            each
            for each in with_menu(app, "groups").test.button
            if each.label == label and "groups" in (each.key or "")
        ][place].click()
        return order(app.run())

    assert order(app.upload(TABLE).go("groups", "All groups")) == ["Blue", "Green", "Red"]
    assert press("Up", 2) == ["Blue", "Red", "Green"]
    assert press("First", 2) == ["Green", "Blue", "Red"]
    assert list(pd.read_csv(io.BytesIO(app.download("Download CSV"))).group.unique()) == order(app)
    assert press("A to Z") == ["Blue", "Green", "Red"]
    assert press("Largest first") == ["Red", "Blue", "Green"]
    assert press("Reset") == ["Blue", "Green", "Red"] and not app.session.project.groups.styles


def test_the_saved_chart_shows_what_was_chosen(app):
    assert "uses per 10,000 words" in app.upload(TABLE).go("groups").download("SVG")
    with_menu(app, "sides").set("segmented_control", "The saved chart shows", "share")
    assert "share of documents" in app.download("SVG")


def test_a_link_names_no_removed_file_that_had_a_colour(app):
    names = ("north.csv", "secret.csv", "south.csv")
    app.upload({name: TABLE["speeches.csv"].replace("tax", name[:-4]) for name in names})
    app.go("groups", "All groups").set("selectbox", "Compare by", "file")
    paint(paint(app, "groups", 0, "#123456"), "groups", 1, "#654321")
    app.session.change("remove", lambda project: project.with_files(project.files.without(["secret.csv"])))
    session = app.run().session
    assert "secret" in repr(session.project.groups.styles)
    (style,) = unpack(
        link_text(session.project, session.view, session.derived), "groups"
    ).project.groups.styles
    assert [colour for _, colour in style.colours] == ["#123456"]

"""The themes' columns of the tagged table, as the app offers it."""

from wordheft.counts.lookup.theme import Theme


def test_the_tags_lead_to_themes_and_themes_get_a_column(app):
    app.upload({"t.csv": "text\nthe ferry is late\nthe wall is low\n"}).go("share", "Your table, tagged")
    assert "a theme marks them all" in app.text
    app.session.change("", lambda project: project.with_themes([Theme("<b>Boats", ("ferr*",))]))
    lines = app.run().download("Tagged table (CSV)").decode("utf-8-sig").splitlines()
    assert [line.split(",")[-1] for line in lines] == ["<b>Boats", "1", "0"]
    assert "a column of 1 or 0" in app.text
    view = app.click("Count by theme").session.view
    assert (view.page, view.choices["groups"]["tab"]) == ("groups", "themes")

"""The sample of reviews shows groups, themes and time with no setting changed."""

import io
from urllib.parse import parse_qs, urlsplit

import pandas as pd
import pytest

from wordheft.bundled import SAMPLE_CORPUS
from wordheft.counts.lookup.theme import Theme
from wordheft.project.project_files import sample
from wordheft.project.saving import write_project


@pytest.fixture
def reviews(app):
    app.session.change("open", lambda project: project.with_other_corpus(sample("reviews")))
    return app.run()


def table(app):
    return pd.read_csv(io.BytesIO(app.download("Download CSV")))


def test_every_review_is_its_own_text_and_has_all_its_labels():
    rows = pd.read_csv(SAMPLE_CORPUS / "reviews" / "reviews.csv")
    assert rows["review"].is_unique and rows.notna().all(axis=None)
    assert f"{len(rows)} short reviews" in (SAMPLE_CORPUS / "README.md").read_text(encoding="utf-8")


def test_it_opens_on_the_whole_set(reviews):
    assert reviews.words[:2] == ["app", "boat"]
    assert {"crew", "ticket", "late", "café", "season ticket"} <= set(reviews.words)


def test_each_kind_of_traveller_has_words_beyond_chance(reviews):
    assert reviews.go("groups").words[:2] == ["trip", "beach"]
    assert "No word is beyond chance" not in reviews.text
    words = table(reviews.open_tab("All groups")).query("beyond_chance").groupby("group")["term"].agg(set)
    assert words["commuter"] >= {"work", "morning", "timetable"}
    assert words["lorry driver"] >= {"freight", "ramp", "trailer"}
    assert words["tourist"] >= {"trip", "beach", "children"}


def test_themes_are_suggested_and_one_in_varied_words_parts_the_travellers(reviews):
    reviews.go("groups", "Themes")
    assert all(f"{word} +" in reviews.text for word in ("app", "crew", "ticket"))
    delays = Theme("Delays", ("late", "delay*", "cancel*"))
    reviews.session.change("add", lambda project: project.with_themes((delays,)))
    shares = table(reviews.run()).set_index("group")
    assert shares.loc["commuter", "low"] > shares.loc["tourist", "high"]


def test_the_app_rises_in_the_second_year(reviews):
    reviews.go("groups", "Over time")
    assert "“app”, “booking”" in reviews.text and "Risers: Jan 2025 and later" in reviews.text
    assert "1 is beyond chance" in reviews.text


def test_a_link_and_a_saved_project_open_on_it(reviews, open_app):
    reviews.go("groups").set("selectbox", "Group", "lorry driver")
    assert reviews.words[0] == "freight"
    project, view = reviews.session.project, reviews.session.view
    saved = write_project(project, view)
    reviews.go("share")
    reviews.session.choose("share", tab="link")
    link = next(code.value for code in reviews.run().test.code if "view=" in code.value)
    for guest in (
        open_app(view=parse_qs(urlsplit(link).query)["view"][0]),
        open_app().upload({"p.wordheft": saved}),
    ):
        assert guest.session.project.files == sample("reviews")
        assert guest.go("groups").words[0] == "freight"

import socket
import tomllib
from urllib.parse import parse_qs, urlsplit

import pytest

from wordheft.bundled import ROOT
from wordheft.errors import WordheftError
from wordheft.project import start
from wordheft.project.project import Project
from wordheft.project.project_files import from_paths
from wordheft.ranking.recipe import write_recipe
from wordheft.ranking.retired_noun import MIGRATION_NOTE
from wordheft.ui import server


def link_of(app):
    app.go("share", "Link")
    return parse_qs(urlsplit(app.test.code[0].value).query)["view"][0]


@pytest.fixture
def started_on_files(tmp_path):
    for name, text in {"a.txt": "ferry tide\n\nwhale tide", "b.txt": "orchard tide\n\nfrost"}.items():
        (tmp_path / name).write_text(text)
    usual = start.start()
    start.start_with(Project(from_paths([tmp_path], None, lambda *_: None)))
    yield
    start.start_with(usual.project, usual.view)


def test_a_link_restores_the_view_on_the_corpus_of_the_server(started_on_files, open_app):
    app = open_app().set("selectbox", "Preset", "no-log").click("Pin as baseline")
    app.session.weigh(app.session.weighting.changed(idf_weight=0))
    app.session.change_reading(split="paragraphs")
    app.session.change_words(keep_case=True)
    app.session.change("hide", lambda project: project.hiding("tide"))
    app.run().set("selectbox", "Document", "a.txt #2")

    guest = open_app(view=link_of(app))
    assert (guest.session.project.recipe, guest.session.project.baseline) == (
        app.session.project.recipe,
        app.session.project.baseline,
    )
    assert guest.words == ["whale"]
    app.go("keywords").set("selectbox", "View", "all")
    assert "top words, best first" in open_app(view=link_of(app)).text


def test_a_damaged_link_falls_back_and_says_so(app, open_app):
    guest = open_app(view=link_of(app.experiment("Ignore rarity"))[:-9])
    assert "link is damaged" in guest.text
    assert guest.words[0] == "bees"


def test_a_recipe_loads_and_a_wrong_one_is_refused_by_name(app, open_app):
    saved = app.experiment("Ignore rarity").set("selectbox", "Word forms", "stem").session.project.recipe
    guest = open_app()
    assert guest.upload({"r.toml": write_recipe(saved)}).session.project.recipe == saved
    guest.upload({"r.toml": "version = 1\n[weighting]\nidf_wieght = 2"})
    assert "unknown key “idf_wieght”" in guest.text
    assert guest.session.project.recipe == saved


def test_the_server_is_private_by_default():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    assert config["server"]["address"] == "localhost"
    assert not config["browser"]["gatherUsageStats"]
    assert not config["server"]["showEmailPrompt"]
    assert config["client"]["showErrorDetails"] == "none"


def test_a_port_in_use_is_one_sentence():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(WordheftError, match="another --port"),
    ):
        server.serve("127.0.0.1", taken.getsockname()[1], open_browser=False)


def test_the_app_says_once_that_stored_settings_were_migrated(app, open_app):
    stored = ROOT / "tests" / "project" / "with_noun"
    assert MIGRATION_NOTE not in app.text
    app.upload({"r.toml": (stored / "recipe-v1.toml").read_bytes()})
    guest = open_app(view=(stored / "link-v3.txt").read_text(encoding="ascii").strip())
    for each in (app, guest):
        assert each.text.count(MIGRATION_NOTE) == 1 and each.session.weighting.keyphrase_shape == 0.5
        assert MIGRATION_NOTE not in each.click("Got it").go("keywords").text
    assert MIGRATION_NOTE not in open_app(view=link_of(guest)).text

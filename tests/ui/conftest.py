import html
import json
import re

import pytest
from streamlit.testing.v1 import AppTest

from wordheft.bundled import APP_SCRIPT
from wordheft.ui.live.panels import clicked

# The parts of tabs, and the names by which a view holds them.
PARTS = {"Add or paste": "add", "What a document is": "units", "The matrix": "matrix"}
PARTS |= {"Your table, tagged": "tags", "Link": "link", "Recipe": "recipe", "Code": "code"}


class App:
    """The app without a browser."""

    def __init__(self, **query):
        self.test = AppTest.from_file(str(APP_SCRIPT), default_timeout=60)
        self.test.query_params.update(query)
        self.run()

    @property
    def session(self):
        return self.test.session_state["tab"].session

    def run(self, **state):
        for key, value in state.items():
            self.test.session_state[key] = value
        self.test.run()
        assert not self.test.exception, self.test.exception[0].stack_trace
        return self

    def go(self, page, tab=None):
        self.session.go(page)
        self.run()
        return self.open_tab(tab) if tab else self

    def open_tab(self, label):
        if label in PARTS:
            self.session.choose(self.session.view.page, tab=PARTS[label])
        else:
            self.test.session_state[f"{self.session.view.page}-tab-apply"](label)
        return self.run()

    def unfold(self, label):
        self.session.choose("folds", **{label: True})
        return self.run()

    def press(self, panel, action, value):
        """Clicks a button in a panel."""
        assert f'data-action="{action}" data-value="{html.escape(value)}"' in self.markup
        actions = self.test.session_state["exchange"].actions[panel]
        clicked(self.session, actions, {"action": action, "value": value})
        return self.run()

    def decide(self, action, value="", panel="list", **more):
        """Sends what the list's buttons, menu and keys do, for the open document."""
        click = {"action": action, "value": value, "document": str(self.session.document), **more}
        clicked(self.session, self.test.session_state["exchange"].actions[panel], click)
        return self.run()

    def undo(self):
        self.session.undo()
        return self.run()

    def experiment(self, label):
        return self.press("experiments", "experiment", label)

    def show_maths(self):
        return self.set("toggle", "Show the maths", True)

    def open_save_menu(self):
        return self.run(**{"view-menu": True})

    def download(self, label):
        if self.session.view.page == "keywords" and not self.has("button", label):
            self.open_save_menu()
            # An AppTest does not send a menu's state back, as a browser does.
            self.test.session_state["view-menu"] = True
        self.click(label)
        return self.test.session_state["exchange"].deliveries.popitem()[1][1]

    def has(self, kind, label):
        return any(widget.label == label for widget in self.test.get(kind))

    def widget(self, kind, label):
        """One that is not in sight is looked for in the sidebar's fold, as a user would."""
        if not self.has(kind, label):
            self.unfold("More options")
        return next(widget for widget in self.test.get(kind) if widget.label == label)

    def set(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        return self.run()

    def click(self, label):
        self.widget("button", label).click()
        return self.run()

    def upload(self, files, label="Add your own files", answer="Add to this project"):
        uploader = self.widget("file_uploader", label)
        files = [
            (name, data.encode() if isinstance(data, str) else data, "text/plain")
            for name, data in files.items()
        ]
        uploader.set_value(files if uploader.accept_multiple_files else files[0])
        self.run()
        return self.click(answer) if answer and self.session.jobs.arrival else self

    @property
    def markup(self):
        panels = [
            json.loads(element.proto.json or "{}").get("html", "")
            for element in self.test.get("bidi_component")
        ]
        return " ".join(
            [
                *panels,
                *(
                    element.proto.body
                    for element in self.test.get("html")
                    if "<style" not in element.proto.body
                ),
            ]
        )

    @property
    def text(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.markup)).split())

    @property
    def words(self):
        return [html.unescape(word) for word in re.findall(r'<tr data-key="([^"]*)"', self.markup)]


@pytest.fixture(autouse=True)
def steady_server(monkeypatch):
    # Each AppTest would read the metadata of every installed package, to find components that we do not use.
    monkeypatch.setattr("streamlit.components.v2.manifest_scanner.scan_component_manifests", list)
    # An AppTest has no connection, so a slow test would pass for a visitor who has left.
    monkeypatch.setattr("wordheft.project.store.GRACE_SECONDS", 3600)


@pytest.fixture
def open_app():
    return App


@pytest.fixture
def app():
    """On a meeting whose list fills all its places. `open_app` gives the very first screen."""
    app = App()
    app.session.look(document="meeting-13.txt")
    return app.run()

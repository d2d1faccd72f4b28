from types import SimpleNamespace

import pytest

from wordheft.files.sources import Upload
from wordheft.progress import silent
from wordheft.project.adding_files import add_files
from wordheft.project.session import Session
from wordheft.project.store import Store


class Server:
    def __init__(self):
        self.now, self.connected, self.keys = 0, set(), {}
        self.store = Store(lambda: self.now)

    def visit(self, name, megabytes=0.5):
        session = Session()
        # As much again is held as text.
        add_files(session, [Upload(f"{name}.txt", b"ferry tide " * int(megabytes * 1e6 / 22))], silent)
        self.keys[name] = self.store.keep(session, SimpleNamespace(is_open=lambda: name in self.connected))
        self.connected.add(name)
        return session

    def leave(self, name):
        self.store.sweep()
        self.connected.remove(name)
        return self.wait(60)

    def wait(self, seconds):
        self.now += seconds
        self.store.sweep()
        return [name for name, key in self.keys.items() if self.store.get(key)]


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("WORDHEFT_KEEP_MB", "1.5")
    monkeypatch.setenv("WORDHEFT_KEEP_HOURS", "2")
    return Server()


def test_abandoned_uploads_stay_within_the_budget_and_the_oldest_go_first(server):
    sessions = {name: server.visit(name) for name in "abcd"}
    assert server.leave("c") == server.leave("a") == list("abcd")
    assert server.leave("d") == list("abd")
    assert sessions["c"].history.bytes_held() == 0
    assert sessions["a"].counts.documents == ("a.txt",)


def test_one_that_is_too_large_to_keep_pushes_out_no_other(server):
    server.visit("small")
    server.visit("large", 2)
    server.leave("small")
    assert server.leave("large") == ["small"]


def test_work_is_kept_for_hours_after_its_visitor_has_left_and_while_they_stay(server):
    server.visit("gone")
    server.visit("here")
    server.leave("gone")
    assert server.wait(7000) == ["gone", "here"]
    assert server.wait(200) == ["here"]
    assert len(server.keys["here"]) >= 40

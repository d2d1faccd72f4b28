"""What takes long on a large corpus can be cancelled, and is refused if it cannot fit."""

import pytest

from wordheft import memory
from wordheft.project.jobs import Jobs
from wordheft.ranking import ranking
from wordheft.ui import long_work
from wordheft.ui.live.messenger import Received


class Click(BaseException):
    """As Streamlit stops a run."""


def test_a_cancelled_job_does_not_start_again_and_the_next_one_is_done():
    jobs, done = Jobs(), []

    def long(_):
        done.append("started")
        raise Click

    jobs.add(long)
    jobs.add(lambda _: done.append("next"))
    with pytest.raises(Click):
        jobs.run()
    for _ in "twice":
        jobs.cancel(long)
    jobs.run()
    assert done == ["started", "next"] and jobs.notice.text == "That was cancelled."


def test_a_job_that_has_ended_is_not_said_to_be_cancelled():
    jobs = Jobs()
    jobs.add(job := lambda _: None)
    jobs.run()
    jobs.cancel(job)
    assert jobs.notice is None


def test_a_large_corpus_gives_the_same_table(app, monkeypatch):
    app.go("share", "results")
    expected = app.download("A row for each keyword (CSV)")
    monkeypatch.setattr(ranking, "MANY_CELLS", 0)
    monkeypatch.setattr("wordheft.export.result_files.ROWS_AT_ONCE", 7)
    assert app.run().download("A row for each keyword (CSV)") == expected


def test_a_large_corpus_is_tagged_only_when_asked_and_anew_after_a_change(app, monkeypatch):
    expected = app.go("share").open_tab("Your table, tagged").download("Tagged table (CSV)")
    label = f"Tag {len(app.session.counts.documents)} documents"
    assert not app.has("button", label)
    monkeypatch.setattr(ranking, "MANY_CELLS", 0)
    assert not app.run().has("button", "Tagged table (CSV)")
    assert app.click(label).download("Tagged table (CSV)") == expected
    assert app.run().set("number_input", "Keywords for a row", 2).has("button", label)


def test_a_switch_that_cannot_fit_says_what_would_and_keeps_the_work(app, monkeypatch):
    app.upload({"a.txt": "The new ferry is late again.", "b.txt": "The old quay is bare."})
    before = app.session.project
    monkeypatch.setattr(memory, "SMALL_JOB", 1000)
    monkeypatch.setattr(memory, "room", lambda: 1000)
    app.session.change_words(phrases=3)
    assert "count single words, or load less" in app.run().text
    assert app.session.project is before


def test_a_cancelled_page_stays_so_until_a_choice_changes(app, monkeypatch):
    app.set("selectbox", "Preset", "bm25").go("corpus")
    monkeypatch.setattr(long_work, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr("wordheft.scoring.cells.BLOCK_CELLS", 500)
    app.session.choose("corpus", tab="similar")
    app.session.change("move", lambda project: project.with_weighting(project.weighting.changed(k1=1.23)))
    app.session.jobs.run()
    with monkeypatch.context() as click:
        click.setattr("wordheft.ui.app.receive", lambda: Received(is_cancelled=True))
        app.run()
    for _ in range(2):
        assert "That was cancelled" in app.text and "Nearest to" not in app.text
        app.run()
    app.session.look_at(3)
    assert "Nearest to" in app.run().text and "That was cancelled" not in app.text

"""Cancel stops a job, and also the work of a page, whatever has started that."""

import os

import pytest
from browsing import running_app
from playwright.sync_api import expect

ENDLESS_WORK = """
import os, time
from wordheft.counts import counting
from wordheft.progress import report_progress
from wordheft.ranking import vectors

def endless(work, report):
    def held(*arguments):
        while os.path.exists("is-held"):
            report(arguments)(0.5, "Held up")
            time.sleep(0.02)
        return work(*arguments)
    return held

vectors.in_blocks = endless(vectors.in_blocks, lambda _: report_progress)
counting.count_phrases = endless(counting.count_phrases, lambda arguments: arguments[-1])
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("endless")
    (folder / "sitecustomize.py").write_text(ENDLESS_WORK)
    path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
    with running_app(folder, env=os.environ | {"PYTHONPATH": path}) as url:
        yield url, folder / "is-held"


def cancel(visitor):
    expect(visitor.page.get_by_role("status").filter(has_text="Held up")).to_be_visible()
    visitor.page.get_by_role("button", name="Cancel").click()
    expect(visitor.page.locator(".wh-progress")).to_have_count(0)
    visitor.settle()
    expect(visitor.page.get_by_text("That was cancelled.")).to_have_count(1)


def test_a_cancelled_switch_changes_nothing(visit, server):
    url, hold = server
    visitor = visit(url)
    before = visitor.words.all_inner_texts()
    hold.touch()
    visitor.page.get_by_text("Keyphrases", exact=True).click()
    cancel(visitor)
    hold.unlink()
    assert visitor.words.all_inner_texts() == before
    expect(visitor.page.get_by_label("Keyphrases", exact=True)).not_to_be_checked()


def test_a_page_is_cancelled_after_a_click_or_a_slider_and_can_go_on(visit, server):
    url, hold = server
    visitor = visit(url)
    visitor.go("corpus")
    page, result = visitor.page, visitor.page.get_by_text("Nearest to")
    hold.touch()
    page.get_by_role("tab", name="Similar documents").click()
    cancel(visitor)
    # The second move runs the page without the rest of the app.
    for value in ("1.5", "2"):
        box = page.get_by_role("textbox", name="type a value for idf weight", exact=True)
        box.fill(value)
        box.press("Enter")
        cancel(visitor)
    expect(result).to_have_count(0)
    hold.unlink()
    visitor.click("Work it out after all")
    expect(result).to_be_visible()

"""The exported report, opened from a file with the network off."""

import random

import pandas as pd
import pytest
from playwright.sync_api import expect

import wordheft
from wordheft.export.report.report_page import Report
from wordheft.groups.comparison import Comparison
from wordheft.groups.group_choices import GroupChoices
from wordheft.project.publishing import ReportChoices, Titles
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import rank_document
from wordheft.wording import readable

HOSTILE = ["</script><script>window.ran=1</script>", '"><img src=x onerror=window.ran=1>', "<!--{title}"]
NAMES = [*HOSTILE, "plain"]
OWN = wordheft.preset(tf_weight=0.77)


@pytest.fixture(scope="module")
def counts():
    draw = random.Random(1)
    words = [a + b + "ton" for a in "bcdfgh" for b in "aeiou"]
    texts = [" ".join(draw.choices(draw.sample(words, 18), range(1, 19), k=150)) for _ in NAMES]
    table = pd.DataFrame({"id": NAMES, "text": texts, "side": HOSTILE[:2] * 2})
    return wordheft.count(wordheft.read(table, text_column="text"), stop_words="none")


@pytest.fixture(scope="module")
def file(counts, tmp_path_factory):
    report = Report(
        DocumentView(counts, 3, 5, ListOptions()),
        OWN,
        groups=GroupChoices(Comparison("side", None, *HOSTILE[:2])),
        choices=ReportChoices(sliders=("tf_weight", "idf_weight", "k"), has_passages=True),
        titles=Titles(HOSTILE[0]),
    )
    path = tmp_path_factory.mktemp("report") / "report.html"
    path.write_text(report.html(), encoding="utf-8")
    return path


@pytest.fixture
def open_report(browser, file):
    pages, trouble = [], []

    def open_page(**options):
        pages.append(page := browser.new_page(offline=True, **options))
        page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))
        page.on("pageerror", trouble.append)
        page.on("console", lambda message: trouble.append(message.text))
        page.goto(file.as_uri())
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert trouble == []


def slider(page, name):
    return page.get_by_role("slider", name=name, exact=True)


def expect_list(page, counts, weighting, document):
    wanted = rank_document(counts, weighting, counts.corpus.index(document), 5).above_tie.table()
    expect(page.locator("[data-panel=list] tbody th")).to_have_text(list(wanted.term))
    expect(page.locator("[data-panel=list] td.score")).to_have_text(list(map(readable, wanted.score)))


def test_documents_presets_and_sliders_give_the_lists_of_the_core(open_report, counts):
    page = open_report()
    expect_list(page, counts, OWN, "plain")
    curve = page.locator("[data-panel=curve] polyline").last.get_attribute("points")
    for step in (0, 0.35, 1.5, 3):
        slider(page, "idf weight").fill(f"{step:g}")
        expect_list(page, counts, OWN.changed(idf_weight=step), "plain")
    assert page.locator("[data-panel=curve] polyline").last.get_attribute("points") != curve
    expect(page.locator("[data-panel=shifts] svg")).to_be_visible()

    page.get_by_label("Document", exact=True).select_option(index=0)
    expect_list(page, counts, OWN.changed(idf_weight=3), HOSTILE[0])
    page.get_by_label("Preset").select_option("bm25")
    slider(page, "idf weight").press("End")
    expect_list(page, counts, wordheft.preset("bm25", idf_weight=3), HOSTILE[0])

    slider(page, "tf weight").fill("2")
    expect(slider(page, "idf weight")).to_have_value("1")
    expect_list(page, counts, wordheft.preset("bm25", tf_weight=2), HOSTILE[0])
    page.get_by_role("button", name="Back to the author").click()
    expect(slider(page, "tf weight")).to_have_attribute("aria-valuetext", "0.77")
    expect_list(page, counts, OWN, HOSTILE[0])


def test_a_tie_that_was_opened_stays_open(open_report):
    page = open_report()
    page.get_by_label("Document", exact=True).select_option(index=0)
    slider(page, "tf weight").fill("0")
    fold = page.locator("[data-panel=list] details")
    fold.locator("summary").click()
    page.get_by_role("button", name="Back to the author").click()
    slider(page, "tf weight").fill("0")
    expect(fold.locator("p")).to_be_visible()


def test_a_measure_brings_its_own_slider(open_report, counts):
    page = open_report()
    expect(slider(page, "k")).to_be_hidden()
    page.get_by_label("Measure", exact=True).select_option("simple-maths")
    slider(page, "k").press("End")
    wanted = wordheft.contrast(
        counts, "side", 6, target=HOSTILE[0], against=HOSTILE[1], measure="simple-maths", k=10_000
    )
    scores = page.locator("[data-panel=sides] table").first.locator("tbody tr > :nth-child(3)")
    expect(scores).to_have_text(
        [readable(score, 3) for score in wanted.score[:5] if score != wanted.score[5]]
    )


def test_hostile_names_stay_text(open_report):
    page = open_report()
    assert page.title() == f"Keywords of {HOSTILE[0]}"
    for place, name in enumerate(NAMES):
        page.get_by_label("Document", exact=True).select_option(index=place)
        expect(page.locator("[data-panel=title] h2").last).to_have_text(f"Keywords of {name}")
    assert page.locator("img").count() == 0 and page.locator("script:not([type])").count() == 1
    assert page.evaluate("window.ran") is None


def test_it_reads_without_javascript_and_on_paper(open_report, counts):
    page = open_report(java_script_enabled=False)
    expect_list(page, counts, OWN, "plain")
    expect(page.locator(".wh-multiples b")).to_have_text(NAMES)
    assert page.get_by_role("slider").count() == 0
    page = open_report()
    page.emulate_media(media="print")
    assert page.get_by_role("slider").count() == 0


def test_on_a_phone_a_slider_and_its_list_are_in_sight_together(open_report):
    page = open_report(viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True)
    last = page.locator("[data-panel=list] tbody tr").last
    last.scroll_into_view_if_needed()
    expect(slider(page, "idf weight")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360

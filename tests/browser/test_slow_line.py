"""What is done before the server has answered must take effect, in order, and undo nothing."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

import wordheft
from wordheft.bundled import SAMPLE_CORPUS
from wordheft.ranking.ranking import rank_document


@pytest.fixture
def visitor(visit):
    visitor = visit()
    visitor.line.hold_answers()
    return visitor


def touch_a_slider_before_the_answer(visitor):
    visitor.line.wait_for_answer('"hasGreeted"')
    visitor.slider("idf weight").focus()
    visitor.line.wait_for_answer('"slider": "idf_weight"')
    visitor.line.deliver_and_hang_up()
    visitor.page.wait_for_function("window.wordheft.drawnAhead")


def test_a_preset_stays(visitor):
    # By keyboard, since a click would leave the pointer on a slider.
    preset = visitor.page.get_by_role("combobox", name="Preset")
    preset.click()
    preset.fill("bm25")
    preset.press("ArrowDown")
    preset.press("Enter")
    touch_a_slider_before_the_answer(visitor)

    counts = wordheft.count(wordheft.read(SAMPLE_CORPUS / "council"))
    expected = rank_document(counts, wordheft.preset("bm25"), counts.corpus.index("meeting-03.txt"), 15)
    assert visitor.words.all_inner_texts() == expected.above_tie.words


def test_an_upload_is_taken_once(visitor):
    visitor.drop({"a.txt": "ferry ferry tide", "b.txt": "orchard tide"})
    visitor.line.wait_for_answer("a.txt and 1 more")
    touch_a_slider_before_the_answer(visitor)

    assert visitor.page.get_by_test_id("stException").count() == 0
    assert visitor.words.all_inner_texts() == ["ferry"]
    assert "2 documents" in visitor.sidebar.inner_text()


def test_a_file_that_is_dropped_while_others_are_read_is_added(visitor):
    visitor.drop({"a.txt": "ferry ferry tide", "b.txt": "orchard tide"})
    visitor.line.wait_for_answer("a.txt and 1 more")
    visitor.drop({"c.txt": "frost tide"})
    visitor.line.wait_for_answer("start a new one?")
    visitor.line.deliver()
    visitor.click("Add to this project")
    expect(visitor.sidebar).to_contain_text("3 documents")


def test_a_slow_upload_outlasts_the_reading_of_the_one_before(visitor):
    visitor.drop({"a.txt": "ferry ferry tide", "b.txt": "orchard tide"})
    visitor.line.wait_for_answer("a.txt and 1 more")
    visitor.line.deliver_up_to("Working")
    expect(visitor.page.locator(".wh-progress")).to_be_attached()
    with visitor.page.expect_request("**/upload_file/**"):
        on_its_way = []
        visitor.page.route("**/upload_file/**", lambda route: on_its_way.append(route), times=1)
        visitor.drop({"c.txt": "frost tide"})
    visitor.line.deliver()
    expect(visitor.sidebar).to_contain_text("2 documents")
    visitor.settle()
    on_its_way[0].continue_()
    visitor.click("Add to this project")
    expect(visitor.sidebar).to_contain_text("3 documents")


def council(**settings):
    counts = wordheft.count(wordheft.read(SAMPLE_CORPUS / "council"))
    return wordheft.keywords(counts, wordheft.preset(**settings), 15, "meeting-03.txt")


def type_and_click(visitor, value, button):
    visitor.page.get_by_label("type a value for idf weight").fill(value)
    visitor.page.get_by_role("button", name=re.compile(rf"\b{button}")).click()
    visitor.line.wait_for_answer('"answered"')
    visitor.line.deliver()


def test_a_button_acts_on_the_value_that_was_just_typed_or_moved_to(visit):
    visitor = visit()
    visitor.click("Save")
    visitor.line.hold_answers()
    with visitor.page.expect_download() as download:
        type_and_click(visitor, "2", "Download CSV")
    saved = pd.read_csv(download.value.path())
    assert list(saved["score"]) == pytest.approx(list(council(idf_weight=2)["score"]))

    visitor.settle()
    visitor.line.hold_answers()
    type_and_click(visitor, "2.5", "Pin as baseline")
    expect(visitor.page.get_by_text("Baseline: classic with idf weight 2.5")).to_be_visible()

    visitor.settle()
    visitor.line.hold_answers()
    type_and_click(visitor, "0.5", "Reset")
    expect(visitor.words).to_have_text(list(council()["term"])[:12])
    expect(visitor.slider("idf weight")).to_have_value("1")

    visitor.settle()
    visitor.click("Save")
    visitor.line.hold_answers()
    visitor.slider("idf weight").press("End")
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name="Download CSV").click()
        visitor.line.wait_for_answer('"answered"')
        visitor.line.deliver()
    assert list(pd.read_csv(download.value.path())["term"]) == list(council(idf_weight=3)["term"])


def test_no_quick_decision_is_lost(visit):
    visitor = visit()
    visitor.line.hold_answers()
    for button in visitor.page.locator(".wh-keep").all()[:8]:
        button.click()
    visitor.line.deliver()
    expect(visitor.page.locator(".wh-keep[aria-pressed=true]")).to_have_count(8)


def test_a_page_stays_open_whatever_was_sent_from_the_one_before(visit):
    visitor = visit()
    back = visitor.page.get_by_role("button", name="Back to Keywords")
    for act_impatiently in (back.click, lambda: visitor.slider("idf weight").press("ArrowRight")):
        visitor.page.get_by_role("button", name="hives", exact=True).click()
        back.wait_for()
        visitor.settle()
        visitor.line.hold_answers()
        back.click()
        visitor.line.wait_for_answer('"hasFrames": true')
        act_impatiently()
        visitor.page.wait_for_timeout(500)
        visitor.line.deliver()
        visitor.settle()
        expect(visitor.words.first).to_have_text("bees")
        expect(back).to_have_count(0)


def test_a_click_that_arrives_with_a_sliders_request_is_not_answered_from_the_view_before(visit):
    visitor = visit()
    page, rows = visitor.page, (f"row{n:02},common word{n} group{n % 7}" for n in range(30))
    visitor.upload({"rows.csv": "\n".join(["id,text", *rows])})
    visitor.choose("View", "All documents")
    preset = page.get_by_role("combobox", name="Preset")
    preset.click()
    preset.fill("bm25")
    preset.press("ArrowDown")
    visitor.line.send_at_once(
        lambda: preset.press("Enter"),
        visitor.slider("idf weight").focus,
        page.get_by_role("button", name="Next", exact=True).click,
    )
    expect(page.get_by_text("Documents 26 to 30 of 30")).to_be_visible()
    for _ in range(2):
        visitor.settle()
        expect(page.locator(".wh-overview tbody tr").first).to_contain_text("row25")
        visitor.slider("idf weight").press("ArrowRight")

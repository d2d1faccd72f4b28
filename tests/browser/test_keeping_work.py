"""No work is lost to a reload, a cut line or a restart, and none of it reaches anyone else."""

import os
from urllib.parse import urlsplit

from browsing import running_app
from playwright.sync_api import expect

TEXTS = {
    "a.txt": "budget " * 9 + "ferry " * 4 + "whale " * 2 + "marzipan",
    "b.txt": "budget ferry orchard",
    "c.txt": "budget library",
    "d.txt": "frost dawn",
}
TUNED = ["whale", "ferry", "budget"]


def work(visitor):
    """Ends on the Tune page, which shows the list, the sliders and the marks at once."""
    visitor.upload(TEXTS)
    visitor.click("Hide marzipan")
    visitor.go("tune")
    visitor.click("whale is good")
    visitor.type_value("idf weight", "2")
    expect(visitor.words).to_have_text(TUNED)
    return visitor


def assert_all_is_there(visitor):
    expect(visitor.words).to_have_text(TUNED)
    expect(visitor.slider("idf weight")).to_have_value("2")
    expect(visitor.page.get_by_role("button", name="whale is good")).to_have_attribute("aria-pressed", "true")


def assert_a_stranger_sees_nothing(stranger):
    expect(stranger.words.first).to_have_text("defibrillator")
    assert "whale" not in stranger.page.content()


def assert_a_new_tab_can_carry_on(later):
    later.click("Carry on with it")
    expect(later.words).to_have_text(TUNED)
    later.page.close()


def hide_a_word_in_a_duplicated_tab(visitor):
    # A window that a page opens inherits its storage, as a duplicated tab does.
    with visitor.page.expect_popup() as popup:
        visitor.page.evaluate("void open('/')")
    with popup.value as twin:
        expect(twin.locator(".st-key-keywords tbody th")).to_have_text(TUNED)
        twin.get_by_role("button", name="Hide whale").click()
        expect(twin.locator(".st-key-keywords tbody th")).to_have_text(TUNED[1:])


def start_afresh(visitor):
    visitor.page.get_by_role("button", name="Start afresh").click()
    visitor.click("Clear my work")
    visitor.reload()
    expect(visitor.page.get_by_test_id("stSidebar")).to_contain_text("Town council minutes")
    assert visitor.page.evaluate("localStorage.getItem('wordheft-latest')") is None


def test_work_outlives_a_reload_stays_with_its_tab_and_reopens_from_a_saved_project(visit, address):
    visitor = work(visit())
    assert visitor.page.url == f"{address}/tune"
    assert_a_stranger_sees_nothing(visit(visitor.page.url))
    assert_a_new_tab_can_carry_on(visit(context=visitor.page.context))
    hide_a_word_in_a_duplicated_tab(visitor)
    visitor.reload()
    assert_all_is_there(visitor)
    assert visitor.page.url == f"{address}/tune"

    visitor.go("share")
    saved = visitor.download("Save project")
    start_afresh(visitor)
    dropped = {"name": "work.wordheft", "mimeType": "application/octet-stream", "buffer": saved}
    visitor.page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(dropped)
    expect(visitor.words).to_have_text(TUNED)
    visitor.go("tune")
    assert_all_is_there(visitor)


def test_a_drag_is_undone_in_one_step_by_key_and_redone_by_button(visit):
    visitor = visit()
    page, slider, classic = visitor.page, visitor.slider("idf weight"), visitor.words.all_inner_texts()
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    box = slider.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 3, box["y"] + box["height"] / 2)
    page.mouse.down()
    for share in (0.5, 0.7, 1):
        page.mouse.move(box["x"] + box["width"] * share, box["y"] + box["height"] / 2)
        visitor.settle()
    page.mouse.up()
    page.keyboard.press("Control+z")
    expect(slider).to_have_value("1")
    expect(visitor.words).to_have_text(classic)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    visitor.click("Redo")
    expect(slider).to_have_value("3")

    # Later pages keep a fold open, and do not bring back a move that was undone.
    page.get_by_text("More word options").click()
    expect(page.get_by_text("Keep letter case")).to_be_visible()
    visitor.type_value("idf weight", "1.2")
    visitor.click("Undo")
    visitor.go("compare")
    visitor.go("curves")
    expect(slider).to_have_value("3")
    expect(page.get_by_text("Keep letter case")).to_be_visible()


def test_a_cut_line_resumes_and_a_restart_asks_for_the_files(visit, tmp_path):
    forgetful = os.environ | {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}
    with running_app(tmp_path, env=forgetful) as url:
        visitor = work(visit(url))
        visitor.line.cut()
        visitor.slider("tf weight").press("End")
        visitor.page.wait_for_timeout(2000)
        visitor.line.mend()
        expect(visitor.words).to_have_text(["budget", "ferry", "whale"], timeout=60_000)
        visitor.settle()
        visitor.click("Undo")
        assert_all_is_there(visitor)

    with running_app(tmp_path, port=urlsplit(url).port):
        expect(visitor.notice).to_contain_text("The server was restarted", timeout=90_000)
        expect(visitor.notice).to_contain_text("a.txt, b.txt, c.txt and d.txt")
        visitor.reload()
        visitor.upload({name: TEXTS[name] for name in ("a.txt", "b.txt")})
        expect(visitor.notice).to_contain_text("Still missing: c.txt and d.txt")
        files = [
            {"name": name, "mimeType": "text/plain", "buffer": TEXTS[name].encode()}
            for name in ("d.txt", "c.txt")
        ]
        visitor.page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(files)
        expect(visitor.notice).not_to_contain_text("Still missing")
        assert_all_is_there(visitor)

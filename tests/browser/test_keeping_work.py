"""No work is lost to a reload, a closed tab, a cut line or a restart, and none of it reaches anyone else."""

import json
import os
import re
import time
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from browsing import running_app
from playwright.sync_api import expect
from project.servers import on_disk

TEXTS = {
    "a.txt": "budget " * 9 + "ferry " * 4 + "whale " * 2 + "marzipan",
    "b.txt": "budget ferry orchard",
    "c.txt": "budget library",
    "d.txt": "frost dawn",
}
TUNED = ["whale", "ferry", "budget"]


def work(visitor):
    visitor.upload(TEXTS)
    visitor.reject_everywhere("marzipan")
    visitor.click("Keep whale")
    visitor.type_value("idf weight", "2")
    expect(visitor.words).to_have_text(TUNED)
    return visitor


def assert_all_is_there(visitor):
    expect(visitor.words).to_have_text(TUNED)
    expect(visitor.slider("idf weight")).to_have_value("2")
    expect(visitor.page.get_by_role("button", name="Keep whale")).to_have_attribute("aria-pressed", "true")


def assert_a_stranger_sees_nothing(stranger):
    expect(stranger.words.first).to_have_text("bees")
    assert "whale" not in stranger.page.content() and "a.txt" not in stranger.page.content()


def project_row(visitor, name):
    return visitor.page.locator('[class*="st-key-project-"]').filter(has_text=name)


def open_recent(visitor, name):
    project_row(visitor, name).get_by_role("button", name="Open").click()
    visitor.settle()
    return visitor


def delete_recent(visitor, name):
    project_row(visitor, name).get_by_role("button", name="Delete").click()
    visitor.click("Delete for good")


def clear_my_work(visitor):
    visitor.go("share")
    visitor.page.get_by_role("button", name="Clear my work").click()
    visitor.click("Delete everything")


def wait_until_written(visitor, folder, part):
    """Of the settings, which are written last."""
    for _ in range(600):
        if any(part.encode() in path.read_bytes() for path in folder.rglob("autosave.json")):
            return
        visitor.page.wait_for_timeout(50)
    pytest.fail(f"{part} was never written")


@pytest.fixture
def own_folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def own_app(tmp_path, own_folder):
    """Each is killed at its end."""

    def run(*flags, url=None, names_a_folder=True):
        env = os.environ | {
            "WORDHEFT_DATA_DIR": str(own_folder) * names_a_folder,
            "XDG_DATA_HOME": str(own_folder),
            "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1",
        }
        return running_app(tmp_path, *flags, env=env, port=url and urlsplit(url).port)

    return run


def test_work_outlives_a_reload_and_a_closed_tab_and_no_other_browser_sees_it(visit, address):
    visitor = work(visit())
    assert_a_stranger_sees_nothing(visit(visitor.page.url))
    visitor.reload()
    assert_all_is_there(visitor)
    visitor.go("share")
    visitor.reload()
    expect(visitor.page).to_have_url(f"{address}/share")
    visitor.tab("Link")
    link = visitor.page.locator(".st-key-link code").inner_text()
    visitor.page.goto("about:blank")

    # Neither a slider nor a link in a new tab takes its place.
    other = visit(context=visitor.page.context)
    expect(project_row(other, "a.txt and 3 more")).to_contain_text(re.compile(r"20\d\d, \d\d:\d\d · 4 files"))
    other.type_value("tf weight", "0.5")
    expect(other.notice).not_to_contain_text("Recent projects")
    other.open(link)
    expect(other.slider("tf weight")).to_have_value("1")
    assert "marzipan" not in other.words.all_inner_texts()
    other.page.close()
    later = visit(context=visitor.page.context)
    expect(project_row(later, "a.txt and 3 more (from a link)")).to_be_visible()
    open_recent(later, re.compile(r"3 more \d")).go("keywords")
    assert_all_is_there(later)


def test_two_tabs_on_one_project_never_overwrite_each_other(visit):
    first = work(visit())
    second = open_recent(visit(context=first.page.context), "a.txt")
    second.type_value("tf weight", "0.5")
    expect(first.notice).to_contain_text("changed in another tab")
    first.click("Show the latest")
    expect(first.slider("tf weight")).to_have_value("0.5")

    second.type_value("tf weight", "0.7")
    first.type_value("idf weight", "3")
    expect(first.notice).to_contain_text("kept in a copy")
    third = open_recent(visit(context=first.page.context), "(copy)")
    expect(third.slider("tf weight")).to_have_value("0.5")
    expect(third.slider("idf weight")).to_have_value("3")
    second.reload()
    expect(second.slider("tf weight")).to_have_value("0.7")
    expect(second.slider("idf weight")).to_have_value("2")


@pytest.mark.parametrize("has_left_the_app", [False, True])
def test_back_does_not_open_a_link_again(visit, address, has_left_the_app):
    link = (Path(__file__).parents[1] / "project" / "link-v2.txt").read_text(encoding="ascii").strip()
    visitor = visit(f"{address}/compare?view={link}")
    visitor.type_value("idf weight", "2.5")
    if has_left_the_app:
        visitor.page.goto(f"{address}/_stcore/health")
    visitor.go_back_to(f"{address}/compare?view={link}")
    expect(visitor.page).to_have_url(f"{address}/compare")
    visitor.settle()
    expect(visitor.slider("idf weight")).to_have_value("2.5")


def test_with_the_flag_nothing_reaches_the_disk_or_the_browser_s_storage(visit, own_app, own_folder):
    with own_app("--in-memory") as url:
        visitor = work(visit(url))
        expect(visitor.notice).to_contain_text("temporary")
        visitor.reload()
        assert_all_is_there(visitor)
        assert "wordheft-copy" not in visitor.page.evaluate("JSON.stringify(localStorage)")
        assert visitor.page.evaluate("wordheft.messenger.keeper.own.copy") is None
    assert not own_folder.exists()


def test_a_duplicated_tab_starts_with_the_same_work_and_leaves_the_first_as_it_is(visit):
    visitor = work(visit())
    # A window that a page opens inherits its storage, as a duplicated tab does.
    with visitor.page.expect_popup() as popup:
        visitor.page.evaluate("void open('/')")
    with popup.value as twin:
        expect(twin.locator(".st-key-keywords tbody th")).to_have_text(TUNED)
        twin.get_by_role("button", name="Reject whale").click()
        expect(twin.locator(".st-key-keywords tbody th")).to_have_text(TUNED[1:])
    visitor.reload()
    assert_all_is_there(visitor)


def test_deleting_asks_first_and_reaches_the_disk_and_every_tab(visit, data_folder):
    def upload(visitor, secret):
        visitor.upload({f"{secret}.txt": f"{secret} {secret} tide", "b.txt": "orchard tide"})
        wait_until_written(visitor, data_folder, secret)
        return visitor

    earlier = upload(visit(), "quince")
    context = earlier.page.context
    earlier.page.goto("about:blank")
    second, third = upload(visit(context=context), "medlar"), visit(context=context)
    project_row(third, "medlar").get_by_role("button", name="Delete").click()
    expect(third.page.get_by_text("cannot be undone")).to_be_visible()
    third.page.keyboard.press("Escape")
    assert b"medlar medlar" in on_disk(data_folder)

    delete_recent(third, "medlar")
    expect(second.notice).to_contain_text("has been deleted")
    second.settle()
    expect(second.page.get_by_role("button", name="Undo")).to_be_hidden()
    assert "medlar" not in second.page.content() and b"medlar" not in on_disk(data_folder)
    assert b"quince quince" in on_disk(data_folder)

    clear_my_work(third)
    expect(second.notice).not_to_contain_text("quince")
    earlier.page.go_back()
    earlier.wait_for_page()
    assert "quince" not in earlier.page.content() and b"quince" not in on_disk(data_folder)


def test_after_a_killed_server_everything_is_there_and_on_another_port_too(visit, own_app, own_folder):
    with own_app() as url:
        visitor = work(visit(url))
        visitor.line.cut()
        visitor.slider("tf weight").press("End")
        visitor.page.wait_for_timeout(2000)
        visitor.line.mend()
        expect(visitor.words).to_have_text(["budget", "ferry", "whale"], timeout=60_000)
        visitor.settle()
        visitor.click("Undo")
        assert_all_is_there(visitor)
        visitor.go("share")
        saved = visitor.download("Save project")

        # These texts exist only inside the project, and in the box that one was pasted into.
        other = visit(url)
        other.drop({"work.wordheft": saved})
        expect(other.words).to_have_text(TUNED)
        other.page.get_by_role("button", name="Paste a text").click()
        other.page.get_by_role("textbox", name="Paste a text").fill("samphire samphire budget")
        other.click("Add it to this project")
        other.go("keywords")
        other.choose("Document", "pasted text.txt")
        other.type_value("tf weight", "1.75")
        wait_until_written(other, own_folder, '"tf_weight":1.75')
        other.page.evaluate("wordheft.answer = null")

    with own_app(url=url):
        other.page.wait_for_function("wordheft.answer?.tab.project", timeout=90_000)
        expect(other.words.first).to_have_text("samphire")
        expect(other.slider("tf weight")).to_have_value("1.75")
        # Nothing on offer erases it.
        expect(other.notice.get_by_role("button", name="Start afresh")).to_have_count(0)
        assert_a_stranger_sees_nothing(visit(url))

    with own_app() as elsewhere:
        later = visit(elsewhere, context=visitor.page.context)
        open_recent(later, "a.txt and 3 more").go("keywords")
        assert_all_is_there(later)
        later.go("share")
        expect(later.page.locator(".st-key-page-share")).to_contain_text(f"kB in {own_folder}")
    cookie = next(each for each in later.page.context.cookies() if each["name"] == "wordheft-browser")
    assert cookie["expires"] > time.time() + 365 * 24 * 3600


def test_a_server_for_others_writes_nothing_and_restores_the_settings_as_a_link_does(
    visit, own_app, own_folder
):
    shared = partial(own_app, "--allow-host", "words.example", names_a_folder=False)
    with shared() as url:
        visitor = visit(url)
        expect(visitor.notice).to_contain_text("temporary")
        expect(visitor.page.get_by_role("button", name="Save project")).to_have_count(0)
        saved = work(visitor).download("Save project")
        visitor.type_value("tf weight", "1.05")

    with shared(url=url):
        expect(visitor.notice).to_contain_text("drop in a.txt, b.txt, c.txt and d.txt", timeout=90_000)
        visitor.go("share")
        expect(visitor.page.get_by_role("button", name="Save project")).to_have_count(0)
        expect(project_row(visitor, "waiting for its files")).to_be_visible()
        # Going on without them erases nothing.
        visitor.click("Go on without")
        visitor.tab("Recent projects")
        open_recent(visitor, "waiting for its files")
        visitor.reload()
        visitor.drop({name: TEXTS[name] for name in ("a.txt", "b.txt")})
        expect(visitor.notice).to_contain_text("Still missing: c.txt and d.txt")
        visitor.drop({"work.wordheft": saved})
        expect(visitor.notice).not_to_contain_text("Still missing")
        visitor.go("keywords")
        assert_all_is_there(visitor)
        expect(visitor.slider("tf weight")).to_have_value("1.05")
        clear_my_work(visitor)
        visitor.page.wait_for_function("!Object.keys(localStorage).some((name) => /wordheft/.test(name))")
    assert not own_folder.exists()


def test_a_folder_that_cannot_be_written_is_said_with_no_click_until_it_can(visit, own_app, own_folder):
    own_folder.touch()
    with own_app() as url:
        visitor = visit(url)
        visitor.upload(TEXTS)
        expect(visitor.notice).to_contain_text("Your changes are not being kept")
        assert visitor.download("Save project").startswith(b"PK")
        own_folder.unlink()
        expect(visitor.notice).not_to_contain_text("not being kept")
        assert b"marzipan" in on_disk(own_folder)


@pytest.mark.parametrize("is_same_tab", [True, False])
def test_a_copy_that_the_released_version_left_in_a_browser_still_opens(visit, address, is_same_tab):
    """Never edit that file."""
    stored = json.loads(Path(__file__).with_name("storage-v2.json").read_text())
    visitor = visit()
    visitor.page.goto(f"{address}/_stcore/health")
    visitor.page.context.clear_cookies()
    visitor.page.evaluate(
        """({ tab, latest }) => {
            sessionStorage.clear();
            if (tab) sessionStorage.setItem("wordheft-tab", JSON.stringify(tab));
            localStorage.setItem("wordheft-latest", JSON.stringify(latest));
        }""",
        stored if is_same_tab else stored | {"tab": None},
    )
    visitor.open(f"{address}/tune")
    if not is_same_tab:
        open_recent(visitor, "a.txt and 3 more")
    expect(visitor.notice).to_contain_text("drop in a.txt, b.txt, c.txt and d.txt")
    visitor.drop(TEXTS)
    assert_all_is_there(visitor)


def test_a_drag_is_undone_in_one_step_by_key_and_redone_by_button(visit):
    visitor = visit()
    page, slider, classic = visitor.page, visitor.slider("idf weight"), visitor.words.all_inner_texts()
    expect(page.get_by_role("button", name="Undo")).to_be_hidden()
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
    expect(page.get_by_role("button", name="Undo")).to_be_hidden()
    visitor.click("Redo")
    expect(slider).to_have_value("3")

    # Later pages keep a fold open, and do not bring back a move that was undone.
    page.get_by_text("More options").click()
    expect(page.get_by_text("Keep letter case")).to_be_visible()
    visitor.type_value("idf weight", "1.2")
    visitor.click("Undo")
    visitor.go("compare")
    visitor.go("curves")
    expect(slider).to_have_value("3")
    expect(page.get_by_text("Keep letter case")).to_be_visible()

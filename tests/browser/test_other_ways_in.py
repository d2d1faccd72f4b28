"""By finger, by keyboard alone, by dropping files, and by the addresses of earlier releases."""

import base64
import json
import zlib

from browsing import running_app
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def test_on_a_phone_a_finger_drags_a_slider_in_sight_of_its_list(visit):
    visitor = visit(**PHONE)
    page, slider = visitor.page, visitor.slider("idf weight")
    box, screen = slider.bounding_box(), page.context.new_cdp_session(page)
    expect(slider).to_be_in_viewport()
    assert visitor.words.nth(4).bounding_box()["y"] < box["y"] - 60
    for kind, share in [("touchStart", 0.35), *[("touchMove", share) for share in (0.25, 0.1, 0)]]:
        point = {"x": box["x"] + box["width"] * share, "y": box["y"] + box["height"] / 2}
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    expect(visitor.words.nth(1)).to_have_text("member")
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    page.get_by_test_id("stExpandSidebarButton").click()
    visitor.go("learn")
    expect(page.get_by_role("link", name="Learn")).not_to_be_in_viewport()
    expect(slider).to_have_count(0)
    visitor.click("Next")
    expect(page.get_by_role("heading", name="Why common words lose")).to_be_visible()


def test_the_main_job_is_done_by_keyboard_alone(visit):
    visitor = visit()
    page = visitor.page
    # Playwright takes a moment to start catching file choosers, and a key press can overtake it.
    page.on("filechooser", lambda chooser: None)

    def tab_to(control):
        for _ in range(150):
            if control.evaluate("control => control === document.activeElement"):
                return
            page.keyboard.press("Tab")
        raise AssertionError("Tab never reaches it")

    tab_to(page.get_by_test_id("stFileUploaderDropzone").locator("button"))
    with page.expect_file_chooser() as chooser:
        page.keyboard.press("Enter")
    texts = {"a.txt": b"tide tide tide ferry whale", "b.txt": b"orchard tide whale", "c.txt": b"frost"}
    chooser.value.set_files(
        [{"name": name, "mimeType": "text/plain", "buffer": text} for name, text in texts.items()]
    )
    expect(visitor.words).to_have_text(["tide", "ferry", "whale"])
    tab_to(visitor.slider("idf weight"))
    page.keyboard.press("End")
    expect(visitor.words).to_have_text(["ferry", "tide", "whale"])

    tide = page.get_by_role("button", name="tide", exact=True)
    tab_to(tide)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Back to Keywords")).to_be_focused()
    page.keyboard.press("Enter")
    expect(tide).to_be_focused()

    tab_to(page.get_by_role("button", name="Save", exact=True))
    page.keyboard.press("Enter")
    tab_to(page.get_by_role("button", name="Download CSV"))
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert b"a.txt,1,ferry" in download.value.path().read_bytes()


def test_a_link_to_the_documents_page_of_the_first_release_still_opens(visit, address):
    fields = {"corpus": "council", "corpus_label": "", "document": "meeting-02.txt", "word": "", "top": 15}
    fields |= {"part": 1, "recipe": {"version": 1}, "baseline": {}, "reading": {}}
    link = base64.urlsafe_b64encode(zlib.compress(json.dumps(fields).encode())).decode().rstrip("=")
    page = visit(f"{address}/documents?view=1.{link}").page
    expect(page.get_by_role("tab", name="Similar documents")).to_have_attribute("aria-selected", "true")
    expect(page.get_by_text("Nearest to meeting-02.txt")).to_be_visible()


def test_on_a_phone_an_offer_is_not_squeezed_by_its_buttons(visit, tmp_path):
    for number in range(6):
        speech = f"The ferry leaves at {'dawn ' * number} and we are all on it. (Applause from the left)\n"
        (tmp_path / f"{number}.txt").write_text("".join(f"{speech} Point {each}. " for each in range(20)))
    with running_app(tmp_path, ".") as url:
        visitor = visit(url, **PHONE)
        sentence = visitor.page.locator(".st-key-cleaning .wh-text").bounding_box()
    assert sentence["width"] > 180


def test_escape_closes_the_join_s_picker_and_keeps_the_join(visit):
    visitor = visit()
    visitor.upload(
        {"t.csv": "ward,text\nnorth,The ferry is late\nnorth,The wall is low\nsouth,The lamp is dim\n"}
    )
    visitor.go("corpus")
    visitor.tab("What a document is")
    visitor.choose("Join texts that share a", "ward")
    box = visitor.page.get_by_role("combobox", name="Join texts that share a")
    box.click()
    box.press("Escape")
    box.press("Escape")
    visitor.settle()
    expect(visitor.page.get_by_test_id("stSidebar")).to_contain_text("2 documents")

"""Makes the README's picture, and takes the steps of guide/01-a-first-job.md to make its pictures.

It stops if the app no longer shows what that page says.
"""

import io
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, expect, sync_playwright

DOCS = Path(__file__).resolve().parent
PICTURES = DOCS / "guide" / "pictures"
sys.path.insert(0, str(DOCS.parent / "tests"))

from browsing import Visitor, find_chromium, running_app  # noqa: E402

WIDTH, HEIGHT, SIDEBAR = 1366, 768, 284


def save(png: bytes, path: Path) -> None:
    """With a palette, which makes the file about a third of the size."""
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    picture.quantize(256, dither=Image.Dither.NONE).save(path, optimize=True)


def photograph(visitor: Visitor, path: Path, left: int = 0, height: int = HEIGHT) -> None:
    visitor.page.evaluate("document.activeElement.blur()")
    visitor.page.mouse.move(WIDTH - 1, HEIGHT - 1)
    visitor.page.wait_for_timeout(1500)
    save(visitor.page.screenshot(clip={"x": left, "y": 0, "width": WIDTH - left, "height": height}), path)


def type_in(visitor: Visitor, label: str, text: str) -> None:
    box = visitor.page.get_by_role("textbox", name=label).first
    box.fill(text)
    box.press("Enter")
    visitor.settle()


def home_screen(browser: Browser, url: str) -> None:
    visitor = Visitor(browser, url)
    visitor.type_value("idf weight", "0.6")
    photograph(visitor, DOCS / "screenshot.png")
    visitor.page.close()


def first_job(browser: Browser, url: str) -> None:
    visitor = Visitor(browser, url)
    page = visitor.page

    visitor.choose("View", "All documents")
    expect(page.get_by_role("row").filter(has_text="meeting-03.txt")).to_contain_text("bees")
    expect(page.get_by_role("row").filter(has_text="meeting-06.txt")).to_contain_text("whale")
    visitor.settle()
    photograph(visitor, PICTURES / "overview.png", left=SIDEBAR, height=650)

    visitor.click("meeting-03.txt")
    expect(visitor.words.nth(0)).to_have_text("bees")
    visitor.words.nth(0).get_by_role("button").click()
    page.wait_for_selector(".st-key-page-word .wh")
    visitor.settle()
    photograph(visitor, PICTURES / "word.png", left=SIDEBAR, height=610)

    visitor.tab("In context")
    page.get_by_role("button", name="Back to Keywords").click()
    page.wait_for_selector(".st-key-page-keywords .wh")
    visitor.settle()
    visitor.type_value("idf weight", "0.3")
    expect(visitor.words.nth(3)).to_have_text("dredging")
    photograph(visitor, PICTURES / "slider.png")

    visitor.click("Reject objection")
    type_in(visitor, "Add a keyword", "Corn Hall")
    expect(page.locator(".wh-reading mark").filter(has_text="Corn Hall").first).to_be_attached()

    visitor.click("Save")
    page.get_by_role("button", name="Title and note").click()
    type_in(visitor, "Title", "What the council talked about in March")
    page.get_by_role("button", name="Title and note").click()
    save(visitor.download("PNG"), PICTURES / "chart.png")
    visitor.click("Save")

    visitor.go("groups")
    visitor.tab("Over time")
    for word in ("ferry", "library", "flood"):
        type_in(visitor, "New theme", word)
    photograph(visitor, PICTURES / "over-time.png", left=SIDEBAR, height=568)

    visitor.go("share")
    for button in ("Report (HTML)", "Save project"):
        expect(page.get_by_role("button", name=button).first).to_be_visible()


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    expect.set_options(timeout=30_000)
    with (
        TemporaryDirectory() as data,
        running_app(DOCS, env=os.environ | {"WORDHEFT_DATA_DIR": data}) as address,
        sync_playwright() as playwright,
    ):
        chromium = playwright.chromium.launch(executable_path=find_chromium())
        home_screen(chromium, address)
        first_job(chromium, address)

"""Makes the README's picture: the home screen on the sample, with rarity turned up."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

DOCS = Path(__file__).resolve().parent
sys.path.insert(0, str(DOCS.parent / "tests"))

from browsing import Visitor, running_app  # noqa: E402

with running_app(DOCS) as url, sync_playwright() as playwright:
    visitor = Visitor(playwright.chromium.launch(executable_path=shutil.which("chromium")), url)
    visitor.type_value("idf weight", "1.4")
    visitor.page.evaluate("document.activeElement.blur()")
    visitor.page.wait_for_timeout(500)
    visitor.page.screenshot(path=DOCS / "screenshot.png")

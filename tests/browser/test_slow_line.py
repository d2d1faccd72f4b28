"""A slider that is touched before an answer arrives sends the page's old values. They must undo nothing."""

import pytest
from playwright.sync_api import expect

import wordheft
from wordheft.bundled import SAMPLE_CORPUS


class SlowLine:
    """Stands in a page's connection to the server, and can hold back the server's messages."""

    def __init__(self, page):
        self.page, self.held, self.is_open = page, None, True
        page.route_web_socket("**/stream", self._connect)

    def _connect(self, socket):
        self.socket, server = socket, socket.connect_to_server()
        socket.on_message(lambda message: self.is_open and server.send(message))
        server.on_message(self._pass_on)

    def _pass_on(self, message):
        # An upload cannot start until the page is told where to send it.
        if self.held is None or b"/upload_file/" in message:
            self.socket.send(message)
        else:
            self.held.append(message)

    def hold_answers(self):
        self.held = []

    def wait_for_answer(self, part):
        for _ in range(400):
            self.page.wait_for_timeout(50)
            if any(part in message for message in self.held):
                return
        raise AssertionError(f"no answer holds {part}")

    def deliver_and_hang_up(self):
        """The page gets its answers, and no later message can mend what they did."""
        self.is_open = False
        while self.held:
            self.socket.send(self.held.pop(0))
        self.held = None


@pytest.fixture
def visitor(visit):
    visitor = visit()
    visitor.line = SlowLine(visitor.page)
    visitor.page.reload()
    expect(visitor.words.first).to_have_text("defibrillator")
    visitor.settle()
    visitor.line.hold_answers()
    return visitor


def touch_a_slider_before_the_answer(visitor):
    visitor.line.wait_for_answer(b'"hasWork"')
    visitor.slider("idf weight").focus()
    visitor.line.wait_for_answer(b'"slider": "idf_weight"')
    visitor.line.deliver_and_hang_up()
    visitor.page.wait_for_function("window.wordheft.reel")


def test_a_preset_stays(visitor):
    # By keyboard, since a click would leave the pointer on a slider.
    preset = visitor.page.get_by_role("combobox", name="Preset")
    preset.click()
    preset.fill("bm25")
    preset.press("ArrowDown")
    preset.press("Enter")
    touch_a_slider_before_the_answer(visitor)

    counts = wordheft.count(wordheft.read(SAMPLE_CORPUS / "council"))
    expected = wordheft.keywords(counts, "bm25", 15, "meeting-13.txt")
    assert visitor.words.all_inner_texts() == list(expected["term"])


def test_an_upload_is_taken_once(visitor):
    texts = {"a.txt": b"ferry ferry tide", "b.txt": b"orchard tide"}
    sidebar = visitor.page.get_by_test_id("stSidebar")
    sidebar.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": text} for name, text in texts.items()]
    )
    visitor.line.wait_for_answer(b"a.txt and 1 more")
    touch_a_slider_before_the_answer(visitor)

    assert visitor.page.get_by_test_id("stException").count() == 0
    assert visitor.words.all_inner_texts() == ["ferry"]
    assert "2 documents" in sidebar.inner_text()

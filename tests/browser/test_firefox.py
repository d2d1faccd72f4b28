"""The main path, once in a browser that is not Chromium."""

import io
import os

import pytest
from browsing import running_app
from firefox import find_firefox, running_firefox, until
from PIL import Image

TEXTS = {"a.txt": "ferry ferry ferry whale whale quay tide", "b.txt": "orchard tide"}


@pytest.fixture
def visitor(tmp_path):
    if not (path := find_firefox()):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("This test needs Firefox on PATH, or its path in WORDHEFT_FIREFOX.")
    with running_app(tmp_path) as url, running_firefox(path, tmp_path) as visitor:
        visitor.open(url)
        yield visitor


def save_the_chart(visitor):
    visitor.click(visitor.button("Save"))
    visitor.click(visitor.button("PNG"))
    return Image.open(io.BytesIO(visitor.downloaded("*.png")))


def test_from_a_slider_to_a_saved_chart_of_ones_own_files(visitor, tmp_path):
    before, slider = until(lambda: visitor.words), visitor.named("slider", "idf weight")
    visitor.point_at(slider, 0.35)
    visitor.press()
    visitor.point_at(slider, 0)
    # The list follows before the hand lets go.
    until(lambda: visitor.words != before)
    visitor.let_go()
    assert visitor.evaluate("(slider) => slider.value", slider) == "0"
    assert visitor.words != before

    for name, text in TEXTS.items():
        (tmp_path / name).write_text(text)
    visitor.upload(tmp_path / name for name in TEXTS)
    until(lambda: visitor.words[:2] == ["ferry", "whale"])
    visitor.settle()

    visitor.click(visitor.named("button", "Reject ferry"))
    until(lambda: visitor.words[:1] == ["whale"])

    chart = save_the_chart(visitor)
    assert chart.format == "PNG" and chart.width > 500
    visitor.settle()
    assert visitor.errors == []

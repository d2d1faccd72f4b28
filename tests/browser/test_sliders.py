from importlib.resources import files

import pytest
from playwright.sync_api import expect

import wordheft
from wordheft.bundled import SAMPLE_CORPUS
from wordheft.ranking.ranking import rank_document

TEXTS = {
    "a.txt": "budget " * 9 + "ferry " * 4 + "whale " * 2,
    "b.txt": "budget ferry orchard",
    "c.txt": "budget library",
    "d.txt": "frost dawn",
}


def council(**settings):
    counts = wordheft.count(wordheft.read(SAMPLE_CORPUS / "council"))
    ranking = rank_document(counts, wordheft.preset(**settings), counts.corpus.index("meeting-13.txt"), 15)
    return ranking.above_tie.words


def point(slider, share):
    box = slider.bounding_box()
    return box["x"] + 9 + (box["width"] - 18) * share, box["y"] + box["height"] / 2


def expect_a_drag_to_rerank(visitor):
    expect(visitor.words).to_have_text(["ferry", "whale", "budget"])

    mouse, slider = visitor.page.mouse, visitor.slider("idf weight")
    mouse.move(*point(slider, 1 / 3))
    mouse.down()
    mouse.move(*point(slider, 2 / 3), steps=8)
    expect(visitor.words).to_have_text(["whale", "ferry", "budget"])
    mouse.move(*point(slider, 0.1), steps=20)
    expect(visitor.words).to_have_text(["budget", "ferry", "whale"])
    mouse.move(*point(slider, 0.9), steps=20)
    expect(visitor.page.locator(".wh-formula sup").last).to_have_text("2.7")
    mouse.up()

    visitor.settle()
    expect(slider).to_have_value("2.7")


def test_uploaded_files_rerank_before_the_slider_is_let_go_with_or_without_frames(visit):
    visitor = visit()
    visitor.page.evaluate("window.putAside = DecompressionStream, delete window.DecompressionStream")
    visitor.upload(TEXTS)
    visitor.switch("Show the maths")
    expect_a_drag_to_rerank(visitor)

    visitor.page.evaluate("() => { window.DecompressionStream = putAside }")
    visitor.click("Undo")
    expect_a_drag_to_rerank(visitor)
    visitor.go("share")
    visitor.tab("Recipe")
    assert b"idf_weight = 2.7\n" in visitor.download("Save the recipe")


def test_frames_drawn_ahead_need_no_server_and_never_go_stale(visit):
    visitor = visit().open_document("meeting-13.txt")
    page, slider = visitor.page, visitor.slider("idf weight")
    slider.focus()
    page.wait_for_function("window.wordheft.drawnAhead?.frames['1.05']")
    # Read in the same task as the input, before any answer could arrive.
    at_once = slider.evaluate(
        """range => { range.value = 1.05; range.dispatchEvent(new Event('input'));
        return [...document.querySelectorAll('.st-key-keywords tbody th')].map(cell => cell.innerText) }"""
    )
    assert at_once == council(idf_weight=1.05) != council()

    visitor.reject_everywhere("defibrillator")
    expect(visitor.words.first).to_have_text("pound")
    slider.focus()
    for _ in range(3):
        page.keyboard.press("ArrowRight")
        assert "defibrillator" not in visitor.words.all_inner_texts()
    visitor.click("Bring back defibrillator")
    expect(visitor.words).to_have_text(council(idf_weight=1.2))

    visitor.type_value("idf weight", "2")
    rows = visitor.download("Download CSV").decode().splitlines()[1:]
    ranked = council(idf_weight=2)
    assert len(rows) == 15 and [row.split(",")[2] for row in rows[: len(ranked)]] == ranked
    expect(page.get_by_role("combobox", name="Preset")).to_have_value("Your own setting")


def test_keyboard_typing_presets_and_reset(visit):
    visitor = visit().open_document("meeting-13.txt")
    visitor.slider("df threshold").press("ArrowRight")
    expect(visitor.words).to_have_text(council(df_threshold=2))
    visitor.type_value("tf weight", "1,73")
    expect(visitor.words).to_have_text(council(df_threshold=2, tf_weight=1.73))
    visitor.type_value("rarity boost", "99")
    expect(visitor.slider("rarity boost")).to_have_value("3")
    visitor.type_value("rarity boost", "lots")
    expect(visitor.page.get_by_label("type a value for rarity boost")).to_have_value("3")

    visitor.choose("Preset", "Lifts unique words (rarity-boost)")
    expect(visitor.slider("rarity boost")).to_have_value("1")
    expect(visitor.slider("df threshold")).to_have_value("1")
    visitor.choose("Preset", "As search engines do (bm25)")
    expect(visitor.slider("k1")).to_have_value("1.2")
    visitor.click("Reset")
    expect(visitor.slider("k1")).to_have_count(0)
    expect(visitor.words).to_have_text(council())


def test_the_home_screen_fits_and_holds_still(visit):
    visitor = visit()
    page, listed = visitor.page, visitor.page.locator(".st-key-keywords")
    top = listed.bounding_box()["y"]
    for name, value in (
        ("idf weight", "2.5"),
        ("rarity boost", "1"),
        ("df threshold", "3"),
        ("tf weight", "0.5"),
    ):
        visitor.type_value(name, value)
        assert listed.bounding_box()["y"] == top
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")


def test_a_tab_carries_on_when_the_servers_clock_is_set_back(visit, set_the_servers_clock_back):
    visitor = visit()
    set_the_servers_clock_back()
    visitor.type_value("idf weight", "0")
    expect(visitor.words.nth(1)).to_have_text("member")
    expect(visitor.page.get_by_role("button", name="Undo")).to_be_enabled()


@pytest.mark.parametrize(
    ("scripts", "data"),
    [
        (["decide", "pull", "word_buttons", "panel"], '{ name: "list", html: "" }'),
        (["phone", "sliders"], 'wordheft.banks.get("main").data'),
    ],
    ids=["list", "sliders"],
)
def test_a_second_copy_that_comes_and_goes_leaves_the_first_at_work(visit, scripts, data):
    """Where the layout shifts, Streamlit may mount what it has replaced once more, until the run ends."""
    visitor = visit().open_document("meeting-13.txt")
    visitor.type_value("idf weight", "1.2")
    live = files("wordheft.ui.live")
    visitor.page.evaluate(
        f"""async (script) => {{
            const copy = await import(URL.createObjectURL(new Blob([script], {{ type: "text/javascript" }})));
            const parentElement = document.createElement("div");
            const unmount = copy.default({{ data: {data}, parentElement, setStateValue() {{}} }});
            unmount();
        }}""",
        "\n".join(live.joinpath(f"{name}.js").read_text(encoding="utf-8") for name in ("bus", *scripts)),
    )
    visitor.slider("idf weight").press("End", timeout=5000)
    expect(visitor.words).to_have_text(council(idf_weight=3))


# Whether the page has just these elements of the frame that is due.
IS_PAINTED = """([name, parts]) => {
    const due = document.createElement("template");
    due.innerHTML = (wordheft.ahead ?? wordheft.served)[name];
    const of = (root) => [...root.querySelectorAll(parts)];
    const [wanted, shown] = [of(due.content), of(document.querySelector(`.st-key-panel-${name}`))];
    return wanted.length === shown.length && wanted.every((each, at) => each.isEqualNode(shown[at]));
}"""


def test_a_drag_paints_the_dots_and_the_rows_in_sight_and_the_others_once_they_come_into_it(visit):
    visitor = visit(viewport={"width": 1366, "height": 500}).open_document("meeting-13.txt")
    visitor.go("compare")
    page = visitor.page
    widths = "[...document.querySelectorAll('.wh-grid thead th')].map((each) => each.offsetWidth)"
    at_rest = page.evaluate(widths)
    visitor.drag("idf weight", 1 / 3, 0.1)
    page.wait_for_function("wordheft.served && wordheft.banks.get('main').servedAt === 0.3")
    page.wait_for_function(IS_PAINTED, arg=["across", "tbody tr:nth-child(-n + 5)"])
    page.wait_for_function(IS_PAINTED, arg=["map", ".dots > *"])
    assert page.evaluate(widths) == pytest.approx(at_rest, abs=1)
    assert not page.evaluate(IS_PAINTED, ["across", "tbody tr:nth-child(12)"])

    page.locator(".wh-grid tbody tr").nth(11).evaluate("row => row.scrollIntoView({block: 'end'})")
    page.wait_for_function(IS_PAINTED, arg=["across", "tbody tr:nth-child(12)"])
    page.mouse.up()
    visitor.settle()
    last = page.locator(".wh-grid tbody").inner_text()
    visitor.reload()
    expect(page.locator(".wh-grid tbody")).to_have_text(last, use_inner_text=True)

"""The map of the words in a real page."""

from playwright.sync_api import expect

MAP = ".st-key-panel-map"
# Whether each coloured dot lies in the shading, as the browser has laid both out.
_SIDES = """area => {
    const shading = area.querySelector("polygon"), back = shading.getScreenCTM().inverse();
    return [...area.querySelectorAll("b.plain, b.hollow")].map((dot) => {
        const { x, y, width, height } = dot.getBoundingClientRect();
        const middle = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(back);
        return [dot.className, shading.isPointInFill(middle)];
    });
}"""
_LABELS_ARE_APART = """() => {
    const labels = [...document.querySelectorAll(".st-key-panel-map .area bdi")];
    const boxes = labels.map((label) => label.getBoundingClientRect()).filter((box) => box.width);
    const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    const isClear = (a, at) => a.right <= innerWidth && !boxes.slice(0, at).some((b) => meet(a, b));
    return boxes.length > 3 && boxes.every(isClear);
}"""


def test_the_line_follows_a_slider_and_the_labels_stay_apart_on_a_narrow_screen(visit):
    visitor = visit(viewport={"width": 1366, "height": 768}).open_document("meeting-13.txt")
    page = visitor.page
    visitor.go("curves")
    budget = page.locator(f'{MAP} b.plain[data-value="budget"]')
    expect(budget).to_be_visible()
    visitor.type_value("idf weight", "1.2")
    expect(budget).to_have_count(0)
    visitor.type_value("idf weight", "0.5")
    expect(budget).to_be_visible()
    sides = page.locator(f"{MAP} .area").evaluate(_SIDES)
    assert set(map(tuple, sides)) == {("plain", True), ("hollow", False)}
    page.wait_for_function(_LABELS_ARE_APART)
    page.set_viewport_size({"width": 420, "height": 768})
    page.wait_for_function(_LABELS_ARE_APART)

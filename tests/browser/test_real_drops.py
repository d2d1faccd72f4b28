"""Files and folders that are dragged in from the disk, as the browser itself hands them over."""

import pytest
from playwright.sync_api import expect

# In the order in which the command line reads them.
LETTERS = {
    "cover.txt": "ferry ferry tide",
    "north/2.txt": "orchard tide",
    "north/10.txt": "whale tide",
    "south/2.txt": "frost tide",
    "south/old/1.txt": "mill tide",
}


@pytest.fixture
def letters(tmp_path):
    for name, text in (LETTERS | {".trash/draft.txt": "hidden tide"}).items():
        (path := tmp_path / "letters" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return tmp_path / "letters"


def drop(visitor, *paths, on=None):
    box = (on or visitor.sidebar.get_by_test_id("stFileUploaderDropzone")).bounding_box()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    browser = visitor.page.context.new_cdp_session(visitor.page)
    for kind in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": kind, "data": data, **point})


def choose(visitor, folder):
    visitor.sidebar.get_by_role("button", name="Paste a text").click()
    visitor.page.locator("input[webkitdirectory]").set_input_files(folder)


def documents(visitor):
    visitor.settle()
    visitor.go("keywords")
    visitor.page.get_by_role("combobox", name="Document").click()
    visitor.page.get_by_role("option").first.wait_for()
    names = visitor.page.get_by_role("option").all_inner_texts()
    visitor.page.keyboard.press("Escape")
    return names


def test_dropped_files_are_named_without_their_folders(visit, letters):
    visitor = visit()
    drop(visitor, letters / "cover.txt", letters / "north" / "2.txt")
    expect(visitor.words).to_have_text(["ferry"])
    assert documents(visitor) == ["cover.txt", "2.txt"]


# A page that is not on this computer is given a dropped folder through another interface.
@pytest.mark.parametrize(
    ("add", "server"), [(choose, "address"), (drop, "address"), (drop, "classroom_address")]
)
def test_a_folder_is_read_as_from_the_disk_with_its_subfolders_as_labels(
    visit, letters, add, server, request
):
    visitor = visit(request.getfixturevalue(server))
    add(visitor, letters)
    expect(visitor.sidebar.get_by_role("heading", name="letters", exact=True)).to_be_visible()
    assert documents(visitor) == list(LETTERS)
    visitor.go("corpus")
    visitor.tab("Labels")
    expect(visitor.page.get_by_role("row").filter(has_text="folder")).to_contain_text(
        "north, south, south/old"
    )


def test_a_file_that_misses_the_box_does_not_take_the_browser_away(visit, letters):
    visitor = visit()
    before = visitor.words.all_inner_texts()
    # Without a window the browser opens no dropped file, so it is asked whether it would.
    visitor.page.evaluate("addEventListener('drop', (event) => (window.isOpened = !event.defaultPrevented))")
    drop(visitor, letters / "cover.txt", on=visitor.words.first)
    visitor.page.wait_for_function("window.isOpened === false")
    visitor.settle()
    assert visitor.words.all_inner_texts() == before

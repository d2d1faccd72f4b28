from playwright.sync_api import expect


def test_the_list_works_from_the_keyboard_and_keeps_the_focus(visit):
    visitor = visit().open_document("meeting-13.txt")
    page = visitor.page
    page.get_by_role("button", name="Reject defibrillator").press("Enter")
    expect(page.get_by_role("button", name="Reject pound")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_text("“pound” is at rank 1")).to_be_visible()

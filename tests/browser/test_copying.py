from playwright.sync_api import expect

BOXES = {"Report, chart and table": 1, "Link": 1, "Recipe": 2, "Code": 2}


def pasted(page):
    page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    page.keyboard.press("ControlOrMeta+V")
    return page.evaluate("(box => (box.remove(), box.value))(document.activeElement)")


def test_every_box_is_copied_on_plain_http(visit, classroom_address):
    """Under any name but a local one, a page on plain http has no `navigator.clipboard`."""
    classroom = visit(f"{classroom_address}/share")
    page = classroom.page
    assert page.evaluate("navigator.clipboard === undefined")

    def copy_each(number):
        buttons = page.get_by_role("button", name="Copy ")
        expect(buttons).to_have_count(number)
        for button, box in zip(buttons.all(), page.locator("pre code").all(), strict=True):
            button.click()
            assert pasted(page).strip() == box.text_content().strip()

    for tab, number in BOXES.items():
        classroom.tab(tab)
        copy_each(number)
    page.get_by_text("OpenSearch", exact=True).click()
    copy_each(1)

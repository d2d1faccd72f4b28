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


def test_a_groups_quotes_are_copied_with_their_labels(visit, classroom_address):
    filler = "It rained all day. " * 300
    rows = [
        f"{2000 + n},{speaker},{party},{filler}Mr. Li wants {wish}. {filler}"
        for n in range(6)
        for speaker, party, wish in (("Roe", "Left", "a college"), ("Poe", "Right", "lower taxes"))
    ]
    classroom = visit(classroom_address)
    page = classroom.page
    classroom.upload({"speeches.csv": "\n".join(["year,speaker,party,text", *rows])})
    classroom.go("groups")
    page.get_by_role("button", name="college", exact=True).click()
    expect(page.get_by_text("in 6 of the 6 documents where party is Left")).to_be_visible()
    classroom.settle()
    copy = page.locator(".wh-concordance .wh-copying").nth(1)
    copy.click()
    expect(copy).to_have_text("Copied")
    assert pasted(page) == "“Mr. Li wants a college.” (Roe, Left, 2001)"

    page.get_by_role("button", name="Roe, Left, 2000").click()
    page.get_by_role("button", name="Whole document").click()
    expect(page.get_by_role("button", name="Whole document")).to_have_count(0)
    expect(page.locator(".wh-quote mark")).to_be_in_viewport()

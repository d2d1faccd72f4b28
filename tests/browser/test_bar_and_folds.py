from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def test_search_joins_the_bar_with_its_first_query(visit, address):
    visitor = visit()
    links = visitor.page.get_by_test_id("stTopNavLink")
    expect(links).to_have_count(7)
    visitor.open(f"{address}/search")
    expect(links).to_have_count(8)
    visitor.go("keywords")
    expect(links).to_have_count(7)
    visitor.go("search")
    visitor.page.get_by_role("textbox", name="Search for").fill("loan")
    visitor.page.keyboard.press("Enter")
    visitor.settle()
    visitor.go("keywords")
    visitor.reload()
    expect(links).to_have_count(8)


def test_on_a_phone_paste_a_text_leads_to_a_box_in_sight(visit):
    visitor = visit(**PHONE)
    visitor.page.get_by_test_id("stExpandSidebarButton").click()
    visitor.sidebar.get_by_role("button", name="Paste a text").click()
    expect(visitor.page.get_by_role("textbox", name="Paste a text")).to_be_in_viewport(ratio=1)
    expect(visitor.sidebar).to_have_attribute("data-collapsed", "true")

from playwright.sync_api import expect

from wordheft.figures.lesson import STEPS


def test_each_step_of_learn_fits_a_projector(visit):
    visitor = visit()
    visitor.go("learn")
    for title, _ in STEPS.values():
        expect(visitor.page.get_by_role("heading", name=title)).to_be_visible()
        for width in (1024, 1366):
            visitor.page.set_viewport_size({"width": width, "height": 768})
            expect(visitor.page.locator(".st-key-lesson")).to_be_in_viewport(ratio=1)
        visitor.click("Next")

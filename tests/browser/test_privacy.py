from playwright.sync_api import expect


def test_one_visitor_never_sees_the_corpus_of_another(visit):
    first = visit()
    first.upload({"mine.txt": "marzipan marzipan tide", "other.txt": "orchard tide"})
    expect(first.words).to_have_text(["marzipan"])
    first.go("share")
    first.tab("Link")

    second = visit(first.page.locator(".st-key-link code").inner_text())
    expect(second.page.locator(".st-key-notice")).to_contain_text(
        "made on “mine.txt and 1 more”, which stays private"
    )
    assert "marzipan" not in second.page.content()
    second.upload({"mine.txt": "nougat nougat tide", "other.txt": "orchard tide"})
    expect(second.words).to_have_text(["nougat"])
    first.go("keywords")
    expect(first.words).to_have_text(["marzipan"])

BOT = "Welcome newcomer and kindly read the pinned rules before posting"
ROWS = [f"cycling,{BOT}"] * 30 + [
    f"{group},The {words} number {n}"
    for n in range(30)
    for group, words in (("cycling", "worn chain"), ("garden", "young pear"))
]


def test_copies_are_offered_where_groups_are_compared_and_the_whole_set_goes_without_them(app):
    app.upload({"posts.csv": "\n".join(["group,text", *ROWS])}).go("groups")
    assert "29 of 90 documents are copies" in app.text and "pinned" in app.text
    app.click("Count each text once")
    assert "pinned" not in app.text and "chain" in app.text
    app.session.go("keywords", tab="set")
    assert "worn chain" in app.run().text

def test_a_word_is_merged_renamed_and_put_back_from_its_page(app):
    app.go("word").set("text_input", "Word or phrase", "defibrillator")
    alone = app.session.counts.n_terms
    other = app.session.document_view.ranking(app.session.weighting).words[-1]

    app.set("selectbox", "Count as one with", other)
    assert (app.session.words.merges, app.session.counts.n_terms) == ((("defibrillator", other),), alone - 1)
    app.set("text_input", "Show it as", "Heart starter")
    assert "“defibrillator” is renamed to “Heart starter”" in app.text
    app.set("text_input", "Show it as", "council")
    assert "is a term of its own" in app.text

    app.click("Restore").click("Split")
    assert (app.session.words.merges, app.session.words.renames) == ((), ())
    assert app.session.counts.n_terms == alone

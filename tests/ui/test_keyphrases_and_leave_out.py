from dataclasses import replace


def hearing(subject, speaker):
    turn = f"{speaker.upper()}: We need the {subject} now. (Applause)\nCHAIR: Where is the {subject}?\n"
    return turn * 3 + f"CHAIR: Thank you, {speaker}.\n"


HEARINGS = {"a.txt": hearing("night ferry", "Okoro"), "b.txt": hearing("flood wall", "Marsh")}


def test_a_single_text_has_keyphrases(app):
    app.upload({"a.txt": HEARINGS["a.txt"]}).set("toggle", "Keyphrases", True)
    assert "night ferry" in app.words


def test_one_click_leaves_out_what_is_suggested_and_the_panel_brings_it_back(app):
    assert "These documents have" not in app.text
    app.upload(HEARINGS)
    assert "OKORO" in app.words
    app.click("Leave them out")
    assert sorted(app.words) == ["ferry", "night"]
    assert "These documents have" not in app.text and "Not counted: speaker labels" in app.text
    app.press("hidden", "leave_out", "")
    assert "in 6 places: “(Applause)”" in app.text
    app.set("toggle", "Speakers’ names", False)
    assert "Okoro" in app.go("keywords").words


def test_handles_and_copies_show_only_for_a_corpus_that_has_them(app):
    assert not {"Handles", "Copies"} & {toggle.label for toggle in app.go("corpus", "Leave out").test.toggle}
    tweets = [f"RT @{name}: The night ferry is late again" for name in ("ann", "di", "bo")]
    app.upload({"tweets.csv": "\n".join(["text", *tweets, "@cy The orchard is bare"])}).go("keywords")
    assert "These documents have handles and copies" in app.text and "such as “RT" in app.text
    app.click("Leave them out").go("corpus", "Leave out")
    assert "2 of 4 documents are copies of an earlier one" in app.text
    app.set("toggle", "Copies", False)
    assert len(app.session.counts.documents) == 4


def test_the_word_page_says_why_df_is_more_than_the_documents_that_count_a_word(app):
    texts = {"a.txt": "The ferry drew applause", "b.txt": "The quay (applause)", "c.txt": "The orchard"}
    app.upload(texts).session.change_words(leave_out=("brackets",))
    app.run().session.go("word")
    app.session.view = replace(app.session.view, word="applause")
    assert "It is counted in 1 document, and stands in 1 more in text that is left out." in app.run().text


def test_the_offer_can_be_declined(app):
    app.upload(HEARINGS).click("Hide the questions")
    assert "These documents have" not in app.text and "OKORO" in app.words


def test_the_panel_hides_words_and_suggests_a_wildcard_for_codes(app):
    tickets = " ".join(f"INC00{number}" for number in range(95, 125))
    app.upload({"a.txt": f"The income of the ferry is in {tickets}", "b.txt": "The orchard is bare"})
    app.go("corpus", "Leave out")
    assert "Suggested: “inc00*” fits 30 words" in app.text
    app.click("Leave these out")
    assert "Suggested" not in app.text and "“inc00*” fits 30 words" in app.text
    app.set("text_input", "Hide words or phrases, with commas between them", "Ferry")
    assert app.go("keywords").words == ["income"]

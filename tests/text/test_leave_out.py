import pytest

import wordheft
from wordheft.counts.counting_notes import counting_notes
from wordheft.counts.lookup.places import positions, spans
from wordheft.text.leave_out.kinds import corpus_without
from wordheft.text.leave_out.survey import survey

HEARING = """Ports: a hearing
Chair Ada Marsh:
The ferry is late. (Laughter [and applause]) Mr Okoro, please.
Dr. Ben Okoro, Deputy Minister for Ferries:
Ferries need money. I say this:
Madam Chair, the tide is high:
Chair Ada Marsh:
Thank you, Ministers.
Ute von Berg (Greens):
Marsh is wrong about the marsh.
"""


def left(kind, *texts):
    whole = wordheft.Corpus.from_texts(texts)
    corpus = corpus_without(whole, (kind,))
    assert all(len(corpus.text(n)) == len(whole.text(n)) for n in range(len(texts)))
    return [" ".join(corpus.text(n).replace("|", " ").split()) for n in range(len(texts))]


@pytest.mark.parametrize(
    "label",
    [
        "{}: ",
        "{}:\n",
        "  MR. {} (D-NY): ",
        "[00:01:02] {}: ",
        "{} (00:12): ",
        "{} [00:12:01]:\n",
        "{}  0:03\n",
        "10:31 {}: ",
        ">> {}: ",
        "{} : ",
        "{}：",
        "{}, Minister for Ports and\nHarbours:\n",
    ],
)
@pytest.mark.parametrize(
    "names", [("Ann Lee", "Speaker 2"), ("ANN", "O'BRIEN"), ("ann", "bo"), ("张三", "李四")]
)
def test_labels_are_found_however_they_are_written(label, names):
    text = "".join(f"{label.format(name)}The ferry is late.\n" for name in names * 2)
    if "MR." in label and not names[0][0].isupper():
        text = text.replace("MR. ", "")
    assert left("speaker-labels", text) == [" ".join(["The ferry is late."] * 4)]


def test_the_labels_of_a_play_end_in_a_full_stop():
    text = "ACT ONE.\nHAMLET. Who comes?\nMr. SMITH of Texas. I do.\nHAMLET. Go.\nMr. SMITH of Texas. No."
    assert left("speaker-labels", text) == ["ACT ONE. Who comes? I do. Go. No."]


def test_headlines_and_sentences_with_a_colon_stay():
    assert left("speaker-labels", HEARING, "Ukraine: the facts\nThey are these: none.") == [
        "Ports: a hearing The ferry is late. (Laughter [and applause]) Mr Okoro, please. Ferries need money. "
        "I say this: Madam Chair, the tide is high: Thank you, Ministers. Marsh is wrong about the marsh.",
        "Ukraine: the facts They are these: none.",
    ]


def test_names_go_where_they_speak_and_full_names_everywhere():
    hearing, other = left("speaker-names", HEARING, "Ute von Berg climbed the Berg with Ben.")
    assert "Mr , please" in hearing
    assert "Ferries need money" in hearing
    assert hearing.endswith("Thank you, . Ute von Berg (Greens): is wrong about the marsh.")
    assert other == "von climbed the Berg with Ben."


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("a (b [c] (d)) e [f\ng] 好（笑）好", "a e 好 好"),
        ("1) a :( b\n\nc) colo(u)r Lehrer(innen)", "1) a :( b c) colo(u)r Lehrer"),
        ("(" * 5000 + "a", "(" * 5000 + "a"),
    ],
    ids=["nested", "stray", "unclosed"],
)
def test_brackets(text, kept):
    assert left("brackets", text) == [kept]


def test_lines_recur_whatever_their_numbers_and_spacing():
    mails = [f"Page {n}\nAbout {word}\nthe year.\nAnn Lee,{' ' * n}Ports" for n, word in enumerate("xyz", 1)]
    assert left("recurring-lines", *mails) == [f"About {word} the year." for word in "xyz"]


def test_copies_of_a_document_and_a_single_one_lose_nothing():
    assert left("recurring-lines", *["Same text"] * 3, "Other") == [*["Same text"] * 3, "Other"]
    assert left("recurring-lines", "Again\nAgain\nAgain") == ["Again Again Again"]


def test_what_is_left_out_is_not_counted_ends_a_phrase_and_moves_no_word():
    corpus = wordheft.Corpus.from_texts(["The harbour (Applause für alle) wall and the ferry wall."])
    counts = wordheft.count(corpus, leave_out="brackets", phrases=2, language="en")
    assert counts.terms == ["ferry", "ferry wall", "harbour", "wall"]
    [(start, end)] = spans(counts, 0, positions(counts, 0, "ferry"))
    assert counts.corpus.text(0)[start:end] == "ferry"


def test_kinds_are_taken_as_typed_and_an_unknown_one_is_named():
    corpus = wordheft.Corpus.from_texts([HEARING])
    options = wordheft.count(corpus, leave_out=["Brackets, speaker_labels", "brackets"]).options
    assert options.leave_out == ("speaker-labels", "brackets")
    with pytest.raises(wordheft.WordheftError, match=r"“bracket” to leave out.*brackets"):
        wordheft.count(corpus, leave_out=["bracket"])


SPEECH = "The ferry is late, and the harbour needs a new wall. " * 20


def test_calls_from_the_floor_go_with_their_labels():
    turns = [
        f"The President. Mr. Speaker, {SPEECH}",
        "Audience members. Four more years! Four more years!",
        "The President. Thank you.",
        "Representative Ann B. Lee. Liar!",
        "[She left the hall.]",
        "Rep. Lee. Shame!",
        f"The President. {SPEECH}",
        f"Social Security. {SPEECH}",
        "Second. We go on.",
        "AUDIENCE: Boo!",
        "AUDIENCE: No!",
        "And so I end.",
    ]
    kept = f"Mr. Speaker, {SPEECH}Thank you. [She left the hall.] {SPEECH}Social Security. {SPEECH}"
    assert left("speaker-labels", "\n\n".join(turns)) == [f"{kept}Second. We go on. And so I end."]


def test_in_a_debate_or_a_play_everyone_keeps_their_words():
    debate = [
        f"Ann Lee. {SPEECH}",
        "Audience member. Boo!",
        f"Bo Marsh. {SPEECH}",
        "Ann Lee. No.",
        "Bo Marsh. Oh.",
    ]
    assert left("speaker-labels", "\n\n".join(debate)) == [f"{SPEECH}Boo! {SPEECH}No. Oh."]
    assert left("speaker-labels", "Ham. Who comes?\nHor. I do.\nHam. Go.\nHor. No.") == [
        "Who comes? I do. Go. No."
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"Audience. This guide is for pilots.\n\nScope. {SPEECH}",
        "First. The ferry.\nIt is late.\nSo it\ngoes on.\nSecond. The wall.\nIt is\nlow and\nold.\n" * 2,
        f"{SPEECH}\n\n" + f"Foreign Affairs. {SPEECH}\n\n" * 3,
    ],
    ids=["guide", "list", "headings"],
)
def test_headings_that_end_in_a_full_stop_stay(text):
    assert left("speaker-labels", text) == [" ".join(text.split())]


def test_the_audience_is_no_name():
    text = (
        "The President. The audience is kind.\n\nAudience members. Yes!\n\nThe President. The Audience knows."
    )
    assert left("speaker-names", text) == [" ".join(text.split())]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("RT @ann_lee: The ferry is late, @bo!", ": The ferry is late, !"),
        ("RT The ferry", "The ferry"),
        ("So true RT @ann: late\nrt @bo late", "So true : late late"),
        (".@ann's ferry (@bo/@50cy) @a@b", ". ferry ( / )"),
        ("@ann@boats.example and @bo.bsky.social. @cy-lee.Thanks", "and . .Thanks"),
        ("谢谢@ann的船 @小明 好 ＠jörg", "谢谢 的船 好"),
        ("RT-PCR on RT @home, says RT", "RT-PCR on RT , says RT"),
        ("ann@example.org, example.org/@ann/ferry-news", "ann@example.org, example.org/@ann/ferry-news"),
        ("Meet @ noon or @5pm, 3 @4.50", "Meet @ noon or @5pm, 3 @4.50"),
    ],
)
def test_handles(text, kept):
    assert left("handles", text) == [kept]


def test_the_stop_word_for_every_handle_leaves_handles_out_and_a_narrower_one_is_explained():
    corpus = wordheft.Corpus.from_texts(["RT @harbour: ferry", "@harbour_news quay"])
    counts = wordheft.count(corpus, extra_stop_words=["@*"], language="en")
    assert (counts.terms, counts.options.leave_out) == (["ferry", "quay"], ("handles",))
    [note] = counting_notes(wordheft.count(corpus, extra_stop_words=["@harb*"], language="en"))
    assert note.endswith("leave out handles, or write “harb*”.")


def suggested(*texts):
    return [finding.kind.id for finding in survey(wordheft.Corpus.from_texts(texts)) if finding.is_suggested]


def test_only_what_the_corpus_has_is_suggested():
    assert suggested(HEARING + "Chair Ada Marsh:\nNo.") == ["speaker-labels", "speaker-names", "brackets"]
    assert suggested("We won. (Applause) " * 3, "We lost (badly).") == ["brackets"]
    assert suggested(*(f"Hello {word}\nSent from my phone" for word in "xyz")) == ["recurring-lines"]
    assert suggested("Ports: a study\nA support vector machine (SVM) is used [1].", "Other text") == []
    assert suggested("RT @ann: late", "@bo Yes", "Ask @cy") == ["handles"]
    assert suggested("RT is a channel", "Write to ann@example.org", "Ask @cy") == []


def test_one_interrupted_speech_is_found_among_many():
    speeches = [f"{word * 3} {SPEECH * 30}" for word in "abcdefghijklmnopqrstuvwxyz" * 4]
    speeches[1] = f"The President. {SPEECH}\n\nAudience members. Boo!\n\n" * 3
    assert "speaker-labels" in suggested(*speeches)

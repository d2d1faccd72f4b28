"""Subtitles and chats: speech is the text, and the speaker a label."""

import pytest
from files.builders import corpus_of, texts, word_file

from wordheft.corpus.labels.corpus_labels import label_of
from wordheft.errors import WordheftError

TURNS = [("Mara Quill", "The boiler failed again."), ("Tom Vetch", "Fish & chips?"), ("Mara Quill", "Yes.")]
SUBTITLES = {
    "teams.vtt": "WEBVTT\n\nNOTE made by a machine\n\nab-1/0\n00:00.000 --> 00:02.000 align:start\n"
    "<v Mara Quill>The boiler</v>\n"
    "\nab-1/1\n00:02.000 --> 00:04.000\n<v Mara Quill>failed <i>again</i>.</v>\n\n"
    "00:05.000 --> 00:09.000\n<v.loud Tom Vetch>Fish &amp; chips?\n<v Mara Quill>Yes. [laughter]\n",
    "zoom.vtt": "WEBVTT\n\n1\n00:00:00.000 --> 00:00:04.000\nMara Quill: The boiler failed again.\n\n"
    "2\n00:00:05.000 --> 00:00:09.000\nTom Vetch: Fish & chips?\n\n"
    "3\n00:00:10.000 --> 00:00:14.000\nMara Quill: Yes.\n",
    "film.srt": "1\r\n00:00:00,000 --> 00:00:04,000\r\n"
    "{\\an8}- Mara Quill: The boiler\r\nfailed again.\r\n\r\n"
    '2\r\n00:00:05,000 --> 00:00:09,000\r\n<font color="red">[Tom Vetch]: Fish & chips?</font>\r\n'
    "3\r\n00:00:10,000 --> 00:00:14,000\r\n(door slams)\r\nMara Quill: Yes.\r\n",
}
SUBTITLES["saved.txt"] = SUBTITLES["film.srt"]
CHATS = {
    "android.txt": "13/05/2025, 09:09 - Messages and calls are end-to-end encrypted. Tap to learn more.\n"
    '13/05/2025, 09:09 - Tom Vetch changed the group name to "Plans: May"\n'
    "13/05/2025, 09:10 - Mara Quill: The boiler failed again.\n"
    "13/05/2025, 09:11 - Tom Vetch: <Media omitted>\n"
    "13/05/2025, 09:12 - Tom Vetch: Fish & chips? <This message was edited>\n"
    "13/05/2025, 09:13 - Tom Vetch: This message was deleted\n13/05/2025, 09:14 - Mara Quill: Yes.\n",
    "iphone.txt": "[5/13/25, 9:10:00\u202fAM] Mara Quill: The boiler failed again.\n"
    "\u200e[5/13/25, 9:11:00\u202fAM] Tom Vetch: \u200eBild weggelassen\n"
    "[5/13/25, 9:12:00\u202fAM] ~\u202fTom Vetch: Fish & chips?\n"
    "[5/13/25, 9:14:00\u202fAM] Mara Quill: Yes.\n",
    "german.txt": "13.05.25, 09:10 - Mara Quill: The boiler failed again.\n"
    "13.05.25, 09:11 - Tom Vetch: IMG-1.jpg (Datei angehängt)\n"
    "Fish & chips?\n13.05.25, 09:14 - Mara Quill: Yes.",
    "zoom.txt": "09:10:00 From Mara Quill to Everyone:\n\tThe boiler failed again.\n"
    "09:12:00\t From  Tom Vetch : Fish & chips?\n09:14:00 From Mara Quill to Everyone:\n\tYes.\n",
    "discord.txt": "=====\nGuild: Home\n=====\n\n[13/05/2025 09:10] Mara Quill\nThe boiler failed again.\n\n"
    "[13/05/2025 09:12] Tom Vetch\nFish & chips?\n\n[13/05/2025 09:14] Mara Quill\nYes.\n",
}
CHATS["otter.txt"] = "".join(f"{name}  0:0{n}\n{text}\n\n" for n, (name, text) in enumerate(TURNS))
CHATS["otter-with-summary.txt"] = (
    "Boiler\nTue, May 13, 2025\nSUMMARY KEYWORDS\nboiler, fish\nSPEAKERS\nMara, Tom\n" + CHATS["otter.txt"]
)
CHATS["rev.txt"] = "".join(f"{name} (00:0{n}):\n{text}\n\n" for n, (name, text) in enumerate(TURNS))
CHATS["word.txt"] = "Audio file\nboiler.m4a\nTranscript\n" + "".join(
    f"00:00:0{n} {name}\n{text}\n" for n, (name, text) in enumerate(TURNS)
)
SUBTITLES["teams.txt"] = "".join(f"0:0:0.0 --> 0:0:4.250\n{name}\n{text}\n" for name, text in TURNS)
CUES = [f"0:0:{n}.0 --> 0:0:{n}.900\n{name}\n{text}" for n, (name, text) in enumerate(TURNS)]
IN_WORD = {
    "cues.docx": word_file(*CUES),
    "a-paragraph-a-line.docx": word_file(*"\n".join(CUES).split("\n")),
    "meeting.docx": word_file(
        *("Boiler meeting", "May 13, 2025, 9:10AM", "2m 5s", "Mara Quill started transcription"),
        *(f"\n{name}   0:0{n}\n{text}" for n, (name, text) in enumerate(TURNS)),
        "Mara Quill stopped transcription",
    ),
}
IN_TEI = {
    "play.xml": "<TEI><text><front><castList><castItem>Tom</castItem></castList></front><body>"
    "<sp who='#mq'><speaker>Mara Quill.</speaker><p>The boiler <stage>(sighs)</stage>failed again.</p></sp>"
    "<stage>Enter</stage><sp><speaker><hi>Tom</hi> Vetch:</speaker><l>Fish &amp; chips?</l></sp>"
    "<sp>\n<speaker>Mara Quill</speaker>\n<p>Yes.<note>So in print.</note></p></sp></body></text></TEI>",
    "spoken.tei": "<t:TEI><t:u who='#Mara Quill'>The boiler<t:vocal><t:desc>cough</t:desc></t:vocal>"
    "failed again.</t:u><t:u who='Tom Vetch'><t:seg>Fish &amp; chips?</t:seg></t:u>"
    "<t:u who='#Mara Quill'>Yes.</t:u></t:TEI>",
}
TRANSCRIPTS = SUBTITLES | CHATS | IN_WORD | IN_TEI


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_only_speech_counts_and_the_speaker_is_a_label(name):
    files = {name: TRANSCRIPTS[name]}
    whole, turns = corpus_of(files), corpus_of(files, turns=True)
    assert (whole.documents, texts(whole)) == ((name,), ["\n\n".join(text for _, text in TURNS)])
    assert list(zip(turns.metadata["speaker"], texts(turns), strict=True)) == TURNS
    grouped = corpus_of(files, group_by="Speaker")
    assert (grouped.documents, grouped.text(1)) == (("Mara Quill", "Tom Vetch"), "Fish & chips?")


@pytest.mark.parametrize("name", ["android.txt", "iphone.txt", "german.txt", "discord.txt"])
def test_a_message_has_its_date(name):
    dates = label_of(corpus_of({name: CHATS[name]}, turns=True), "date")
    assert (str(dates.points[0]), dates.question) == ("2025-05-13T09:10:00", None)


def test_a_message_may_have_several_lines():
    chat = "03/05/2025, 09:10 - Nell: We meet\n10:30 place: the gate\n03/05/2025, 09:11 - Omar: Good\n"
    assert texts(corpus_of({"a.txt": chat}, turns=True)) == ["We meet\n10:30 place: the gate", "Good"]


def test_captions_that_scroll_count_once():
    lines = [" \nthe<00:00:00.500><c> boiler</c>", "the boiler\n ", "the boiler\nfailed", "failed\nagain"]
    cues = "".join(f"00:00:0{n}.000 --> 00:00:0{n + 1}.000\n{line}\n\n" for n, line in enumerate(lines))
    assert texts(corpus_of({"a.vtt": f"WEBVTT\nKind: captions\n\n{cues}"})) == ["the boiler failed again"]


def test_a_colon_in_speech_names_no_speaker_and_a_number_is_speech():
    lines = ["One more thing: the boiler.", "1984", "It failed."]
    cues = "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{line}\n\n" for n, line in enumerate(lines))
    assert texts(corpus_of({"a.srt": cues})) == ["One more thing: the boiler.\n\n1984 It failed."]


@pytest.mark.parametrize(
    "text",
    [
        "2025-05-13 09:10:00 INFO: started\n2025-05-13 09:10:01 ERROR: stopped\n",
        "09:00 Welcome: the chair\n09:30 Talk: on boilers\n10:00 Break\n",
        "Mara: The boiler failed.\nTom: Again?\nMara: Yes.\n",
    ],
)
def test_logs_agendas_and_plays_stay_texts(text):
    assert texts(corpus_of({"a.txt": text})) == [text]


def test_the_guess_is_named_and_can_be_overruled():
    files = {"android.txt": CHATS["android.txt"], "talk.txt": "Mara: It failed.\nTom: Again?\nReally?\n"}
    assert corpus_of(files).notes == (
        "android.txt: read as a chat.",
        "android.txt: left out 4 notices of the app.",
    )
    corpus = corpus_of(files, txt_as={"android.txt": "text", "talk.txt": "chat"}, turns=True)
    assert texts(corpus) == [CHATS["android.txt"], "It failed.", "Again?\nReally?"]


def test_a_word_file_is_read_as_it_is_told():
    files = {"cues.docx": IN_WORD["cues.docx"], "talk.docx": word_file("Mara: It failed.", "Tom: Again?")}
    assert texts(corpus_of(files))[1] == "Mara: It failed.\n\nTom: Again?"
    corpus = corpus_of(files, txt_as={"cues.docx": "text", "talk.docx": "chat"})
    assert texts(corpus) == ["\n\n".join(CUES), "It failed.\n\nAgain?"]
    assert corpus_of(files, txt_as="table").documents == ("cues.docx", "talk.docx")


def test_a_novel_with_a_scene_in_it_keeps_its_narration():
    story = "The players came to the barn at dusk, and the whole village sat down to hear them."
    novel = f"<TEI><p>{story}</p><sp><speaker>King</speaker><l>Who knocks?</l></sp></TEI>"
    assert texts(corpus_of({"a.xml": novel})) == [f"{story}\n\nKing\n\nWho knocks?"]


@pytest.mark.parametrize("name", ["zoom.vtt", "cues.docx", "play.xml"])
def test_a_whole_transcript_points_to_its_turns_for_the_speaker(name):
    with pytest.raises(WordheftError, match="make each turn a document"):
        label_of(corpus_of({name: TRANSCRIPTS[name]}), "speaker")


@pytest.mark.parametrize("turns", [False, True])
def test_a_table_labels_transcripts_too(turns):
    corpus = corpus_of({"a.vtt": SUBTITLES["zoom.vtt"], "about.csv": "file,team\na.vtt,red\n"}, turns=turns)
    assert set(corpus.metadata["team"]) == {"red"}

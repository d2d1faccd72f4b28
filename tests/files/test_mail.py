"""E-mail: what each sender wrote is the text, and the headers are labels."""

import io
from email.message import EmailMessage

import openpyxl
import pytest
from files.builders import corpus_of, texts

from wordheft.corpus.labels.corpus_labels import label_of
from wordheft.export.tagged_table import tagged_table
from wordheft.files.limits import LimitError

SAID = "The sluice by the café is stuck."
FROM_LINE = b"From nell@example.org Tue May 13 09:10:00 2025\n"


def message(text=SAID, subject="Sluice", sender="Nell Öst <nell@example.org>", **options):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = sender, "desk@example.org", subject
    mail["Date"] = "Tue, 13 May 2025 09:10:00 +0200"
    mail.set_content(text, **options)
    return mail


def mailbox(*messages):
    return b"\n".join(FROM_LINE + bytes(each) for each in messages)


def with_html_and_attachment():
    mail = message(cte="quoted-printable")
    mail.add_alternative(f"<div dir='ltr'>{SAID}</div>", subtype="html")
    mail.add_attachment("minutes of the meeting", filename="minutes.txt")
    mail.add_attachment(b"\x89PNG", "image", "png")
    return mail


def with_a_stub_for_plain_text():
    mail = message("See HTML")
    mail.add_alternative(f"<p>{SAID}</p>", subtype="html")
    return mail


EIGHT_BIT = bytes(message(cte="8bit"))
SAVED = {
    "base64.eml": bytes(message(cte="base64", charset="iso-8859-1")),
    "both.eml": bytes(with_html_and_attachment()),
    "padded.eml": bytes(message(cte="quoted-printable")).replace(b"printable\n", b"printable \n"),
    "stub.eml": bytes(with_a_stub_for_plain_text()),
    "html.EML": bytes(message(f"<style>p {{color: red}}</style><p>{SAID}</p>", subtype="html")),
    "windows.eml": b"\xef\xbb\xbf\r\n" + EIGHT_BIT.replace(b"\n", b"\r\n"),
    "wide.eml": EIGHT_BIT.decode().encode("utf-16"),
    "undeclared.eml": EIGHT_BIT.replace(b'; charset="utf-8"', b""),
    "unknown-charset.eml": EIGHT_BIT.replace(b'"utf-8"', b'"x-unknown"'),
    "raw-header.eml": EIGHT_BIT.replace(b"=?utf-8?q?=C3=96st?=", "Öst".encode()),
    "one.mbox": mailbox(message()),
    "Inbox": mailbox(message()),
    "archive.txt": mailbox(message(cte="8bit", charset="iso-8859-1")).decode("latin-1"),
    "source.txt": EIGHT_BIT,
}


@pytest.mark.parametrize("name", SAVED)
def test_a_message_is_its_text_with_sender_and_date(name):
    corpus = corpus_of({name: SAVED[name]})
    assert (corpus.documents, texts(corpus)) == (("Sluice",), [SAID])
    assert list(corpus.metadata["sender"]) == ["Nell Öst"]
    assert str(label_of(corpus, "date").points[0]) == "2025-05-13T09:10:00"


def test_a_mailbox_without_an_ending_is_held_to_the_limit(monkeypatch):
    monkeypatch.setenv("WORDHEFT_MAX_TEXT_MB", "0.001")
    with pytest.raises(LimitError):
        corpus_of({"Inbox": mailbox(message()) + b"\n" * 2000})


OUTLOOK = (
    "From: Nell <nell@example.org>\nSent: Tuesday, May 13, 2025 9:10 AM\nTo: Desk\nSubject: Sluice\n\nStuck."
)
REPLIES = [
    "We oiled it.\n\nOn Tue, 13 May 2025 at 09:10, Nell <nell@example.org> wrote:\n> Stuck.\n>\n>> Is it?\n",
    "We oiled it.\n\nOn Tue, May 13, 2025, Nell Öst <\nnell@example.org> wrote:\n\n> Stuck.",
    "Am 13.05.2025 um 09:10 schrieb Nell:\n> Stuck.\n\nWe oiled it.\n-- \nOmar, Harbour Office\n",
    "Nell wrote:\n> Stuck.\nWe oiled it.\n",
    "We oiled it.\n\n2025年5月13日 9:10 Nell <nell@example.org>:\n> Stuck.",
    "We oiled it.\n\n    On Tuesday, May 13, 2025, 09:10, Nell wrote:\n\nStuck.",
    f"We oiled it.\n\n-----Original Message-----\n{OUTLOOK}",
    f"We oiled it. [cid:logo.png]\n________________________________\n{OUTLOOK}",
    "We oiled it.\n\n*Von:* Nell\n*Gesendet:* 13. Mai 2025\n*An:* Desk\n\nStuck.",
    "<div>We oiled it.</div><div>On 13 May 2025, Nell wrote:<br></div>"
    "<blockquote type=cite><p>Stuck.</p><blockquote>Is it?</blockquote>Still.</blockquote>",
    "<p>We oiled it.</p><hr><div><b>From:</b> Nell<br><b>Sent:</b> 13 May 2025<br>To: Desk</div>Stuck.",
]


@pytest.mark.parametrize("reply", REPLIES)
def test_a_reply_counts_without_what_it_quotes(reply):
    answer = message(reply, "RE: Sluice", subtype="html" if reply[0] == "<" else "plain")
    corpus = corpus_of({"inbox.mbox": mailbox(message(), answer)})
    assert (corpus.documents, texts(corpus)) == (("Sluice", "RE: Sluice"), [SAID, "We oiled it."])


def test_answers_between_quotations_all_count():
    reply = (
        "In 2024 we oiled it twice\n\nOn 13 May 2025, Nell wrote:\n> Stuck?\nYes.\n> Since when?\nMarch.\n"
    )
    text = texts(corpus_of({"a.eml": bytes(message(reply, "Re: Sluice"))}))[0]
    assert " ".join(text.split()) == "In 2024 we oiled it twice Yes. March."


def test_what_is_forwarded_counts_without_its_headers():
    forward = message(f"See below.\n\n---------- Forwarded message ---------\n{OUTLOOK}", "Fwd: Sluice")
    assert texts(corpus_of({"a.eml": bytes(forward)}))[0].split() == ["See", "below.", "Stuck."]


@pytest.mark.parametrize(
    "text",
    [
        "From: Nell\nPhone: 123\nMessage: The sluice is stuck.",
        "It is stuck.\n\nFrom now on, at 9:10, oil it.\nNote: use <b> grease.",
    ],
)
def test_a_first_message_stays_whole(text):
    assert texts(corpus_of({"inbox.mbox": mailbox(message(text), message())})) == [text, SAID]


def test_a_long_list_of_addresses_is_no_quotation():
    text = "From: the guest list\n" + "\n".join(f"a{n}@example.org, b{n}@example.org" for n in range(500))
    assert texts(corpus_of({"a.eml": bytes(message(text, "Re: Guests"))})) == [text]


def test_many_messages_share_one_note():
    files = {f"{n}.eml": bytes(message(f"Gate {n} &amp; more", f"Gate {n}")) for n in range(30)}
    corpus = corpus_of(
        files | {"quote.eml": bytes(message("> Stuck.", "Re: Sluice")), "letter.eml": "Dear Nell, hello."}
    )
    assert len(corpus) == 30 and len(corpus.notes) == 1
    assert [file.reason[:24] for file in corpus.skipped] == [
        "it holds no text of its ",
        "it does not start with t",
    ]


def test_a_table_labels_messages_by_their_files():
    corpus = corpus_of(
        {"a.eml": EIGHT_BIT, "b.eml": EIGHT_BIT, "t.csv": "file,team\nb.eml,red\na.eml,blue\n"}
    )
    assert list(corpus.metadata["team"]) == ["blue", "red"]


def test_tagged_messages_share_one_sheet():
    tagged = tagged_table(corpus_of({"a.eml": EIGHT_BIT, "b.eml": EIGHT_BIT}), ["sluice", "café"], ".xlsx")
    [sheet] = openpyxl.load_workbook(io.BytesIO(tagged.data))
    assert [row[-1] for row in sheet.values][1:] == ["sluice", "café"]


def test_a_message_without_a_subject_is_named_by_its_file():
    assert corpus_of({"a.mbox": mailbox(message(), message(subject=""))}).documents == ("Sluice", "a.mbox:2")


def test_the_subject_can_be_counted_too():
    assert texts(corpus_of({"a.eml": EIGHT_BIT}, text_columns=("subject", "text"))) == [f"Sluice\n\n{SAID}"]


@pytest.mark.parametrize(
    "text",
    [
        "I checked. In the 2019 audit the inspector wrote:\n“The fund is empty.”\n\nSo we publish.",
        "The trip:\nFrom: Leeds\nTo: London\nDate: 5 March 2025\n\nBring the oil.",
    ],
)
def test_a_reply_keeps_what_only_resembles_a_quotation(text):
    assert texts(corpus_of({"a.eml": bytes(message(text, "Re: Sluice"))})) == [text]


def test_what_a_first_message_quotes_is_a_part_of_it():
    release = message("<p>The mayor said:</p><blockquote>It is stuck.</blockquote>", subtype="html")
    assert texts(corpus_of({"a.eml": bytes(release)}))[0].split()[3:] == ["It", "is", "stuck."]


@pytest.mark.parametrize("separator", [b"From \r\n", b"From - \n", b"From - Tue May 13 09:10:00 2025\n"])
def test_messages_stay_apart_without_a_date_between_them(separator):
    assert texts(corpus_of({"a.mbox": (separator + bytes(message()) + b"\n") * 3})) == [SAID] * 3


def test_messages_are_tagged_in_the_table_that_labels_them():
    corpus = corpus_of(
        {"a.eml": EIGHT_BIT, "b.eml": EIGHT_BIT, "t.csv": "file,team\nb.eml,red\na.eml,blue\n"}
    )
    book = openpyxl.load_workbook(io.BytesIO(tagged_table(corpus, ["sluice", "café"], ".xlsx").data))
    assert ("b.eml", "red", "café") in [row for sheet in book for row in sheet.values]

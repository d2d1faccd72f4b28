import re
import textwrap

import numpy as np
import pytest
from groups.labelled import labelled, random_rows
from scoring.makers import WORDS

from wordheft.counts.counting import select_rows
from wordheft.ranking.concordance import concordance_table, documents_table, every_hit
from wordheft.ranking.quotes import marks_in, quoted_text
from wordheft.text.tokens import pieces

LONG_LINE = (
    "The ferry, which the council had bought from a yard in the north on the day I arrived, was late again."
)


def quote(text, language="en", reach=0):
    """Around the text's “ferry”."""
    start = text.index("ferry")
    counts = labelled([text], {"language": language})
    return str(quoted_text(counts, 0).around((start, start + 5), reach=reach))


@pytest.mark.parametrize(
    ("language", "before", "sentence", "after"),
    [
        ("en", "It rained. ", "Mr. Smith and Dr. J. A. Jones took the ferry to St. Ives.", " It sank."),
        (
            "en",
            "He left the U.S. ",
            "The U.S. Navy paid $3.5 million for ferry No. 5 in 2012.",
            " Congress agreed.",
        ),
        ("en", "She said “No.” ", "He said, “Take the ferry.”", " They left."),
        ("en", "", '"Is the ferry late?" Anna asked.', " It was."),
        ("en", "Items:\n\n", "1. The ferry costs approx. ten pounds... Maybe twelve.[3]", " Nobody minds."),
        ("en", "Harbour news\n", "The ferry is late", "\n\nNext comes the budget."),
        ("en", "love it. ", "ferry was late again!!", " never mind"),
        ("en", "", "slow ferry bad coffee never again 😡", ""),
        (
            "de",
            "Gut. ",
            "Am 3. Oktober fuhr z. B. Die Linke mit der ferry für 2 Mio. Euro.",
            " Das war teuer.",
        ),
        (
            "de",
            "Gut.\n(Beifall)\n",
            "Wir wollen die ferry\n(Beifall bei der SPD)\nEnde Mai kaufen.",
            "\nDanke.",
        ),
        ("fr", "Bon. ", "Il a dit : « Le ferry est en retard. »", " Nous attendons."),
        ("zh", "下雨了。", "他说：“ferry 晚了！”", "我们等着。"),
        ("ar", "هل تأخرت؟ ", "وصلت ferry متأخرة، ثم غادرت؟", " نعم."),
    ],
)
def test_a_quote_is_its_whole_sentence(language, before, sentence, after):
    assert quote(before + sentence + after, language) == " ".join(sentence.split())


@pytest.mark.parametrize("width", range(40, 80, 3))
def test_wrapped_lines_end_no_sentence(width):
    assert quote(textwrap.fill(f"It rained all day. {LONG_LINE} Nobody was surprised.", width)) == LONG_LINE


def test_a_word_that_a_line_breaks_is_mended():
    text = "Die ferry für Menschen-\nund Tiertransporte ist unter-\nwegs nach Nordrhein-\nWestfalen."
    assert (
        quote(text, "de")
        == "Die ferry für Menschen- und Tiertransporte ist unterwegs nach Nordrhein-Westfalen."
    )


def test_a_text_without_sentences_is_cut_between_words_and_says_so():
    found = quote("harbour " * 1000 + "ferry" + " harbour" * 1000)
    assert re.fullmatch(r"… (harbour ){20,30}ferry( harbour){20,30} …", found)


def test_a_passage_grows_by_whole_sentences():
    text = "One came first. Two came next. The ferry came. Four came after. Five came last."
    assert quote(text, reach=5) == "Two came next. The ferry came. Four came after."
    assert quote(text, reach=500) == text


def test_every_sentence_of_a_long_text_is_found():
    sentences = [f"Mr. {'Li' * (n % 7 + 1)} took ferry number {n + 1000}." for n in range(1500)]
    table = concordance_table(every_hit(labelled([" ".join(sentences)]), "ferry"), np.arange(1500))
    assert table["sentence"].tolist() == sentences


@pytest.mark.parametrize("seed", range(4))
def test_the_marks_are_those_of_a_plain_search(seed, monkeypatch):
    monkeypatch.setattr(pieces, "BATCH_PIECES", 150)
    texts, parties = random_rows(seed)
    counts, documents = select_rows(labelled(texts, party=parties), np.arange(5, 30)), np.arange(seed, 25, 2)
    patterns = {WORDS[3]: WORDS[3], f"{WORDS[0]} {WORDS[1]}": f"{WORDS[0]} {WORDS[1]}"}
    patterns[f"{WORDS[7][:-1]}*"] = rf"{WORDS[7][:-1]}\w*"
    expected = [
        sorted(
            found.span() for each in patterns.values() for found in re.finditer(rf"\b{each}\b", texts[row])
        )
        for row in documents + 5
    ]
    assert list(marks_in(counts, documents, list(patterns))) == expected
    assert any(expected)
    assert list(marks_in(counts, documents, [])) == [[]] * len(documents)


def test_a_short_document_stands_whole_and_a_long_one_by_its_first_hit():
    filler = "It rained all day. " * 40
    counts = labelled(
        ["Bad. Late ferry.", f"{filler}The ferries sank. A ferry came.", filler], stars=[1, 2, 3]
    )
    table = documents_table(counts, np.arange(3), ["ferr*"])
    assert list(table) == ["document", "passage", "stars"]
    assert table["passage"].tolist() == ["Bad. Late ferry.", "The ferries sank.", filler[: 19 * 11].strip()]

"""References, feeds and news articles: a document for each record."""

import pytest
from files.builders import corpus_of, texts, word_file

from wordheft.corpus.labels.corpus_labels import label_of
from wordheft.errors import WordheftError
from wordheft.files import limits

TITLES = ("Eels in Müller's weir", "Moss on slate")
TEXTS = ["Eels in Müller's weir\n\nOf the eels, 40% passed the weir at night.", "Moss on slate\n\nMoss grew."]
RIS = (
    "TY  - JOUR\nAU  - Quill, Mara\nAU  - Vetch, Tom\nT1  - Eels in Müller's weir\nPY  - 2018/03/01/\n"
    "N2  - Of the eels, 40% passed\nthe weir at night.\nKW  - eel\nweir\nER  - \n\n"
    "TY  - BOOK\nTI  - Moss on <i>slate</i>\nY1  - 2020\nAB  - <i>Moss</i> grew.\nER  -"
)
PUBMED = (
    "\nPMID- 1\nDP  - 2018 Mar\nTI  - Eels in Müller's\n      weir\nAB  - Of the eels, 40% passed\n"
    "      the weir at night.\nFAU - Quill, Mara\nAU  - Quill M\nFAU - Vetch, Tom\nPHST- 2017 [received]\n\n"
    "PMID- 2\nDP  - 2020\nTI  - Moss on slate\nAB  - Moss grew.\n"
)
WEB_OF_SCIENCE = (
    "\ufeffFN Clarivate Analytics Web of Science\nVR 1.0\nPT J\nAU Quill, M\n   Vetch, T\nAF Quill, Mara\n"
    "   Vetch, Tom\nTI Eels in Müller's\n   weir\nAB Of the eels, 40% passed the weir\n   at night.\n"
    "CR Other A, 1999, J EELS\nPY 2018\nER\n\nPT B\nTI Moss on slate\nAB Moss grew.\nPY 2020\nER\n\nEF"
)
BIBTEX = (
    "Scopus\nEXPORT DATE: 13 May 2025\n\n@ARTICLE{Quill2018,\n  Author = {Quill, Mara and Vetch, Tom},\n"
    "  Title = {{Eels} in M{\\\"u}ller's weir},\n  % checked\n  year = 2018,\n"
    "  abstract = {Of the \\emph{eels}, 40% passed\n    the weir at night.}\n}\n"
    '@book{Quill2018, title = "Moss on {slate}", date = {2020-01-05}, abstract = {Moss grew.}}\n'
)
REFERENCES = {"a.ris": RIS, "a.nbib": PUBMED, "a.ciw": WEB_OF_SCIENCE, "a.bib": BIBTEX}
REFERENCES |= {f"{name}.txt": text for name, text in REFERENCES.items()}
REFERENCES["jstor.txt"] = f"Provider: An archive\nContent: text/plain\n\n{RIS}".replace("\n", "\r\n")
REFERENCES["retyped.ris"] = RIS.replace("  - ", "\xa0 –\xa0")
REFERENCES["abstract-set.txt"] = (
    "1. J Eels. 2018 Mar;4(2):1-9. doi:\n10.1000/1.\n\nEels in Müller's\nweir\n\n[Article in German]\n\n"
    "Quill M(1), Vetch T(1)(2).\n\nAuthor information:\n(1)Weir.\n\nComment in\n    Eels. 2019.\n\n"
    "Of the eels, 40% passed \nthe weir at night.\n\n© 2018 The authors.\n\nDOI: 10.1000/1\n"
    "PMID: 1 [Indexed for MEDLINE]\n\nConflict of interest statement: None.\n\n\n"
    "2. Moss Lett. 2020;1:3.\n\nMoss on slate\n\nOst N.\n\nMoss grew.\n\nPMID: 2\n"
)
REFERENCES["unended.ris"] = RIS.replace("ER  - \n", "").removesuffix("ER  -")


@pytest.mark.parametrize("name", REFERENCES)
def test_a_reference_is_its_title_and_abstract(name):
    corpus = corpus_of({name: REFERENCES[name]})
    assert (corpus.documents, texts(corpus)) == (TITLES, TEXTS)
    assert list(corpus.metadata["year"]) == ["2018", "2020"]
    assert corpus.metadata["authors"][0] in ("Quill, Mara; Vetch, Tom", "Quill M; Vetch T")


def test_a_reference_without_an_abstract_counts_by_its_title():
    corpus = corpus_of({"a.ris": "TY  - BOOK\nTI  - Moss on slate\nER  - \n"})
    assert texts(corpus) == ["Moss on slate"] and "by its title alone" in corpus.notes[0]


def test_the_abstract_alone_can_be_chosen():
    corpus = corpus_of({"a.nbib": PUBMED}, text_columns="abstract")
    assert (corpus.documents, corpus.text(1)) == (TITLES, "Moss grew.")


def test_a_broken_entry_is_named_and_the_others_are_read(capsys):
    corpus = corpus_of({"a.bib": "@misc{a,\n title = {Never closed,\n\n" + BIBTEX})
    assert corpus.documents == TITLES and "entry on line 1," in corpus.notes[0]
    assert not capsys.readouterr().err


def test_a_file_without_records_says_so():
    with pytest.raises(WordheftError, match="no records of RIS"):
        corpus_of({"a.ris": "Eels pass the weir."})


RSS = """<?xml version="1.0" encoding="ISO-8859-1"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><title>River</title>
<item><title>Eels in Müller's weir</title><pubDate>Tue, 13 May 2025 09:10:00 +0200</pubDate>
<description>Of the eels</description><content:encoded><![CDATA[<ul><li>Of the <a href="/e">eels</a>,
40% passed the weir at&#32;night.</li></ul><script>count()</script>]]></content:encoded></item>
<item><title>Moss on slate</title><description>&lt;strong&gt;Moss&lt;/strong&gt; grew.</description></item>
</channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>River</title>
<entry><title>Eels in Müller's weir</title><updated>2025-05-13T09:10:00+02:00</updated><content type="xhtml">
<div xmlns="http://www.w3.org/1999/xhtml"><p>Of the <b>eels</b>, 40% passed the weir at night.</p></div>
</content></entry><entry><title type="html">Moss on &lt;i&gt;slate&lt;/i&gt;</title>
<summary>Moss grew.</summary></entry></feed>"""
FEEDS = {"a.xml": RSS.encode("latin-1"), "a.rss": RSS.encode("latin-1"), "a.atom": ATOM}


@pytest.mark.parametrize("name", FEEDS)
def test_each_item_of_a_feed_is_a_document(name):
    corpus = corpus_of({name: FEEDS[name]})
    assert (corpus.documents, texts(corpus)) == (TITLES, TEXTS)
    assert str(label_of(corpus, "date").points[0]) == "2025-05-13T09:10:00"


def test_a_feed_opens_no_file_that_it_names(tmp_path):
    (other := tmp_path / "other.xml").write_text("unasked")
    declared = f'<!DOCTYPE feed [<!ENTITY more SYSTEM "{other.as_uri()}">]>'
    corpus = corpus_of({"a.atom": declared + ATOM.replace("grew.", "grew.&more;"), "path.rss": str(other)})
    assert corpus.documents == TITLES and "unasked" not in corpus.text(1)
    assert "XML is broken" in corpus.skipped[0].reason


def test_a_feed_is_held_to_the_limits_on_xml():
    with pytest.raises(WordheftError, match="nested more than"):
        corpus_of({"a.rss": ATOM.replace("Moss grew.", "<b>" * 10_001)})


def article(text, day):
    headline, body = text.split("\n\n")
    return [
        *(headline, "The River Post", f"May {day}, 2025 Tuesday", "Edition 1", "Copyright 2025 River Press"),
        *("Section:\xa0NEWS; Pg. 2", "Length:\xa09 words", "Byline:\xa0Mara Quill", "Body", body),
        *("Classification", "Language:\xa0ENGLISH", "Subject: EELS (90%)", f"Load-Date:\xa0May {day}, 2025"),
        "End of Document",
    ]


def old_article(text, number):
    headline, body = text.split("\n\n")
    return [
        *(
            f"      {number} of 2 DOCUMENTS",
            "    The River Post",
            f"   May {12 + number}, 2025 Tuesday\n  Edition 1",
        ),
        *(headline, "BYLINE: Mara Quill", "SECTION: NEWS; Pg. 2", "LENGTH: 9 words", "DATELINE: Weir", body),
        *(
            "LOAD-DATE: May 20, 2025",
            "LANGUAGE: ENGLISH",
            "   Copyright 2025 River Press\n  All Rights Reserved",
        ),
    ]


ARTICLES = [*article(TEXTS[0], 13), *article(TEXTS[1], 14)]
COVER = ["Date and Time: Friday, May 16, 2025", "Job Number: 1", "Documents (2)", "1. Eels", "2. Moss"]
NEWS = {
    "Files (2).DOCX": word_file(*ARTICLES),
    "cover.docx": word_file(*COVER, *["Search Terms: eels or moss"] * 900, *ARTICLES),
    "saved.txt": "\r\n".join(ARTICLES),
    "old.TXT": "\n\n".join(["Download Request: 1-2", *old_article(TEXTS[0], 1), *old_article(TEXTS[1], 2)]),
}


@pytest.mark.parametrize("name", NEWS)
def test_each_article_of_a_news_export_is_a_document(name):
    corpus = corpus_of({name: NEWS[name]})
    assert (corpus.documents, texts(corpus)) == (TITLES, TEXTS)
    assert list(corpus.metadata.iloc[1]) == ["The River Post", "May 14, 2025", "NEWS", "Mara Quill"]


@pytest.mark.parametrize(
    "text",
    [
        "Style guide\n\nBody\n\nUse eleven points.\n\nEnd of Document\n",
        "From: The warden\nTo: All staff\nDate: 13 May 2025\nSubject: Eels\n\nThe weir is closed.\n",
        "PT A\nwalks on Mondays.\n\nTY - thank you - is all she wrote.\n",
        "Our handbook says how to cite. " * 10 + "\n@book{a,\n title = {Moss}}\n",
        "Our handbook says how to cite. " * 10 + f"\n{RIS}",
    ],
)
def test_prose_that_resembles_records_stays_one_text(text):
    assert texts(corpus_of({"a.txt": text})) == [text]


def test_the_guess_is_named_and_can_be_overruled():
    assert corpus_of({"a.txt": PUBMED}).notes == ("a.txt: read as references.",)
    assert texts(corpus_of({"a.txt": PUBMED}, txt_as="text")) == [PUBMED]


MAILBOX = "From a Tue May 13 09:10:00 2025\nFrom: a\n\nEels.\n\n" * 2


@pytest.mark.parametrize("name", ["a.ris", "a.bib", "a.nbib.txt", "a.atom", "saved.txt", "a.mbox"])
def test_the_limit_on_documents_holds(name, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENTS", 1)
    with pytest.raises(WordheftError, match="limit of 1 documents"):
        corpus_of({name: (REFERENCES | FEEDS | NEWS | {"a.mbox": MAILBOX})[name]})


def test_a_citation_inside_an_abstract_is_no_word():
    entry = r"@article{a, title = {Dams}, abstract = {They hold \cite[p.~3]{old} water \ref{fig}}}"
    assert corpus_of({"a.bib": entry}).text(0).split() == ["Dams", "They", "hold", "water"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.ris", "TY  - JOUR\nTI  - Dams\n\x1b[31mAB  - They hold water\x1b[0m\nER  - \n"),
        ("a.bib", "@article{a,\ntitle = {Dams},\n\x1b[31mabstract = {They hold water},\x1b[0m\n}"),
    ],
)
def test_a_terminal_s_colour_codes_cost_no_field(name, text):
    assert corpus_of({name: text}).text(0).split() == ["Dams", "They", "hold", "water"]

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from reading.builders import body, corpus_of, pdf, saved, texts


def paragraphs(name, data):
    return corpus_of({name: data}).text(0).split("\n\n")


def test_markdown_gives_its_prose():
    markdown = (
        "---\nlayout: post\n---\n# The *harbour*\nSee [the ferry](https://example.org/x) ![logo](a.png)&amp; "
        "the `gate`.[^1]\n\n- one\n- [x] two\n\n| a | b |\n|---|---|\n| c | d |\n\n```\nimport os\n```\n"
        "<script>alert(1)</script>\n\n> Tier-\n> haltung\n\n[ref]: https://example.org\n"
    )
    expected = [
        "The harbour",
        "See the ferry & the gate.",
        "one",
        "two",
        "a",
        "b",
        "c",
        "d",
        "Tier-\nhaltung",
    ]
    assert paragraphs("a.md", markdown) == expected


def test_html_gives_its_prose_without_menus():
    page = """<html><head><title>Site</title><style>p {color: red}</style></head><body>
        <nav>Start</nav><div><a href="/">Home</a> | <a href="/a">About</a></div>
        <div class="cookie-banner">We use cookies</div>
        <div class="page has-sidebar"><h1>The har<b>bour</b></h1><!-- draft -->
        <p>See <a href="https://example.org/x">the
           ferry</a> &amp; the gate<script>alert(1)</script>.<p hidden>Secret</p>
        <ul><li>one<li>two</ul><table><tr><td>left<td>right</table></div>
        <footer>Imprint</footer></body></html>"""
    assert paragraphs("a.html", page) == [
        "The harbour",
        "See the ferry & the gate.",
        "one",
        "two",
        "left",
        "right",
    ]


def test_html_is_decoded_once():
    page = '<?xml version="1.0" encoding="windows-1252"?><meta charset="windows-1252"><p>Die Fähre'
    assert paragraphs("a.html", page.encode("cp1252")) == ["Die Fähre"]


def test_docx_gives_paragraphs_and_tables_in_order_with_changes_accepted():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Town council"
    document.add_heading("Harbour")
    cells = document.add_table(1, 3).rows[0].cells
    cells[0].merge(cells[1]).text, cells[2].text = "left", "right"
    changes = (
        "<w:ins {}><w:r><w:t>EU</w:t><w:noBreakHyphen/><w:t>ferry</w:t></w:r></w:ins>",
        "<w:del {}><w:r><w:delText>boat</w:delText></w:r></w:del>",
    )
    document.add_paragraph("The ")._p.extend(parse_xml(change.format(nsdecls("w"))) for change in changes)
    assert paragraphs("a.docx", saved(document)) == ["Harbour", "left", "right", "The EU-ferry"]


def test_pdf_headers_and_page_numbers_go_and_a_word_is_whole_across_them():
    bodies = [
        body("Der Rat sprach lange über die Tier-", "haltung im Hafen und über den Bürger-"),
        body("meister, der am Abend mit der Fähre kam."),
        body("Danach ging es um die alte Mauer."),
    ]
    speakers = ("Frau Albers", "Herr Brandt", "Frau Claussen")
    pages = [
        [
            (72, 750, 9, f"Protokoll der 7. Sitzung, Blatt {n}"),
            *lines,
            (300, 40, 9, f"- {n} -"),
            (72, 720, 9, name),
        ]
        for n, (lines, name) in enumerate(zip(bodies, speakers, strict=True), 1)
    ]
    corpus = corpus_of({"a.pdf": pdf(*pages)})
    text = corpus.text(0)
    assert " ".join(text.replace("-\n", "").split()) == (
        "Der Rat sprach lange über die Tierhaltung im Hafen und über den Bürgermeister, "
        "der am Abend mit der Fähre kam. Danach ging es um die alte Mauer."
    )
    assert [corpus.page_at(0, text.index(word)) for word in ("Der", "Bürger", "meister", "Danach")] == [
        1,
        1,
        2,
        3,
    ]


def test_a_footnote_does_not_come_between_the_halves_of_a_word():
    first = [
        *body("The council heard the report of the", "town's long-serving harbour-"),
        (72, 90, 8, "1 See annex."),
    ]
    text = corpus_of({"a.pdf": pdf(first, body("master on Monday."))}).text(0)
    assert "harbour-\nmaster" in text
    assert "See annex." in text


def test_pdf_paragraphs_follow_the_layout_and_keep_their_pages():
    first = body(
        "The ferry was late on most days of the winter, and the",
        "council wants to know why.",
        "The wall has been leaking since the storm in November.",
        "Nobody has looked at it, and nobody has been asked to.",
        "",
        "The gate is another matter, since it was mended in the",
    )
    data = pdf([(72, 700, 18, "Harbour report"), *first], body("spring of last year.", "", "That is all."))
    corpus = corpus_of({"a.pdf": data}, split="paragraphs")
    assert [text[:8] for text in texts(corpus)] == [
        "Harbour ",
        "The ferr",
        "The wall",
        "The gate",
        "That is ",
    ]
    assert [corpus.page_at(3, 0), corpus.page_at(3, len(corpus.text(3)) - 1), corpus.page_at(4, 0)] == [
        1,
        2,
        2,
    ]


def test_pages_that_are_alike_keep_their_text():
    assert texts(corpus_of({"a.pdf": pdf(*[body("The ferry is late.", top=740)] * 3)}))[0].count("ferry") == 3

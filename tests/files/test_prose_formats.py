import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from files.builders import body, corpus_of, pdf, saved, texts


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
        <nav>Start</nav><div role="Navigation"><a href="/">Home</a> | <a href="/a">About</a></div>
        <div role="dialog">We use cookies</div><div style="display: none">Log in</div>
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


@pytest.mark.parametrize(
    "attribute", ['class="fair-share"', 'class="social work"', 'id="menu"', "class=cookies"]
)
def test_html_drops_nothing_for_its_name(attribute):
    assert paragraphs("a.html", f"<p>{ARTICLE}</p><div {attribute}>Oat biscuits</div>")[1:] == [
        "Oat biscuits"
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
    paragraph = document.add_paragraph("The ")._p  # noqa: SLF001 (python-docx cannot track changes)
    paragraph.extend(parse_xml(change.format(nsdecls("w"))) for change in changes)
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


@pytest.mark.parametrize("tag", ["script", "style", "textarea", "iframe", "title", "select"])
@pytest.mark.parametrize("before", ["Use a ", "", "- ", "<div>"])
def test_a_tag_that_markdown_only_mentions_hides_nothing(tag, before):
    markdown = f"{before}<{tag}> tag here.\n\nThe weir\n\n<{tag}>code</{tag}>\n\nEnd with </{tag}> too."
    first, *rest = paragraphs("a.md", markdown)
    assert first.endswith(f"<{tag}> tag here.") and rest == ["The weir", "End with too."]


def test_a_markdown_list_may_be_of_any_depth():
    markdown = "".join(f"{'  ' * depth}- item{depth}\n" for depth in range(80)) + "\nThe weir"
    words = corpus_of({"a.md": markdown}).text(0).replace("-", " ").split()
    assert words == [*(f"item{depth}" for depth in range(80)), "The", "weir"]


ARTICLE = "The kiln is open to all potters, and is fired on Fridays."


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<html><body><p>one</p></body></html><p>two</p>", ["one", "two"]),
        ("<html><head><title>Site</title><main>one</main>", ["one"]),
        ("<font>" * 3000 + "one<p>two", ["one", "two"]),
        ("<div>" * 3000 + "one<p>two", ["one", "two"]),
        ("<head><noscript><p>Turn on scripts</p></noscript></head><p>one", ["one"]),
        ("<frameset><frame src=a><noframes><p>one</noframes></frameset><p>two", ["one", "two"]),
        ("<center>one</center><center>two</center>", ["one", "two"]),
        ("<nav><a href=/>Home</a><h1>Kiln</h1><p>It opens", ["Home", "Kiln", "It opens"]),
        (f'<div role="dialog">We use cookies</div><aside>{ARTICLE}</aside>', [ARTICLE]),
        (f"<p>{ARTICLE}</p><aside>A box</aside>", [ARTICLE, "A box"]),
        (f"<p>{ARTICLE}<ul><li><a href=/a>Glazes</a><li><a href=/b>Clays</a>", [ARTICLE, "Glazes", "Clays"]),
        (f"<article>one</article><aside>{ARTICLE}</aside>", ["one", ARTICLE]),
        (f'<nav>{ARTICLE}</nav><div style="display:none">one</div>', ["one"]),
        (f'<p>one<div style="display:none">{ARTICLE}</div>', ["one", ARTICLE]),
        (f"<article>{ARTICLE}<aside>A box</aside></article><aside>About us</aside>", [ARTICLE, "A box"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_html_loses_no_text_to_its_structure(page, expected):
    assert paragraphs("a.html", page) == expected


def test_pdf_accents_that_are_drawn_apart_join_their_letters():
    # The accent comes before its letter, and over a capital it is raised, as LaTeX draws them.
    low = [(72, 600, 10, "Br"), (83, 600, 10, "¨"), (82, 600, 10, "ucke und x^2")]
    raised = [(72, 586, 10, "GR"), (89.2, 588.5, 10, "¨"), (87, 586, 10, "OSSE der Stadt")]
    assert corpus_of({"a.pdf": pdf(low + raised)}).text(0).split() == [
        "Brücke",
        "und",
        "x^2",
        "GRÖSSE",
        "der",
        "Stadt",
    ]


@pytest.mark.parametrize("one_by_one", [False, True])
@pytest.mark.parametrize(
    ("from_left", "expected"),
    [
        (["ة", "س", "ر", "د", "م", " ", "2", "0", " ", "ب", "لا", "ط"], "طلاب 20 مدرسة"),
        (["ר", "פ", "ס", " ", "a", "b", " ", "c", " ", "ת", "י", "ב"], "בית ab c ספר"),
        ([*"The word ", "ר", "פ", "ס", " ", "ת", "י", "ב", *" is short"], "The word בית ספר is short"),
    ],
)
def test_pdf_text_from_right_to_left_is_in_reading_order(from_left, expected, one_by_one):
    codes = {text: chr(65 + number) for number, text in enumerate(dict.fromkeys(from_left))}
    drawn = "".join(codes[text] for text in from_left)
    singly = [(72 + 6 * place, 600, 10, code) for place, code in enumerate(drawn)][::-1]
    meanings = {code: text for text, code in codes.items()}
    data = pdf(singly if one_by_one else [(72, 600, 10, drawn)], meanings=meanings)
    assert texts(corpus_of({"a.pdf": data})) == [expected]

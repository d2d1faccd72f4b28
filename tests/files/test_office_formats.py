"""DOCX, ODT, PPTX, RTF, EPUB and XML, on the least markup that shows each rule."""

import pytest
from files.builders import corpus_of, zipped

from wordheft.files.limits import LimitError

TRANSITIONAL = "http://schemas.openxmlformats.org/{}/2006/main"
STRICT = "http://purl.oclc.org/ooxml/{}/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def paragraphs(name, data):
    return corpus_of({name: data}).text(0).split("\n\n")


def reason(name, data):
    return corpus_of({"good.txt": "ferry", name: data}).skipped[0].reason


def relationships(*pairs):
    rows = (
        f'<Relationship Id="r{n}" Type="{RELATIONS}/{k}" Target="{t}"/>' for n, (k, t) in enumerate(pairs)
    )
    namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{"".join(rows)}</Relationships>'


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def docx(body, styles="", notes="", version=TRANSITIONAL):
    def part(root, inside):
        return f'<w:{root} xmlns:w="{version.format("wordprocessingml")}">{inside}</w:{root}>'

    related = ("styles", "styles.xml"), ("footnotes", "/word/footnotes.xml"), ("image", "../NULL")
    return zipped(
        {
            "_rels/.rels": relationships(("officeDocument", "word/document2.xml")),
            "word/_rels/document2.xml.rels": relationships(*related, ("endnotes", "NULL")),
            "word/document2.xml": part("document", f"<w:body>{body}</w:body>"),
            "word/styles.xml": part("styles", styles),
            "word/footnotes.xml": part("footnotes", notes),
        }
    )


@pytest.mark.parametrize("version", [TRANSITIONAL, STRICT])
def test_docx_in_either_version_and_with_relationships_to_nothing(version):
    box = f"<w:r><w:pict><w:txbxContent><w:p>{run('Box')}</w:p></w:txbxContent></w:pict></w:r>"
    data = docx(
        f"<w:p>{run('The we')}{box}{run('ir')}</w:p>", notes=f"<w:p>{run('Note')}</w:p>", version=version
    )
    assert paragraphs("a.docx", data) == ["Box", "The weir", "Note"]


def test_docx_leaves_out_hidden_text_and_placeholders():
    styles = (
        '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="Heir"><w:basedOn w:val="Secret"/></w:style>'
    )
    field = "<w:sdt><w:sdtPr>{}</w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>"
    runs = [
        run("one "),
        run("hidden", "<w:vanish/>"),
        run("styled", '<w:rStyle w:val="Heir"/>'),
        run("two ", "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>"),
        field.format("<w:showingPlcHdr/>", run("Click here")),
        field.format("", run("three")),
    ]
    shown = run("four", '<w:vanish w:val="0"/>')
    body = (
        f"<w:p><w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>{''.join(runs)}</w:p>"
        f'<w:p><w:pPr><w:pStyle w:val="Secret"/></w:pPr>{run("all of it")}{shown}</w:p>'
        f"<w:p>{run('five')}</w:p>"
    )
    assert paragraphs("a.docx", docx(body, styles)) == ["one two three", "four", "five"]


def odt(body, styles="", **more):
    names = (
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "text", "style")
    )
    content = (
        f"<office:document-content {' '.join(names)}>"
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    return zipped({"content.xml": content, **more})


def test_odt_gives_its_prose_and_notes():
    body = """<text:tracked-changes><text:p>deleted</text:p></text:tracked-changes><text:h>Weir</text:h>
        <text:p>The<text:s text:c="2000000000"/>we<text:span>ir</text:span><text:note><text:note-citation
        >1</text:note-citation><text:note-body><text:p>A note</text:p></text:note-body></text:note>
        leaks<office:annotation><text:p>comment</text:p></office:annotation><text:span text:style-name="T"
        >hidden</text:span><text:placeholder>name</text:placeholder><text:line-break/>badly</text:p>"""
    hidden = '<style:style style:name="T"><style:text-properties text:display="none"/></style:style>'
    assert paragraphs("a.odt", odt(body, hidden)) == ["Weir", "The weir leaks\nbadly", "A note"]


def test_a_locked_odt_says_so():
    manifest = (
        '<manifest xmlns="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"><encryption-data/></manifest>'
    )
    assert "password" in reason("a.odt", odt("", **{"META-INF/manifest.xml": manifest}))


def slide(*shapes, root="sld", attributes=""):
    names = f'xmlns:p="{TRANSITIONAL.format("presentationml")}" xmlns:a="{TRANSITIONAL.format("drawingml")}"'
    inside = (
        f'<p:sp><p:nvSpPr><p:nvPr><p:ph type="{kind}"/></p:nvPr></p:nvSpPr>'
        f"<p:txBody><a:p><a:r><a:t>{text}</a:t></a:r></a:p></p:txBody></p:sp>"
        for kind, text in shapes
    )
    return f"<p:{root} {names} {attributes}>{''.join(inside)}</p:{root}>"


def test_pptx_gives_the_shown_slides_in_order_as_pages():
    order = "".join(f'<sldId r:id="r{number}"/>' for number in (2, 1, 0))
    slides = {
        "ppt/slides/slide1.xml": slide(("title", "Market"), ("ftr", "Town council"), ("body", "Stalls")),
        "ppt/slides/slide2.xml": slide(("title", "Hidden"), attributes='show="0"'),
        "ppt/slides/slide3.xml": slide(("title", "Weir"), ("sldNum", "1")),
        "ppt/slides/_rels/slide3.xml.rels": relationships(("notesSlide", "../notesSlides/n.xml")),
        "ppt/notesSlides/n.xml": slide(("body", "Say this"), root="notes"),
    }
    show = {
        "ppt/presentation.xml": f'<presentation xmlns:r="{RELATIONS}">{order}</presentation>',
        "ppt/_rels/presentation.xml.rels": relationships(*(("slide", f"slides/slide{n}.xml") for n in "123")),
    }
    corpus = corpus_of({"a.pptx": zipped(slides | show)})
    assert corpus.text(0).split("\n\n") == ["Weir", "Say this", "Market", "Stalls"]
    assert [corpus.page_at(0, corpus.text(0).index(word)) for word in ("Say", "Market")] == [1, 3]
    assert paragraphs("b.pptx", zipped(slides)) == ["Market", "Stalls", "Weir", "Say this"]


@pytest.mark.parametrize(
    ("rtf", "expected"),
    [
        (rb"{\info{\title T}}{\header Head\par}K\'fc{\b che}\par T\'fcr\cell x", ["Küche", "Tür", "x"]),
        (rb"{\f1 \'cf\'e0\'f0\'ee\'ec} {\f2 \'95\\\'8e\'86} \'e9", ["Паром 表紙 é"]),
        ("Fähre 롯읭 😀".encode(), ["Fähre 롯읭 😀"]),
        ("Die Fähre kommt".encode("cp1252"), ["Die Fähre kommt"]),
        (rb"\ansicpg1250 \'e8aj", ["čaj"]),
        (rb"\u1055?\u1072\'3f{\uc0\u1088}\u-10179?\u-8704? ok", ["Пар😀 ok"]),
        (rb"a{\v hidden}{\deleted gone}{\*\new thing}\v no\v0 b", ["ab"]),
        (rb'{\field{\*\fldinst HYPERLINK "http://x.org"}{\fldrslt weir}}', ["weir"]),
        (rb"The weir{\footnote\pard A note\par} leaks", ["The weir leaks", "A note"]),
        (rb"{\*\shpinst{\sp{\sn n}{\sv 1}}{\shptxt Box\par}}Text", ["Box", "Text"]),
        (b"{\\pict\\bin3 }{\\}wo\r\nrd\\\nEU\\_B\\-ahn \\{x\\}", ["word", "EU-Bahn {x}"]),
    ],
)
def test_rtf(rtf, expected):
    fonts = rb"{\rtf1\ansi\deff0{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}{\f2\fcharset128 C;}}"
    assert paragraphs("a.rtf", fonts + rtf + b"}") == expected


def epub(chapters, **more):
    items = "".join(
        f'<item id="c{number}" href="{name.replace(" ", "%20")}" media-type="application/xhtml+xml"/>'
        for number, name in enumerate(chapters)
    )
    spine = "".join(f'<itemref idref="c{number}"/>' for number in reversed(range(len(chapters))))
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book/all.opf"/></container>',
            "book/all.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{
                f"book/{name}": f"<html><head><title/></head><body>{text}</body></html>"
                for name, text in chapters.items()
            },
            **more,
        }
    )


def test_epub_gives_its_chapters_in_reading_order():
    chapters = {
        "a 1.xhtml": '<p>Mar<span epub:type="pagebreak">12</span>ket</p><aside>A note</aside>',
        "b.xhtml": '<nav>Contents</nav><script src="x.js"/><h1><a id="top"/>Fähre</h1>',
    }
    assert paragraphs("a.epub", epub(chapters)) == ["Fähre", "Market", "A note"]
    lock = {"META-INF/encryption.xml": '<encryption><CipherReference URI="book/b.xhtml"/></encryption>'}
    assert "DRM" in reason("a.epub", epub(chapters, **lock))


@pytest.mark.parametrize(
    ("xml", "expected"),
    [
        (
            "<teiHeader><title>T</title></teiHeader><head>Weir</head><p><hi>T</hi>he\n weir</p>",
            ["Weir", "The weir"],
        ),
        ('<p>Tier-\n<lb break="no"/> haltung <pb/><fw>12</fw>am<lb/>Hafen</p>', ["Tierhaltung\nam\nHafen"]),
        ("<p>Tier¬\n  <lb/>haltung</p>", ["Tier-\nhaltung"]),
        ("<p>a <choice> <sic>wier</sic> <corr>weir</corr> </choice><del>x</del></p>", ["a weir"]),
        ("<p>The weir<note>Old</note> leaks</p><note>Apart</note>", ["The weir leaks", "Apart", "Old"]),
        ("<lg><l>one</l><l>two</l></lg><p><w>a</w><w>weir</w><pc>.</pc></p>", ["one\ntwo", "a weir."]),
        (
            "<row><who>Ana</who><said><x>The</x> <![CDATA[weir]]></said></row><row>Bo</row>",
            ["Ana", "The weir", "Bo"],
        ),
        ("<x:p>caf&eacute; &amp; tea</x:p>", ["café & tea"]),
    ],
)
def test_xml(xml, expected):
    assert paragraphs("a.xml", f'\n<TEI xmlns="http://www.tei-c.org/ns/1.0">{xml}</TEI>') == expected


def test_xml_is_read_in_its_encoding_and_takes_nothing_from_other_files(tmp_path):
    (tmp_path / "other.txt").write_text("secret")
    xml = (
        f'<?xml version="1.0" encoding="ISO-8859-5"?>'
        f'<!DOCTYPE a [<!ENTITY x SYSTEM "{tmp_path.as_uri()}/other.txt">'
        '<!ENTITY own "мост">]><a>Паром &x;&own;</a>'
    )
    assert paragraphs("a.xml", xml.encode("iso8859-5")) == ["Паром мост"]


LAUGHS = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10 if n else "ha " * 99}">' for n in range(12))


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("a.xml", "<a>\n<b></a>", "broken on line 2"),
        ("a.xml", f"<!DOCTYPE a [{LAUGHS}]><a>&e11;</a>", "amplification"),
        ("a.xml", "<a>" * 20_000, "nested"),
        ("a.rtf", "plain text", "not really RTF"),
        ("a.rtf", r"{\rtf1 The weir", "stops before its end"),
        ("a.rtf", r"{\rtf1" + "{" * 20_000, "nested"),
        ("a.odt", zipped({"content.xml": "<a>" + "<b/>" * 2_100_000}), "millions of tags"),
        ("a.pptx", zipped({"a.txt": "x"}), "no text"),
        ("a.epub", zipped({"a.txt": "x"}), "damaged"),
        ("a.odp", "x", "save it as PDF"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_file_says_why(name, data, said):
    assert said in reason(name, data)


@pytest.mark.parametrize("name", ["a.docx", "a.odt", "a.pptx", "a.epub"])
def test_a_file_that_unpacks_past_the_limit_is_refused(name, monkeypatch):
    monkeypatch.setenv("WORDHEFT_MAX_TEXT_MB", "0.1")
    with pytest.raises(LimitError):
        corpus_of({name: zipped({"content.xml": " " * 200_000})})

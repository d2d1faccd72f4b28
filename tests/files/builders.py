"""Small files, made in memory."""

import io
import zipfile

import docx
import openpyxl

from wordheft.corpus.assembling import assemble
from wordheft.corpus.read_options import ReadOptions
from wordheft.files.loading import load
from wordheft.files.sources import Upload


def corpus_of(files, **options):
    uploads = [Upload(name, data.encode() if isinstance(data, str) else data) for name, data in files.items()]
    return assemble(load(uploads), ReadOptions(**options))


def texts(corpus):
    return corpus.texts.to_pylist()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def word_file(*paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return saved(document)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def body(*lines, top=680):
    """Lines of 11 points, one below the other; an empty one leaves a gap."""
    return [(72, top - 14 * place, 11, line) for place, line in enumerate(lines) if line]


def pdf(*pages, locked=False, meanings=None):
    """Each page is a list of (x, y, size, text). `meanings` lets letters stand for others."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for lines in pages:
        stream = "\n".join(f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET" for x, y, size, text in lines)
        objects.append(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
    if meanings:
        pairs = " ".join(
            f"<{ord(code):x}> <{text.encode('utf-16-be').hex()}>" for code, text in meanings.items()
        )
        stream = f"begincmap {len(meanings)} beginbfchar {pairs} endbfchar endcmap"
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
        objects[2] = f"<</Type/Font/Subtype/Type1/BaseFont/Courier/ToUnicode {len(objects)} 0 R>>"
    out, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(out):010} 00000 n \n"
        out += f"{number} 0 obj\n{content}\nendobj\n"
    key = "ab" * 32
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>/ID[<00><00>]" if locked else ""
    size = len(objects) + 1
    ending = (
        f"xref\n0 {size}\n{table}trailer\n<</Size {size}/Root 1 0 R{lock}>>\nstartxref\n{len(out)}\n%%EOF"
    )
    return (out + ending).encode("cp1252")

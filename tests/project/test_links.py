import base64
import json
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import wordheft
from wordheft import WordheftError
from wordheft.corpus.labels.conditions import conditions
from wordheft.corpus.read_options import ReadOptions
from wordheft.files.sources import Upload
from wordheft.groups.comparison import Comparison
from wordheft.groups.group_choices import GroupChoices
from wordheft.progress import silent
from wordheft.project.deciding import finishing
from wordheft.project.derived import derive
from wordheft.project.link import link_text, pack, unpack
from wordheft.project.outline import Outline
from wordheft.project.project import Project
from wordheft.project.project_files import NO_FILES, sample
from wordheft.project.publishing import Caption, ReportChoices, Titles
from wordheft.project.view import View
from wordheft.ranking.decisions import Mark
from wordheft.ranking.document_view import DocumentView
from wordheft.retrieval.judged import MarkedQuery

# As version 1 wrote it. Every later release must open it, so never edit this file.
LINK_V1 = Path(__file__).with_name("link-v1.txt").read_text(encoding="ascii").strip()
RECIPE_V1 = Path(__file__).parents[1] / "ranking" / "recipe-v1.toml"
MARKED = Project(sample("tiny"), gold_column="gold", marks=(Mark("ferry.txt", "dark", True),))


def relinked(**changes):
    fields = json.loads(zlib.decompress(base64.urlsafe_b64decode(LINK_V1[2:] + "=="))) | changes
    return "1." + base64.urlsafe_b64encode(zlib.compress(json.dumps(fields).encode())).decode()


def test_a_link_of_version_1_still_opens():
    outline = unpack(LINK_V1, "compare")
    assert outline.project.recipe == wordheft.load_recipe(RECIPE_V1)
    assert outline.project.baseline == wordheft.preset("bm25")
    assert outline.project.reading == ReadOptions(("title", "text"), "id", "ward", 200)
    assert (outline.files.kind, outline.files.label) == ("upload", "Bürger.csv")
    assert outline.view == View("compare", "<b>x</b>", "学习", 15, {"compare": {"tab": "along"}})


def test_the_baseline_of_version_1_keeps_its_letters():
    link = relinked(baseline={"formula": "tf^a", "letters": {"a": 2}}, part=-1)
    assert unpack(link, "tune").project.baseline == wordheft.preset(formula="tf^a", letters={"a": 2})


def test_a_link_holds_one_page_and_marks_only_for_the_page_that_shows_them():
    view = View(choices={"keywords": {"tab": "all"}, "learn": {"text-ferry": "private"}})
    home, corpus = (
        unpack(link_text(MARKED, view.of_page(page), derive(MARKED)), page) for page in ("keywords", "corpus")
    )
    assert (home.project.marks, home.project.gold_column) == (MARKED.marks, "gold")
    assert home.view.choices == {"keywords": {"tab": "all"}}
    assert corpus.project.marks == ()


@pytest.fixture(scope="module")
def finished():
    """Fifty documents that are done, each with fifteen keywords of its own."""
    random = np.random.default_rng(0)
    words = ["".join(letters) for letters in random.choice(list("abdeiklmnoprstu"), (750, 14))]
    texts = [Upload(f"{at}.txt", " ".join(words[at::50]).encode()) for at in range(50)]
    project = Project(NO_FILES.added(texts, silent))
    derived = derive(project)
    for at in range(50):
        project = finishing(project, DocumentView(derived.counts, at, 15, project.listing))
    return project, derived


@pytest.mark.parametrize("page", ["compare", "curves", "word", "groups", "search", "corpus", "learn"])
def test_a_link_holds_the_decisions_of_no_list_that_its_page_does_not_show(finished, page):
    project, derived = finished
    linked = unpack(link_text(project, View(page, derived.corpus.documents[7]), derived), page).project
    shown = (
        (project.marks[105:120], project.done[7:8])
        if page in ("keywords", "compare", "curves", "word")
        else ((), ())
    )
    assert (linked.marks, linked.done) == shown


def test_a_link_to_the_keywords_holds_all_decisions_or_is_refused(finished):
    project, derived = finished
    view = View(document=derived.corpus.documents[7])
    some = replace(project, marks=project.marks[:300], done=project.done[:20])
    assert unpack(link_text(some, view, derived), "keywords").project == replace(some, files=NO_FILES)
    with pytest.raises(WordheftError, match=r"decisions are too many.*project file"):
        link_text(project, view, derived)


def test_the_copy_in_the_browser_holds_decisions_that_no_link_could(finished):
    project, _ = finished
    assert unpack(pack(Outline.of(project, View(), 2000)), "keywords").project == replace(
        project, files=NO_FILES
    )


def test_a_damaged_link_says_so():
    assert unpack(relinked(), "word") == unpack(LINK_V1, "word")
    cut = [LINK_V1[:end] for end in range(len(LINK_V1))]
    swapped = [
        LINK_V1[:at] + "AB"[LINK_V1[at] == "A"] + LINK_V1[at + 1 :] for at in range(2, len(LINK_V1) - 9, 7)
    ]
    wrong = [
        *({"top": "9"}, {"top": float("nan")}, {"recipe": []}, {"baseline": {"tf": "?"}}),
        *({"word": "x" * 11_000_000}, {"word": "half an emoji \ud83d"}, {"reading": {"colour": 1}}),
    ]
    for link in [*cut, *swapped, *(relinked(**change) for change in wrong), "1.ü", "2" + LINK_V1[1:]]:
        with pytest.raises(WordheftError, match="damaged"):
            unpack(link, "word")


def test_a_link_from_a_newer_release_says_so():
    for link in ("99" + LINK_V1[1:], relinked(recipe={"version": 99})):
        with pytest.raises(WordheftError, match="newer"):
            unpack(link, "keywords")


def test_a_link_that_would_be_too_long_points_to_the_files():
    project = replace(MARKED, marks=()).hiding(*(str(number**5) for number in range(3000)))
    with pytest.raises(WordheftError, match="project file"):
        link_text(project, View(), derive(project))


def test_a_link_of_version_2_still_opens_without_its_removed_files():
    """Never edit that file."""
    outline = unpack(Path(__file__).with_name("link-v2.txt").read_text(encoding="ascii").strip(), "word")
    assert outline.found_among() == sample("council").without(["meeting-02.txt", "meeting-11.txt"])
    assert (outline.project.listing.hidden, outline.project.words.stem) == (("Treasurer",), True)
    assert outline.view == View("word", "meeting-03.txt", "ferry", 20)


@pytest.mark.parametrize("folder", ["", "interviews"])
@pytest.mark.parametrize("page", ["keywords", "search", "corpus", "word"])
def test_a_link_names_no_file_that_was_removed(folder, page):
    gone, kept = "whistleblower.csv", ["a.csv", "b.csv", "c.csv"]
    row, table = f"{gone}:1", b"text\nthe ferry is late and the wall is low\n"
    files = NO_FILES.added([Upload(name, table, folder) for name in (gone, *kept)], silent)
    project = Project(
        files.without([gone]),
        ReadOptions(renamed={row: "The source", "b.csv:1": "Bo"}),
        marks=(Mark(row, "ferry", True), Mark("Bo", "wall", True)),
        marked_queries=(MarkedQuery("ferry", (row, "Bo")),),
        where=conditions([f"file = {gone}", "file = a.csv", "file = b.csv"]),
        groups=GroupChoices(Comparison("file", None, gone, "a.csv")),
        titles=Titles("Talks", (Caption(f"Keywords of {row}", "A title"),)),
        report=ReportChoices((row, "Bo")),
    )
    choices = {"corpus": {"file": gone, "txt-file": gone}, "word": {"drawn-for": [row, "ferry"]}}
    link = link_text(project, View(document=row, choices=choices).of_page(page), derive(project))

    packed = zlib.decompress(base64.urlsafe_b64decode(link[2:] + "=="))
    assert b"a.csv" in packed and b"whistleblower" not in packed and b"The source" not in packed
    outline = unpack(link, page)
    found = outline.found_among(files if folder else project.files)
    assert found == project.files
    assert derive(replace(outline.project, files=found)).counts.documents == ("a.csv:1", "Bo")
    assert outline.project.marks == (project.marks[1:] if page in ("keywords", "word") else ())


def test_half_an_emoji_and_numpy_values_do_not_stop_the_work_from_being_stored():
    view = View(
        word="tide \ud83d", choices={"word": {"drawn": [np.str_("ferry"), np.float64(0.5), np.int64(2)]}}
    )
    kept = unpack(pack(Outline.of(MARKED, view, 9)), "word").view
    assert kept == View(word="tide ?", choices={"word": {"drawn": ["ferry", 0.5, 2]}})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"has_method":', b'"has_methods":'),
        (b'"least_documents":', b'"fewest_documents":'),
        (b'"fingerprint":', b'"hash":'),
        (b'"top":', b'"length":'),
        (b'"gold_column":"gold"', b'"reference_file":{"name":"a","data":""}'),
        (b'true,"",false]', b'true,"",false,1]'),
        (b'"dark",true', b'"dark",1'),
        (b'"split":null', b'"split":1.5'),
        (b'"choices":{}', b'"choices":{"tune":{"k":1e999}}'),
    ],
)
def test_an_unknown_field_or_a_wrong_value_is_refused_and_never_skipped(old, new):
    project = replace(MARKED, titles=Titles("Talks", (Caption("A chart", "A title"),)))
    link = pack(Outline.of(project, View(), 9))
    assert unpack(link, "tune").project == replace(project, files=NO_FILES)
    changed = zlib.decompress(base64.urlsafe_b64decode(link[2:] + "==")).replace(old, new)
    with pytest.raises(WordheftError, match="damaged"):
        unpack(link[:2] + base64.urlsafe_b64encode(zlib.compress(changed)).decode(), "tune")

"""The manual's examples run, and its tables say what the code does."""

import re
import shlex
import shutil
import sys
from dataclasses import fields
from itertools import takewhile
from pathlib import Path

import click
import lxml.html
import pandas as pd
import pytest

import wordheft
from wordheft.cli import main
from wordheft.cli.commands import commands
from wordheft.counts.quantities import QUANTITIES
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.recipe import read_recipe, write_recipe
from wordheft.scoring import variants
from wordheft.scoring.parser import FUNCTION_NAMES
from wordheft.scoring.presets import PRESETS, SMART_LETTERS
from wordheft.scoring.weighting import SETTINGS, Weighting
from wordheft.text.word_options import WordOptions

ROOT = Path(__file__).parents[1]
FILES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
PAGES = {path.name: path.read_text(encoding="utf-8") for path in FILES}


def examples(page):
    """Python blocks, recipes and command lines, in the page's order."""
    for kind, body in re.findall(r"^```(\w*)\n(.*?)^```", page, re.M | re.S):
        if kind == "python" or (
            kind == "toml" and re.search(r"^(version|\[(words|weighting|list|themes))", body, re.M)
        ):
            yield kind, body
        elif kind == "sh":
            lines = re.findall(
                r"^wordheft (?:keywords|bursts|contrast|reference|report|search|tag|themes|tune) .*",
                body.replace("\\\n", " "),
                re.M,
            )
            yield from ((kind, line) for line in lines)


def given(option):
    return sys.argv[sys.argv.index(option) + 1]


def check_report(path):
    page = lxml.html.fromstring(path.read_text(encoding="utf-8"))
    assert given("--name") in page.findtext(".//h1")
    assert page.xpath("//select[@name='subject']/option/text()") == [given("--document")]
    assert page.xpath("//input[@type='range']/@aria-label") == [given("--slider").replace("-", " ")]
    wanted = wordheft.keywords(wordheft.count(wordheft.read(sys.argv[2])), "classic", 15, given("--document"))
    assert [cell.text_content() for cell in page.xpath("//*[@data-panel='list']//tbody//th")] == list(
        wanted.term
    )


def check_tagged_table(path):
    table = pd.read_excel(path, engine="openpyxl", keep_default_na=False)
    tags = [cell.split("; ") for cell in table.pop("keywords")]
    assert table.equals(pd.read_csv(sys.argv[2]))
    for text, own in zip(table["text"], tags, strict=True):
        assert all(own) and len(own) <= int(given("--top"))
        assert all(
            tag in text and table["text"].str.contains(tag).sum() >= int(given("--min-rows")) for tag in own
        )


def check_reference(path):
    corpus, stem = wordheft.read(sys.argv[2]), "--stem" in sys.argv
    alone = wordheft.keywords(wordheft.count(corpus, stem=stem), "classic")
    # One document tells nothing of how rare its words are, so these numbers can only come from the file.
    first = wordheft.Corpus.from_texts([corpus.text(0)])
    against = wordheft.keywords(wordheft.count(first, stem=stem, reference=path), "classic")
    assert list(against.score) == pytest.approx(list(alone.score[alone.document == corpus.documents[0]]))


def check_tuned_recipe(path):
    table, gold = pd.read_csv(sys.argv[2]), given("--gold-column")
    corpus = wordheft.read(table.drop(columns=gold))

    def n_found(listed):
        lists = listed.groupby("document", sort=False).term
        return sum(
            len(set(words) & set(cell.split("; ")))
            for (_, words), cell in zip(lists, table[gold], strict=True)
        )

    recipe = read_recipe(path.read_bytes())
    assert write_recipe(recipe) in path.read_text(encoding="utf-8")
    untuned = wordheft.keywords(wordheft.count(corpus), "classic", 10)
    assert n_found(recipe.keywords(corpus, 10)) >= n_found(untuned) > 0


WRITTEN_BY = {
    "report": check_report,
    "tag": check_tagged_table,
    "reference": check_reference,
    "tune": check_tuned_recipe,
}


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if any(examples(page))])
def test_a_pages_examples_run(name, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "sample_corpus", tmp_path / "sample_corpus")
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, body in examples(PAGES[name]):
        if kind == "python":
            exec(compile(body, name, "exec"), names)
        elif kind == "toml":
            read_recipe(body.encode())
            # A recipe that opens with its file's name is there for the examples after it.
            if named := re.match(r"# (\S+\.toml)\n", body):
                Path(named[1]).write_text(body, encoding="utf-8")
        else:
            capsys.readouterr()
            words = takewhile(lambda word: word not in ("|", ">"), shlex.split(body, comments=True))
            monkeypatch.setattr(sys, "argv", list(words))
            main()
            if "--out" in sys.argv:
                WRITTEN_BY[sys.argv[1]](Path(given("--out")))
            else:
                assert capsys.readouterr().out.strip("[]\n"), f"{body} finds nothing"


def table(heading, width):
    """The first columns of the table in formulas.md whose header starts like this."""
    found = re.search(rf"^{re.escape(heading)}.*\n.*\n((?:\|.*\n)+)", PAGES["formulas.md"], re.M)
    return [[cell.strip(" `") for cell in row.split("|")[1 : width + 1]] for row in found[1].splitlines()]


@pytest.mark.parametrize(
    ("heading", "rows"), [("tf", variants.TF), ("idf", variants.IDF), ("Norm", variants.NORMS)]
)
def test_the_variants_are_those_of_the_code(heading, rows):
    assert table(f"| {heading} |", 3) == [[row.id, row.expression, row.label] for row in rows.values()]


def test_the_formula_and_its_names_are_those_of_the_code():
    assert f"score = {variants.SCORE}\n" in PAGES["formulas.md"]
    assert dict(table("| Name |", 2)) == {name: row.meaning for name, row in QUANTITIES.items()}
    assert re.findall(r"\w+", dict(table("| Part |", 2))["Functions"]) == list(FUNCTION_NAMES)


def test_the_sliders_are_those_of_the_code():
    heading = "| Slider | Setting | Range | Default |"
    assert table(f"{heading} What", 5) + table(f"{heading} Factor", 5) == [
        [
            row.label,
            row.id,
            f"{row.low:g} to {row.high:g}",
            f"{Weighting().position(row):g}",
            row.factor or row.meaning,
        ]
        for row in variants.SLIDERS.values()
    ]


def test_the_presets_are_those_of_the_code():
    written = {
        name: Weighting(*parts, rarity_boost=float(boost)) for name, *parts, boost in table("| Preset |", 6)
    }
    assert written == {name: row.weighting for name, row in PRESETS.items()}
    letters = {place: dict(re.findall(r"(\w)` ([\w-]+)", cell)) for place, cell in table("| Place |", 2)}
    assert letters == SMART_LETTERS


def test_the_what_if_matrix_is_that_of_the_code():
    rows = wordheft.what_if("classic").round(2).reset_index().values.tolist()
    assert [list(map(float, row)) for row in table("| df |", 4)] == rows


def test_every_command_option_and_public_name_is_in_the_manual():
    page, context = PAGES["command-line-and-python.md"], click.Context(commands)
    assert [name for name in wordheft.__all__ if f"| `{name}" not in page] == []
    names = commands.list_commands(context)
    assert set(re.findall(r"^\| `wordheft \[?(\w+)", page, re.M)) == set(names)
    options = {each.opts[0] for name in names for each in commands.get_command(context, name).params}
    written = set(re.findall(r"--[a-z][a-z-]*", page)) - {"--help", "--version"}
    assert written == {option for option in options if option.startswith("--")}


def test_every_key_of_a_recipe_is_in_the_manual():
    keys = {each.name for each in (*fields(WordOptions), *fields(ListOptions))} | set(SETTINGS)
    assert {key for key in keys if f"`{key}`" not in PAGES["recipes.md"]} == set()


def links(path):
    """Each link to a file of the project, as that file and the heading in it."""
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", PAGES[path.name]):
        file, _, heading = target.partition("#")
        yield (path.parent / file).resolve() if file else path.resolve(), heading


def headings(path):
    titles = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_every_link_leads_somewhere():
    broken = [
        (path.name, file.name, heading)
        for path in FILES
        for file, heading in links(path)
        if not file.exists() or (heading and heading not in headings(file))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    readme, *pages = FILES
    assert {path.resolve() for path in pages} - {file for file, _ in links(readme)} == set()

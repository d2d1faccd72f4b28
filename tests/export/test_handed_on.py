"""What is made for others gives the number of terms that the user took out or changed, and none of them."""

import base64
import json
import zlib

import lxml.html
import pandas as pd
import pytest

import wordheft
from wordheft.export.report.report_page import Report
from wordheft.groups.comparison import Comparison
from wordheft.groups.group_choices import GroupChoices
from wordheft.project.publishing import ReportChoices
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.recipe import read_recipe

TEXTS = [
    "Margaret and Okonkwo met Lindqvist at the ferry, and Margaret left with Tanaka.",
    "The wall is low, said Lindqvist, and the tide is high.",
]


def everything_in(html):
    page = lxml.html.fromstring(html)
    packed = (
        each for script in page.xpath("//script[@type]/text()") for each in json.loads(script)["subjects"]
    )
    return html + "".join(zlib.decompress(base64.b64decode(each)).decode() for each in packed)


@pytest.mark.parametrize(
    ("stem", "sliders"), [(False, ("idf_weight", "repeats")), (True, ("rarity_boost", "prior", "k"))]
)
def test_a_report_names_nobody_who_was_hidden_stopped_renamed_or_merged(stem, sliders):
    corpus = wordheft.read(pd.DataFrame({"text": TEXTS, "side": ["a", "b"]}), text_column="text")
    changes = {"renames": {"Lindqvist": "Person A"}, "merges": [["ferry", "Tanaka"]]}
    counts = wordheft.count(corpus, stem=stem, extra_stop_words=["Okonkwo"], **changes)
    view = DocumentView(counts, 0, 5, ListOptions(hidden=("Margaret",)))
    groups, choices = GroupChoices(Comparison("side")), ReportChoices(sliders=sliders)
    html = Report(view, wordheft.preset("bm25"), groups=groups, choices=choices).html()

    whole = everything_in(html).lower()
    assert "person a" in whole
    assert [name for name in ("margaret", "okonkwo", "lindqvist", "tanaka") if name in whole] == []
    for told in ("1 term was hidden", "1 term was renamed", "1 further stop word was", "2 terms were merged"):
        assert told in html
    assert "own word lists are left out" in html
    assert read_recipe(lxml.html.fromstring(html).xpath("string(//pre)").encode()).words.stem == stem

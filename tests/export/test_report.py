import base64
import json
import zlib

import lxml.html
import numpy as np
import pytest
from groups.labelled import labelled
from scoring.makers import COUNCIL, counted

import wordheft
from wordheft.counts.lookup.theme import Theme
from wordheft.export.report.explorer import steps_within
from wordheft.export.report.report_page import Report, report_of
from wordheft.groups.comparison import Comparison
from wordheft.groups.group_choices import GroupChoices
from wordheft.groups.trends import Timeline
from wordheft.project.project import Project
from wordheft.project.project_files import NO_FILES
from wordheft.project.publishing import ReportChoices
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.recipe import KEYPHRASES, Recipe, read_recipe
from wordheft.scoring.presets import PRESETS
from wordheft.scoring.variants import SLIDERS

TEXTS = {
    "ferry": "ferry ferry ferry tide tide harbour and then of all things a quay",
    "orchard": "apple apple tide pear harbour",
    "secret": "ledger harbour",
}


def made(texts=TEXTS, weighting=None, top=3, **choices):
    view = DocumentView(counted(texts), 0, top, ListOptions())
    report = Report(view, weighting or wordheft.preset(), choices=ReportChoices(**choices))
    return opened(report)


def opened(report):
    page = lxml.html.fromstring(report.html())
    data = json.loads(page.xpath("string(//script[@type])"))
    subjects = [json.loads(zlib.decompress(base64.b64decode(each))) for each in data["subjects"]]
    return page, data["presets"], subjects


def test_every_step_of_every_preset_holds_the_list_of_the_core():
    _, presets, subjects = made(documents=("ferry",), sliders=("idf_weight", "df_threshold"))
    counts = counted(TEXTS)
    assert len(presets) == 5
    for preset in presets:
        for name, track in zip(("idf_weight", "df_threshold"), preset["tracks"], strict=True):
            assert [stop["place"] for stop in track["stops"]] == SLIDERS[name].steps
            for stop in track["stops"]:
                weighting = wordheft.preset(preset["name"], **{name: stop["place"]})
                listed = lxml.html.fromstring(subjects[0]["list"][stop["frame"]]).xpath("//@data-key")
                table = wordheft.keywords(counts, weighting, None, "ferry")
                is_tied = np.isclose(table.score, table.score[3], rtol=1e-12, atol=0)
                assert listed == list(table.term[:3][~is_tied[:3]])
                assert (f"{is_tied.sum()} words share" in subjects[0]["list"][stop["frame"]]) == is_tied[2]


def test_the_presets_of_a_report_of_keyphrases_give_the_lists_of_the_app():
    counts = KEYPHRASES.count(wordheft.read(COUNCIL))
    project = Project(NO_FILES).with_recipe(KEYPHRASES).settled_on(counts)
    project = project.with_report(documents=counts.documents[:1], sliders=())
    view = DocumentView(counts, 0, 15, project.listing)
    _, presets, subjects = opened(report_of(project, view))
    assert [each["name"] for each in presets][:2] == ["keyphrases", "classic"]
    for each in presets:
        listed = lxml.html.fromstring(subjects[0]["list"][each["frame"]]).xpath("//@data-key")
        assert listed == view.ranking(project.within_mode(wordheft.preset(each["name"]))).above_tie.words


def test_it_holds_only_the_chosen_documents_and_no_passage_unless_asked():
    def everything(**choices):
        page, _, subjects = made(documents=("ferry", "orchard"), sliders=(), **choices)
        return page.text_content() + json.dumps(subjects)

    plain = everything()
    assert "orchard" in plain
    assert not any(part in plain for part in ("secret", "ledger", "of all things"))
    assert "of all things" in everything(has_passages=True)


def test_the_keywords_come_first_and_the_recipe_repeats_them():
    weighting = wordheft.preset(formula="count * idf ^ a", letters={"a": 2})
    page, _, _ = made(weighting=weighting, documents=("ferry",))
    assert page.xpath("//h2/text()")[0] == "Keywords of ferry"
    assert page.xpath("//input/@aria-label") == ["a"]
    assert read_recipe(page.xpath("string(//pre)").encode()) == Recipe(counted(TEXTS).options, weighting)


def test_one_document_with_no_keywords_says_why():
    page, _, _ = made({"only": "one document"}, sliders=())
    assert page.xpath("//*[@data-panel='list']/*[contains(@class, 'problem')]")


@pytest.mark.parametrize("most", [40, 100, 250, 700])
def test_steps_grow_coarser_to_stay_within_a_number_of_frames(most):
    presets = {name: row.weighting for name, row in PRESETS.items() if not row.matches_a_tool}
    steps = steps_within(most, presets, [SLIDERS["idf_weight"], SLIDERS["rarity_boost"]])
    assert most / 2 < len(steps.settings) <= most
    assert {track["stops"][-1]["text"] for each in steps.presets for track in each["tracks"] if track} == {
        "3"
    }


def of_groups(weighting=None, themes=(), **groups):
    texts = [f"tax {'steam' if row < 12 else 'radio'} {'whim' * (row < 2)}" for row in range(24)]
    counts = labelled(texts, era=["old"] * 12 + ["new"] * 12, year=range(1901, 1925))
    view, choices = DocumentView(counts, 0, 5, ListOptions()), ReportChoices(sliders=("long_documents",))
    return Report(
        view, weighting or wordheft.preset(), groups=GroupChoices(**groups), choices=choices, themes=themes
    )


def test_a_report_of_a_comparison_is_named_after_it_marks_chance_and_folds_tf_idf_away():
    report = of_groups(comparison=Comparison("era", None, "old", "new"))
    page, presets, _ = opened(report)
    assert page.xpath("//h1/text()") == ["24 documents: old against new"]
    assert page.xpath("//*[@data-panel='sides']//tr[@class='wh-chance']/@data-key") == ["whim", "tax"]
    assert len(presets[0]["tracks"][0]["stops"]) == 21
    (fold,) = page.xpath("//details[@class='aside']")
    assert "tf-idf" in fold.text_content()
    fold.drop_tree()
    (method,) = report.methods().values()
    shown = " ".join(page.xpath("//p//text()"))
    assert method in shown and "df" not in shown


def test_keywords_that_were_tuned_stay_in_sight_beside_a_comparison():
    report = of_groups(wordheft.preset(idf_weight=2), comparison=Comparison("era", None, "old", "new"))
    assert list(report.methods()) == ["old against new", "Keywords"]
    assert not opened(report)[0].xpath("//details[@class='aside']")


def test_themes_are_shown_in_all_by_group_and_over_time_each_with_its_method():
    themes = (Theme("<b>Old</b>", ("steam", "whim")),)
    report = of_groups(themes=themes, timeline=Timeline("year", "decade"), themes_by=("era", None))
    page, _, _ = opened(report)
    assert page.xpath("//table[@class='wh-shares']//td[@class='share']/text()") == ["50%", "100%", "0%"]
    assert "<b>Old</b>, 1910–1919: 30% (3 of 10 documents; 11% to 60%)" in page.xpath("//b/@title")
    assert len(report.methods()) == 2
    assert all(method in page.text_content() for method in report.methods().values())
    assert "Risers" not in page.text_content() and "steam, whim" in " ".join(report.details())


def test_the_lesson_is_there_only_if_chosen_and_takes_its_words_from_a_chosen_document():
    assert not made(documents=("secret",))[0].find_class("step")
    page, _, _ = made(documents=("secret",), has_lesson=True)
    assert len(page.find_class("step")) == 5
    source = lxml.html.tostring(page.find_class("lesson")[0]).decode()
    assert "ledger" in source and not any(word in source for word in ("ferry", "orchard", "apple"))


def test_the_lesson_names_no_word_that_the_author_took_out():
    counts = wordheft.count(wordheft.read(COUNCIL), extra_stop_words=["kiosk"])
    view = DocumentView(counts, 12, 5, ListOptions(hidden=("defibrillator",)))
    page = opened(Report(view, wordheft.preset(), choices=ReportChoices(sliders=(), has_lesson=True)))[0]
    source = lxml.html.tostring(page.find_class("lesson")[0]).decode()
    assert "loan" in source and "kiosk" not in source and "defibrillator" not in source
    assert "Edited by hand: 2 terms left out." in page.text_content()


def test_the_document_that_the_lesson_chooses_is_among_those_of_the_report():
    texts = (
        ["late"] * 30 + ["the gull and the gull took the bread of the old man by a quay"] + ["the end"] * 60
    )
    view = DocumentView(wordheft.count(wordheft.Corpus.from_texts(texts), language="en"), 0, 5, ListOptions())
    assert 30 in Report(view, wordheft.preset(), choices=ReportChoices(has_lesson=True)).places

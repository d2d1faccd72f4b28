import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from browsing import running_app
from playwright.sync_api import expect

from wordheft.bundled import ROOT, SAMPLE_CORPUS


def test_a_tuned_setting_gives_one_ranking_in_app_command_line_and_link(visit, tmp_path):
    visitor = visit().open_document("meeting-13.txt")
    page = visitor.page
    visitor.click("Show the text")
    for n_done in range(1, 7):
        visitor.click("Done")
        expect(page.get_by_text(f"{n_done} of 18 done")).to_be_visible()
    visitor.click("Find the best setting")
    expect(page.get_by_text("Nothing was changed")).to_be_visible()
    expect(visitor.slider("idf weight")).to_have_value("1")
    visitor.type_value("idf weight", "2")
    expect(page.get_by_text("Nothing was changed")).to_have_count(0)
    untuned = visitor.words.all_inner_texts()
    visitor.click("Find the best setting")
    expect(page.get_by_text("It chose")).to_be_visible()
    expect(visitor.words).not_to_have_text(untuned)
    tuned, document = visitor.words.all_inner_texts(), "meeting-01.txt"

    visitor.go("share")
    visitor.tab("Recipe")
    recipe = tmp_path / "recipe.toml"
    recipe.write_bytes(visitor.download("Save the recipe"))
    command = [sys.executable, "-m", "wordheft", "keywords", SAMPLE_CORPUS / "council", "--recipe", recipe]
    rows = json.loads(subprocess.check_output([*command, "--top", "15", "--format", "json"]))
    assert [row["term"] for row in rows if row["document"] == document][: len(tuned)] == tuned

    visitor.tab("Link")
    guest = visit(page.locator(".st-key-link code").inner_text())
    expect(guest.words).to_have_text(tuned)
    expect(guest.page.get_by_text("6 of 18 done")).to_be_visible()


def test_charts_save_and_the_report_opens_offline(visit, tmp_path):
    visitor = visit().open_document("meeting-13.txt")
    visitor.switch("Show the maths")
    visitor.type_value("idf weight", "1.5")
    in_the_app = visitor.page.locator(".st-key-keywords tbody tr").all_text_contents()
    visitor.click("Undo")
    visitor.go("share")
    assert visitor.download("PNG").startswith(b"\x89PNG")
    visitor.page.get_by_role("button", name="Title and note").click()
    visitor.page.get_by_role("textbox", name="Title", exact=True).fill("A heart for the village")
    # Straight from the box to the button, with no Enter.
    picture = visitor.download("SVG")
    assert b"defibrillator" in picture and b"A heart for the village" in picture
    visitor.page.get_by_text("Choose what it holds").click()
    visitor.page.get_by_role("combobox", name="Documents").press_sequentially("meeting-13")
    visitor.page.get_by_role("option", name="meeting-13.txt").click()
    visitor.settle()
    visitor.page.keyboard.press("Escape")
    report = tmp_path / "report.html"
    report.write_bytes(visitor.download("Report"))

    page = visitor.page.context.new_page()
    page.on("pageerror", visitor.errors.append)
    page.context.set_offline(True)
    page.goto(report.as_uri())
    expect(page.get_by_role("row", name="defibrillator").first).to_be_visible()
    page.get_by_role("slider", name="idf weight", exact=True).fill("1.5")
    expect(page.locator("[data-panel=list] tbody tr")).to_have_text(in_the_app)


def test_a_click_on_a_word_in_a_chart_explains_it_and_the_browser_goes_back(visit):
    visitor = visit().open_document("meeting-13.txt")
    visitor.go("compare")
    visitor.type_value("idf weight", "1.2")
    visitor.page.locator(".st-key-panel-slope [data-action=word]").filter(has_text="★ pound").click()
    expect(visitor.page.get_by_text("“pound” is at rank 2")).to_be_visible()
    # Streamlit adds the page of an answer that arrives after Back to the history, and Forward is gone.
    visitor.settle()
    visitor.page.go_back()
    expect(visitor.page.locator(".st-key-panel-slope .wh-plot")).to_be_visible()
    visitor.settle()
    visitor.page.go_forward()
    expect(visitor.page.get_by_text("“pound” is at rank 2")).to_be_visible()


def test_the_wheel_opens_with_its_samples_and_theme(visit, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    found = subprocess.check_output(
        [sys.executable, "-c", "import wordheft.bundled as b; print(b.ROOT)"], env=env, text=True
    )
    assert Path(found.strip()).is_relative_to(tmp_path)
    assert (Path(found.strip()) / "sample_corpus" / "reviews" / "reviews.csv").is_file()

    with running_app(tmp_path, env=env) as url:
        visitor = visit(url)
        expect(visitor.words.first).to_have_text("bees")
        expect(visitor.page.get_by_test_id("stSidebar")).to_have_css("background-color", "rgb(242, 244, 248)")

import html
import json
import re

import pandas as pd

from wordheft.groups.hit_scope import HitScope

TEXTS = ["college tax jobs sea"] * 8 + ["energy tax sea " * 5] * 2 + ["freedom tax sea jobs"] * 10


def upload(app, parties):
    return app.upload({"speeches.csv": pd.DataFrame({"text": TEXTS, "party": parties}).to_csv(index=False)})


def pale(app):
    return re.findall(r'<tr data-key="(\w+)" class="wh-chance"', app.markup)


def test_a_word_of_two_documents_is_pale_and_leads_to_them(app):
    upload(app, ["Green"] * 10 + ["Red"] * 10).go("groups")
    assert app.words[:2] == ["college", "energy"]
    assert "energy" in pale(app) and not {"college", "freedom"} & set(pale(app))
    assert "“college” occurs 8 times in Green and never in Red" in app.text

    (word, scope), *others = re.findall(
        r'class="wh-few"[^>]* data-value="(\w+)"[^>]* data-within="([^"]*)">all in 2<', app.markup
    )
    keys = tuple(json.loads(html.unescape(scope))["keys"])
    assert (word, others) == ("energy", [])
    assert HitScope(keys=keys).members(app.session.counts.corpus).nonzero()[0].tolist() == [8, 9]


def test_groups_that_differ_by_chance_say_so_and_quote_nothing(app):
    upload(app, ["Green", "Red"] * 7 + ["Green", "Green", "Green", "Red", "Red", "Green"]).go("groups")
    assert "No word is beyond chance" in app.text and "times as frequent" not in app.text
    assert app.words and pale(app) == app.words

import re

import numpy as np
import pytest
from groups.labelled import labelled, random_rows
from scoring.makers import WORDS

from wordheft.counts.counting import select_rows
from wordheft.figures.concordance_lines import concordance_html
from wordheft.ranking.concordance import concordance_table, every_hit, lines, sorted_hits
from wordheft.text.tokens import pieces


@pytest.mark.parametrize("seed", range(6))
def test_the_hits_are_those_of_a_plain_search(seed, monkeypatch):
    monkeypatch.setattr(pieces, "BATCH_PIECES", 150)
    random, (texts, parties) = np.random.default_rng(seed), random_rows(seed)
    gaps = [" ", " ", " ", ", ", ".\n\n", " „Ärger“ 😀 ", "/"]
    texts = [re.sub(" ", lambda _: random.choice(gaps), text).title() for text in texts]
    rows = np.flatnonzero(random.random(30) < [1, 0.6][seed % 2])
    counts = select_rows(labelled(texts, party=parties), rows)
    for typed in (WORDS[0], WORDS[9], f"{WORDS[0]} {WORDS[1]}", "ärger"):
        hits = every_hit(counts, typed)
        expected = [
            (document, found.span())
            for document, row in enumerate(rows)
            for found in re.finditer(rf"\b{typed}\b", texts[row], re.IGNORECASE)
        ]
        assert list(zip(hits.documents, hits.spans(np.arange(len(hits))), strict=True)) == expected
        assert expected or " " in typed


SEA = labelled(
    ["The zebra sea roared. An Älter sea, and more.", "Sea birds", "calm sea", "old  <b>sea</b>\nasleep"],
    {"stop_words": "en"},
    left=["a", "b", "", "=1+1"],
)


def test_hits_sort_by_their_neighbours_which_never_come_from_another_document():
    hits = every_hit(SEA, "sea")
    before = [line.left.split()[-1:] for line in lines(hits, sorted_hits(hits, "left"))]
    after = [line.right for line in lines(hits, sorted_hits(hits, "right"))]
    assert before == [["Älter"], ["<b>"], ["calm"], ["zebra"], []]
    assert after == [", and more.", "</b> asleep", " birds", " roared. An Älter sea, and more.", ""]
    assert hits.documents[sorted_hits(hits, "label", "left")].tolist() == [3, 0, 0, 1, 2]


def test_a_stop_word_has_hits_and_an_unknown_word_has_none():
    assert [len(every_hit(SEA, word)) for word in ("the", "whale", "?", "sea whale")] == [1, 0, 0, 0]
    none = every_hit(SEA, "whale")
    assert concordance_table(none, sorted_hits(none, "left")).empty


def test_the_table_has_the_labels_even_where_their_names_clash():
    table = concordance_table(every_hit(SEA, "sea"), np.arange(5))
    assert list(table) == ["document", "left", "hit", "right", "left (label)", "sentence"]
    assert table.iloc[2, 1:].tolist() == ["", "Sea", "birds", "b", "Sea birds"]


def test_text_stays_text_on_the_page():
    html = concordance_html(every_hit(SEA, "sea"), np.array([4]), ["left"], lambda _: 1)
    assert "&lt;b&gt;" in html and "<b>sea" not in html and "=1+1" in html

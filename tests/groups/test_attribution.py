import pytest
from groups.labelled import labelled

import wordheft
from wordheft.groups.attribution import NAME, attribution, usual_attribution

N = 12
NOISE = {
    "author_id": [f"u{n % 3}" for n in range(N)],
    "author page": [f"https://example.org/{n % 2}" for n in range(N)],
    "author note": [
        f"A remark that is far too long to stand beside a quote, number {n % 2}" for n in range(N)
    ],
    "sender": ["the same"] * N,
}


def corpus_with(**labels):
    return labelled([f"text {n}" for n in range(N)], **labels).corpus


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (
            {
                "year": range(2001, 2013),
                "party": ["Left", "Right"] * 6,
                "president": list(map("P{}".format, range(N))),
            },
            "P0, Left, 2001",
        ),
        (
            {"date": [f"2025-06-{n + 10} 08:15:00" for n in range(N)], "stars": [1, 5] * 6},
            "1 star, 2025-06-10",
        ),
        ({"speaker": ["Ann Roe (SPD)", "Bo Li (CDU)"] * 6, "party": ["spd", "cdu"] * 6}, "Ann Roe (SPD)"),
        ({"speaker": ["", *["Ann", "Bo"] * 5, "Ann"], "year": range(2001, 2013)}, "2001"),
    ],
)
def test_a_quote_says_who_and_when(labels, expected):
    corpus = corpus_with(**NOISE, **labels)
    assert attribution(corpus, 0, usual_attribution(corpus)) == expected


def test_the_label_that_is_compared_by_stands_for_the_group():
    corpus = corpus_with(party=["Left", "Right"] * 6, region=["North", "South", "East"] * 4)
    assert (usual_attribution(corpus), usual_attribution(corpus, "region")) == (["party"], ["region"])


def test_files_go_by_their_names(tmp_path):
    for name in ("a", "b"):
        (tmp_path / f"{name}.txt").write_text("The ferry was late.")
    corpus = wordheft.read(tmp_path)
    assert usual_attribution(corpus) == [NAME]
    assert attribution(corpus, 1, [NAME]) == attribution(corpus, 1, []) == "b.txt"

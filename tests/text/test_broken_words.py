import pytest
from counts.counted import counts_of, row, terms_of

import wordheft
from wordheft.counts.counting import compared_with
from wordheft.counts.lookup.places import positions, spans
from wordheft.references.reference_format import read_reference

BROKEN = "A well-\nknown har-\nbour."


@pytest.mark.parametrize("line_end", ["-\n", "-\r\n", "- \n  ", "\u2010\r"])
@pytest.mark.parametrize("phrases", [1, 2])
def test_a_hyphen_is_kept_if_any_document_writes_the_word_with_one(line_end, phrases):
    counts = counts_of(
        BROKEN.replace("-\n", line_end), "Well-known, they say.", language="en", phrases=phrases
    )
    assert {term for term in row(counts) if " " not in term} == {"well-known", "harbour"}
    assert "wellknown" not in counts.terms
    assert spans(counts, 0, positions(counts, 0, "well-known")) == [(2, counts.corpus.text(0).index(" har"))]


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("well-\nknown well-\nknown well-known", {"well-known": 3}),
        ("to-\nday to-day today today", {"today": 3, "to-day": 1}),
        ("to-\nday to-day today", {"today": 1, "to-day": 2}),
        ("state-of-\nthe-art (state-of-the-art)", {"state-of-the-art": 2}),
        ("IT/well-\nknown well-known", {"it": 1, "well-known": 2}),
        ("re\xad\nform re-form", {"reform": 1, "re-form": 1}),
        ("Hafen-\nund hafen-und", {"hafen": 1, "und": 1, "hafen-und": 1}),
    ],
)
def test_the_commoner_spelling_within_lines_decides(text, terms):
    assert terms_of(text) == terms


@pytest.mark.parametrize("options", [{}, {"stem": True}])
def test_a_saved_reference_decides_in_place_of_the_other_documents(options, tmp_path):
    def against(earlier, *others):
        wordheft.save_reference(counts_of(earlier, language="en", **options), tmp_path / "earlier")
        reference = read_reference("earlier", (tmp_path / "earlier").read_bytes())
        return row(compared_with(counts_of(BROKEN, *others, language="en", **options), reference))

    assert "well-known" in against("A well-known pier.")
    assert "wellknown" in against("A pier.", "It is well-known.")


def test_a_fitted_vectorizer_decides_as_it_did_in_the_fit():
    texts, vectorizer = [BROKEN, "A well-known pier.", "The mast."], wordheft.Vectorizer(language="en")
    fitted = vectorizer.fit_transform(texts)
    assert fitted[0].nnz == 2
    assert (vectorizer.transform(texts[:1]) != fitted[0]).nnz == 0

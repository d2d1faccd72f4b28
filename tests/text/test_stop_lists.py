from itertools import chain, islice
from pathlib import Path

import pytest
import wordfreq
from counts.counted import counts_of, row

from wordheft.arrays import strings
from wordheft.counts.counting import compared_with
from wordheft.references.everyday import languages_with_frequencies
from wordheft.references.reference_format import read_reference
from wordheft.text.units.normaliser import Normaliser, WordKind
from wordheft.text.word_options import WordOptions

HERE = Path(__file__).parent
_LINES = (HERE / "common_content_words.txt").read_text(encoding="utf-8").splitlines()
CONTENT_WORDS = {code: words for code, *words in map(str.split, _LINES) if code != "#"}
WORDFREQ_NAMES = {"bs": "sh", "hr": "sh", "no": "nb", "sr": "sh", "tl": "fil"}


@pytest.mark.parametrize("code", languages_with_frequencies())
def test_of_a_languages_commonest_words_exactly_the_content_words_count(code):
    bands = wordfreq.read_cBpack(wordfreq.available_languages("small")[WORDFREQ_NAMES.get(code, code)])
    shortest = 1 if code in ("ja", "ko", "zh") else 2
    words = list(islice((word for word in chain(*bands) if word[0].isalpha() and len(word) >= shortest), 60))
    normaliser = Normaliser(WordOptions(), code)
    kinds = normaliser.kinds(normaliser.fold_all(strings(words)))
    counted = [word for word, kind in zip(words, kinds, strict=True) if kind == WordKind.CONTENT]
    assert counted == CONTENT_WORDS[code]


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("Kami menunggu di pelabuhan untuk kapal yang tidak datang.", "menunggu pelabuhan kapal datang"),
        ("Els pescadors diuen que el vaixell del port no és nou.", "pescadors diuen vaixell port nou"),
        ("Kuģis, kas ir ostā, nav jauns, un tas ir liels.", "kuģis ostā jauns liels"),
        ("Thuyền của tôi đã được sơn và sẽ ra biển.", "thuyền sơn biển"),
        ("আমি এবং তার ভাই নদী থেকে মাছ নিয়ে এসেছি।", "ভাই নদী মাছ এসেছি"),
        ("Ang mga bangka ng bayan ay nasa dagat at hindi sa ilog.", "bangka bayan dagat ilog"),
    ],
)
def test_a_text_keeps_its_content_words_and_no_others(text, terms):
    assert set(row(counts_of(text))) == set(terms.split())


def test_a_word_that_an_older_reference_stopped_does_not_pass_for_rare():
    """It was saved under a Slovenian list that held "dan" (day), and must never be saved again."""
    reference = read_reference("v2", (HERE.parent / "references/slovenian-v2.reference").read_bytes())
    counts = counts_of("Ladja je ves dan v pristanišču.", language="sl")
    assert "dan" in counts.terms
    against = compared_with(counts, reference)
    assert dict(zip(against.terms, against.statistics.df(), strict=True)) == {"ladja": 2, "pristanišču": 1}

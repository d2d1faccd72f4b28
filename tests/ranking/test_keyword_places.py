import pytest

import wordheft
from wordheft.ranking.keyword_places import PART_CHARACTERS, parted_text


def parted(text, **options):
    return parted_text(wordheft.count(wordheft.Corpus.from_texts({"a": text}), language="en", **options), 0)


def test_a_phrase_is_marked_rather_than_its_word_and_in_all_its_forms():
    text = parted("Flood walls 🌊 held; a flood came over the flood wall.", stem=True, phrases=2)
    found = [
        (text.text[start:end], word) for start, end, word in text.occurrences(0, ["flood", "flood wall"])
    ]
    assert found == [("Flood walls", "flood wall"), ("flood", "flood"), ("flood wall", "flood wall")]


@pytest.mark.parametrize("unit", ["The ferry left. ", "ferry and quay ", "ferry,"])
def test_the_parts_hold_the_whole_text_and_every_occurrence_once(unit):
    text = parted(unit * 1500)
    assert (text.edges[0], text.edges[-1]) == (0, len(text.text))
    assert len(text) > 1
    assert all(
        end - start < 1.2 * PART_CHARACTERS for start, end in zip(text.edges, text.edges[1:], strict=False)
    )
    assert sum(len(text.occurrences(part, ["ferry"])) for part in range(len(text))) == 1500


def test_the_search_for_a_keyword_starts_again_after_the_last_part():
    filler = "The quay was bare. " * (PART_CHARACTERS // 10)
    text = parted(f"A whale. {filler}{filler}A whale.")
    assert [text.next_part_with("whale", after) for after in (-1, 0, len(text) - 1)] == [0, len(text) - 1, 0]
    assert text.next_part_with("narwhal", 0) is None

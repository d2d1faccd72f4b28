from random import Random

import pytest

import wordheft


def listed(text, top=10, formula="count", **options):
    counts = wordheft.count(wordheft.Corpus.from_texts([text]), phrases=4, **options)
    return list(wordheft.keywords(counts, wordheft.preset(formula=formula), top, one_entry=True).term)


def test_the_whole_phrase_stands_for_a_part_that_ranks_above_it():
    text = "Die Östlichen Partnerschaft. " * 5 + "Der Östlichen. Die Partnerschaft. Die Rente."
    assert listed(text, language="de") == ["Östlichen Partnerschaft", "Rente"]


def test_a_word_that_mostly_stands_alone_stands_for_its_phrases():
    assert listed("The ferry. " * 9 + "A night ferry. " * 2, language="en") == ["ferry"]


def test_a_word_that_gave_way_to_one_phrase_takes_no_other_off_the_list():
    text = "Solar power. " * 4 + "Wind power. " * 2 + "Power. "
    assert listed(text, language="en") == ["solar power", "wind power"]


def test_a_word_that_gave_way_to_one_phrase_still_stands_for_a_far_weaker_one():
    assert listed("Solar power. " * 30 + "Power failed.", language="en")[:2] == ["solar power"]


def test_order_and_stop_words_make_no_second_entry():
    text = "Document ranking. " * 3 + "Ranking of documents. " * 2
    assert listed(text, language="en", stem=True) == ["document ranking"]


def test_a_hyphen_joins_words_as_a_space_does():
    text = "Die PISA-Studie. " * 3 + "PISA. " * 4 + "Die Studien. Eine PISA Studie. Die Studie."
    assert listed(text, language="de", stem=True) == ["PISA-Studie"]


def test_phrases_that_only_share_a_word_are_two_ideas():
    text = "Solar power. " * 3 + "Wind power. " * 3
    assert listed(text, language="en") == ["solar power", "wind power"]


@pytest.mark.parametrize("formula", ["count", "count * words ^ 3", "count / words ^ 2", "log(count / 3.5)"])
def test_a_short_list_is_the_start_of_the_whole_one_and_has_no_parts_of_others(formula):
    random = Random(4)
    words = [a + b for a in "bcdfg" for b in ("ax", "ex", "ix", "ox", "ux", "yx")]
    text = ". ".join(
        " ".join(random.choices(words, range(1, 31), k=random.randint(1, 5))) for _ in range(900)
    )
    whole = listed(text, None, formula, stop_words="none")
    for top in (1, 3, 10):
        assert listed(text, top, formula, stop_words="none") == whole[:top]
    sets = [frozenset(term.split()) for term in whole if len(set(term.split())) == len(term.split())]
    assert len(sets) > 10
    assert not any(one <= other for n, one in enumerate(sets) for other in sets[:n] + sets[n + 1 :])

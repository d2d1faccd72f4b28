import random
import re
from dataclasses import replace

import pytest
from counts.counted import counts_of

import wordheft
from wordheft.counts.counting import NothingLeftError, count_with
from wordheft.counts.lookup.absence import Cause, why_missing
from wordheft.counts.lookup.term_lookup import look_up
from wordheft.ranking.bursts import BY_BURST
from wordheft.ranking.decisions import Mark, decisions_in
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.word_status import word_status
from wordheft.text.languages.catalogue import stop_list

CLASSIC = wordheft.preset()
TOWN = [
    "The ferry, ferry, ferries and night boat of 2014: x council quay. Our like-minded friends in America "
    "love the United States, (cheers) see harbour@example.org",
    "council quay tide, the states",
    "council",
]
LISTING = ListOptions(("boat",), drop_repeats=True)


def is_counted(counts, text, document):
    term = look_up(counts, text, document).term
    return term is not None and (document is None or counts.matrix[document, term] > 0)


@pytest.mark.parametrize(
    ("word", "options", "reason", "label"),
    [
        ("fery", {}, "“fery” never occurs in this corpus.", None),
        ("purple zebra", {}, "never occurs", None),
        ("minded", {}, "only within “like-minded”", None),
        ("like minded", {"phrases": 2}, "only within “like-minded”", None),
        ("harbour", {}, "only within “harbour@example.org”", None),
        ("america", {"keep_case": True}, "only as “America”", "Ignore letter case"),
        ("the", {}, "built-in stop list", "Count this stop word"),
        (
            "quay",
            {"extra_stop_words": ["Quay"]},
            "is on your stop list",
            "Take that entry off your stop list",
        ),
        ("quay", {"extra_stop_words": ["qu*"]}, "stopped by “qu*”", "Count this stop word"),
        ("ferries", {"extra_stop_words": ["ferry"], "stem": True}, "stopped by “ferry”", "Take that entry"),
        ("states", {"extra_stop_words": ["united states"]}, "takes out “united states”", "Take that entry"),
        ("states", {"merges": {"America": "United States"}}, "merged into “America”", "Undo that merge"),
        ("our like-minded", {"phrases": 2}, "starts with the stop word “Our”", "Count this stop word"),
        ("boat of", {}, "ends with the stop word “of”", "stop word and count phrases of up to 2 words"),
        ("boat of 2014", {"phrases": 3}, "holds the number “2014”", "Count numbers"),
        ("2014", {"min_df": 2}, "is a number", "Count numbers and lift the minimum df"),
        ("x", {}, "is a single letter", None),
        ("x council", {}, "holds the single letter", None),
        ("ferry", {"min_df": 2}, "minimum df of 2", "Lift the minimum df"),
        ("council", {"max_df": 2}, "maximum df of 2", "Lift the maximum df"),
        ("night boat", {}, "only single words", "Count phrases of up to 2 words"),
        ("friends in America love the", {"phrases": 4}, "no phrase of more than 4", None),
        ("ferry ferries", {"phrases": 2}, "only across punctuation", None),
        (
            "cheers",
            {"leave_out": "brackets,speaker-labels"},
            "such as passages in brackets.",
            "Count that text",
        ),
        ("?!", {}, "nothing that counts as a word", None),
        ("tide", {}, "does not occur in this document. It is counted in 1 other document.", None),
    ],
)
def test_why_a_word_is_not_counted_and_what_cures_it(word, options, reason, label):
    counts = counts_of(*TOWN, language="en", **options)
    found = word_status(DocumentView(counts, 0, 2, LISTING), CLASSIC, word)
    assert reason in found.sentence
    assert (found.remedy is None) == (label is None)
    if label:
        assert label in found.remedy.label
        assert is_counted(count_with(counts.corpus, found.remedy.words), word, 0)


def test_a_word_that_is_filtered_elsewhere_is_not_said_to_be_here():
    counts = counts_of(*TOWN, language="en", min_df=2)
    found = word_status(DocumentView(counts, 0, 2, LISTING), CLASSIC, "tide")
    assert "does not occur in this document. Elsewhere it is in too few documents" in found.sentence


@pytest.mark.parametrize(
    ("word", "options", "changes", "reason"),
    [
        ("ferries", {"stem": True}, {}, "is counted together with “ferry”, which is at rank 1 in"),
        ("tide", {"merges": {"ferry": "tide"}}, {}, "is counted together with “ferry”"),
        ("ferry", {"renames": {"ferry": "Ship"}}, {}, "is renamed to “Ship”, which is at rank 1"),
        ("council", {}, {}, "3 of 3 documents, so its idf is 0"),
        ("council", {}, {"formula": "count * idf"}, "its idf is 0"),
        ("council", {}, {"formula": "count - 1"}, "scores 0 under this formula"),
        ("council", {}, {"formula": "(count - 1) * (idf + 1)"}, "scores 0 under this formula"),
        ("quay", {}, {}, ", below the top 2"),
        ("FERRY", {}, {}, "rank 1 in this document"),
    ],
)
def test_where_a_counted_word_stands(word, options, changes, reason):
    counts = counts_of(*TOWN, language="en", **options)
    found = word_status(DocumentView(counts, 0, 2, LISTING), CLASSIC.changed(**changes), word)
    assert (reason in found.sentence, found.remedy) == (True, None)


@pytest.mark.parametrize(
    ("word", "listing", "reason"),
    [
        ("Boat", ListOptions(("boat", "quay")), "is hidden"),
        ("boat", LISTING, "is hidden"),
        ("night", LISTING, "repeats part of a better-ranked phrase, “night boat”"),
        ("night", ListOptions(one_entry=True), "“night boat” stands for this one"),
    ],
)
def test_the_remedy_for_an_unlisted_word_lists_it(word, listing, reason):
    view, weighting = (
        DocumentView(counts_of(*TOWN, phrases=2), 0, 2, listing),
        CLASSIC.changed(longer_phrases=1),
    )
    found = word_status(view, weighting, word)
    assert reason in found.sentence
    assert "is at rank" in word_status(replace(view, listing=found.remedy.listing), weighting, word).sentence


def test_in_a_single_book_a_word_is_explained_by_its_burst_score():
    book = "reef " * 6 + "tide and gull " * 30 + "reef quay"
    view = DocumentView(counts_of(book, language="en"), 0, 5, ListOptions())
    assert view.ranking(BY_BURST).words == ["reef"]
    sentences = [word_status(view, CLASSIC, word).sentence for word in ("reef", "tide", "quay")]
    for sentence, said in zip(
        sentences, ["rank 1 by its burst score", "too evenly", "fewer than four"], strict=True
    ):
        assert said in sentence


PARTS = [
    *("ferry", "ferry", "Ferry", "ferries", "dock", "dock", "docks", "new", "york", "new York", "new York"),
    *("like-minded", "minded", "the", "the", "of", "Our", "WHO", "who", "U.S.", "12", "x", ",", "."),
    *("mail@dock.org", "(gull)", "(dock)"),
]
CHOICES = {
    "keep_case": [False, True],
    "stem": [False, False, True],
    "lemmas": [False, False, False, True],
    "phrases": [1, 2, 3, 4],
    "keep_numbers": [False, True],
    "stop_words": ["auto", "auto", "none"],
    "extra_stop_words": [(), (), ("ferry",), ("new york", "the"), ("do*", "of the"), ("dock *", "WHO")],
    "kept_words": [(), (), ("of", "docks")],
    "merges": [(), (), [["York", "new York"]], [["dock", "U.S.", "x"]]],
    "renames": [(), [["minded", "keen"]]],
    "leave_out": [(), (), ("brackets",)],
    "min_df": [1, 1, 2],
    "max_df": [None, None, 2],
}
SAME_ROOT = {"ferries": "ferry", "docks": "dock"}


def plain_words(text, options):
    """The words of a text, with None for punctuation."""
    words = []
    for part in text.split():
        word = part.strip("()")
        words += [None] if part in ",." or "@" in part else [word] if word == part else [None, word, None]
    fold = str if options.keep_case else str.lower
    roots = SAME_ROOT if options.stem or options.lemmas else {}
    return [word and roots.get(fold(word), fold(word)) for word in words]


def holds(words, wanted):
    return any(words[n : n + len(wanted)] == wanted for n in range(len(words)))


def check_the_cause(absence, typed, texts, options):
    """Against a plain search of the text."""
    wanted, words = plain_words(typed, options), [plain_words(text, options) for text in texts]
    stands = any(holds(each, wanted) for each in words)
    # A stopped word has no stem, so it stands only for itself.
    literal = replace(options, stem=False, lemmas=False) if options.extra_stop_words else options
    is_absent = not any(holds(plain_words(text, literal), plain_words(typed, literal)) for text in texts)
    lowered, parts = [[word and word.lower() for word in each] for each in words], typed.lower().split()
    members = {word.lower() for group in options.merges for text in group for word in text.split()}
    # Merged words stand for each other, and WHO is not "who", neither of which a plain search knows.
    is_plain = members.isdisjoint(word.lower() for word in wanted) and "who" not in parts
    anywhere = re.compile(r"(?<!\w)" + r"[^\w]+".join(map(re.escape, parts)) + r"(?!\w)", re.I)
    match absence.cause:
        case Cause.NEVER_OCCURS:
            assert is_absent and not any(map(anywhere.search, texts))
        case Cause.INSIDE_WORDS | Cause.ADDRESS:
            assert is_absent and all(any(each in text for text in texts) for each in absence.evidence)
            assert all(parts[0] in each.lower() for each in absence.evidence)
        case Cause.OTHER_CASE:
            assert not is_plain or (options.keep_case and is_absent)
            assert not is_plain or any(holds(each, [word.lower() for word in wanted]) for each in lowered)
        case Cause.PARTED:
            assert is_absent
            assert not is_plain or any(holds([word for word in each if word], wanted) for each in words)
        case _:
            assert stands or not is_plain
    blamed = absence.word.lower()
    if absence.cause == Cause.STOP_WORD:
        assert (
            options.stop_words == "auto"
            and blamed in stop_list("en")
            and absence.place in (0, absence.size - 1)
        )
    if absence.cause in (Cause.OWN_STOP_WORD, Cause.STOP_PHRASE):
        assert absence.evidence and set(absence.evidence) <= set(options.extra_stop_words)
    if absence.cause == Cause.LEFT_OUT:
        outside = [plain_words(re.sub(r"\(\w+\)", ",", text), options) for text in texts]
        assert options.leave_out and (not is_plain or not any(holds(each, wanted) for each in outside))
    if absence.cause == Cause.NUMBER:
        assert blamed == "12" and not options.keep_numbers
    if absence.cause == Cause.TOO_SHORT:
        assert blamed == "x"
    if absence.cause == Cause.TOO_MANY_WORDS:
        assert len(wanted) > options.phrases or not is_plain
    if absence.cause == Cause.TOO_RARE:
        assert options.min_df > 1
    if absence.cause == Cause.TOO_COMMON:
        assert options.max_df is not None


def test_every_cause_agrees_with_a_plain_search_and_every_remedy_makes_the_word_count():
    chance, causes = random.Random(11), set()
    for _ in range(60):
        texts = [" ".join(["quay", *chance.choices(PARTS, k=chance.randint(1, 14))]) for _ in range(3)]
        options = {name: chance.choice(values) for name, values in CHOICES.items()}
        try:
            counts = counts_of(*texts, language="en", **options)
        except NothingLeftError:
            continue
        for _ in range(5):
            document, source = chance.randrange(3), re.findall(r"U\.S\.|[\w-]+", chance.choice(texts))
            start = chance.randrange(len(source))
            typed = " ".join(source[start : start + chance.choice([1, 1, 1, 2, 2, 3, 5])])
            typed = chance.choice([typed, typed, typed, typed.lower(), "minded", "zebra dock", "?"])
            found = word_status(DocumentView(counts, document, 5, ListOptions()), CLASSIC, typed)
            case = (typed, document, texts, options, found)
            if is_counted(counts, typed, document):
                assert re.search("rank|idf is 0", found.sentence), case
                continue
            absence = why_missing(counts, typed, document)
            causes.add(absence.cause)
            try:
                if absence.cause != Cause.NOT_A_WORD:
                    check_the_cause(absence, typed, [texts[document]], counts.options)
            except AssertionError as error:
                raise AssertionError(case) from error
            if found.remedy:
                cured = count_with(counts.corpus, found.remedy.words)
                assert is_counted(cured, typed, None if "Elsewhere" in found.sentence else document), case
            elif absence.lifted and absence.size == 1 and absence.cause != Cause.OTHER_CASE:
                raise AssertionError(case)
    assert causes == set(Cause) - {Cause.DENIED, Cause.DENIES_NOTHING}


def test_a_denied_word_and_an_idiom_are_explained():
    view = DocumentView(
        counts_of("Not clean. No doubt cheap.", language="en", phrases=3), 0, 5, ListOptions()
    )
    denied, idiom = (word_status(view, CLASSIC, typed) for typed in ("clean", "doubt"))
    assert "only where a negation denies it" in denied.sentence and "turn of speech" in idiom.sentence
    assert denied.remedy.label == "Count single words only"


@pytest.mark.parametrize("seed", range(20))
def test_the_rank_that_is_told_is_that_of_the_list_whatever_was_decided(seed):
    dice = random.Random(seed)
    words = ["ferry", "ferries", "quay", "tide", "gull", "rope", "mast", "sail", "night boat", "the"]
    texts = [" ".join(dice.choices(words, k=size)) for size in (40, 4, 3)]
    counts = counts_of(*texts, language="en", stem=dice.random() < 0.5, phrases=dice.choice([1, 2]))
    key, names = counts.corpus.key(0), ["", "", "", "sea", *dice.sample(words, 2)]
    marks = tuple(
        Mark(key, word, is_good := dice.random() < 0.6, dice.choice(names) * is_good)
        for word in dice.sample([*words, "harbour"], dice.randint(1, 6))
    )
    view = DocumentView(counts, 0, 8, LISTING, decisions_in(counts, marks, (key,) * (seed % 4 == 0)))
    keywords = view.keywords(CLASSIC).of(0)
    for each in (each for each in keywords if not each.is_folded):
        assert re.search(rf"at rank {each.rank}\b", word_status(view, CLASSIC, each.word).sentence)
    for decision in view.decisions.of(0):
        status = word_status(view, CLASSIC, decision.mark.word)
        assert status.sentence.startswith(f"You {status.mark.kind} ")
        assert ("not listed" in status.sentence) == (not status.mark.is_good)

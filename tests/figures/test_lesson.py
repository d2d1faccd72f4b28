"""What the lesson says is read from its sentences, and checked by counting the texts in another way.

Real corpora are used where ../shared/data, or the folder in WORDHEFT_TEST_DATA, has them.
"""

import os
import re
from collections import Counter
from math import exp, log
from pathlib import Path

import numpy as np
import pytest
import wordfreq
from scoring.makers import COUNCIL, WORDS

import wordheft
from wordheft.bundled import SAMPLE_CORPUS
from wordheft.figures.lesson import STEPS
from wordheft.project.project_files import SAMPLES
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.lesson_examples import TF_IDF, examples_for
from wordheft.ranking.listing import ListOptions
from wordheft.text.languages.catalogue import function_words

DATA = Path(os.environ.get("WORDHEFT_TEST_DATA", Path(__file__).parents[3] / "shared" / "data"))
ENGLISH, GERMAN = "the of and to in that is with", "die der und das ist nicht wir mit"
# The real corpus, and the fillers, number of texts and usual length of its stand-in.
CORPORA = {
    "inaugurals": ("inaugural", ENGLISH, 60, 2000),
    "protocols": ("bundestag/sittings", GERMAN, 18, 8000),
    "one text": ("inaugural/1865-Lincoln.txt", None, 1, 0),
    "short rows": ("uploads/app_reviews.csv", ENGLISH, 5000, 8),
}


def corpus_named(name):
    if name in SAMPLES:
        return wordheft.read(SAMPLE_CORPUS / name)
    path, fillers, n_texts, length = CORPORA[name]
    if (DATA / path).exists():
        return wordheft.read(DATA / path)
    if not fillers:
        return wordheft.read(COUNCIL / "meeting-13.txt")
    random, words = np.random.default_rng(0), np.array([*fillers.split(), *WORDS])
    odds = 1 / np.arange(1, len(words) + 1)
    lengths = random.geometric(2 / length, n_texts) + length // 2
    return wordheft.Corpus.from_texts(
        [" ".join(random.choice(words, n, p=odds / odds.sum())) for n in lengths]
    )


def number(text):
    return float(text.replace(",", ""))


class ByHand:
    """One document, counted with a regular expression. Each check takes what its pattern found."""

    def __init__(self, counts, document):
        bags = [self.bag(counts.corpus.text(place)) for place in range(len(counts.documents))]
        self.count, self.fillers = bags[document], function_words(counts.language)
        self.n, self.df = len(bags), Counter(word for bag in bags for word in bag)
        if self.n == 1:
            chances = {word: 1 - exp(-500 * wordfreq.word_frequency(word, "en")) for word in self.count}
            self.n, self.df = 100_000, {word: max(round(100_000 * p), 1) for word, p in chances.items()}

    @staticmethod
    def bag(text):
        words = re.findall(r"\w+(?:['-]\w+)*", text.lower().replace("’", "'"))
        words = (word.removesuffix("'s") for word in words)
        return Counter(word for word in words if len(word) > 1 and re.search(r"[^\W\d]", word))

    def idf(self, word):
        return log(self.n / self.df[word])

    def score(self, word, tf_weight=1, idf_weight=1):
        return self.count[word] ** tf_weight * self.idf(word) ** idf_weight

    def leads(self, tf_weight, idf_weight, said):
        scores = {word: self.score(word, float(tf_weight), float(idf_weight)) for word in self.count}
        highest = max(scores.values())
        best = {word for word, score in scores.items() if score > highest * (1 - 1e-9)}
        if named := re.findall("“(.+?)”", said):
            assert set(named) == best
        else:
            # Among hundreds of words, a few such as “U.S.” are cut otherwise here.
            assert number(said.split()[0]) == pytest.approx(len(best), 0.02)

    def counted(self, said, times, is_empty):
        self.leads(1, 0, said)
        assert number(times) == max(self.count.values())
        assert bool(is_empty) == all(word in self.fillers for word in re.findall("“(.+?)”", said))

    def spread(self, n, common, in_all, many, rare, few):
        assert (number(n), number(many), number(few)) == (self.n, self.df[common], self.df[rare])
        assert bool(in_all) == (self.df[common] == self.n) and self.df[rare] < self.df[common]

    def rarity(self, word, n, df, idf):
        assert (number(n), number(df)) == (self.n, self.df[word])
        assert number(idf) == pytest.approx(self.idf(word), 1e-3)

    def product(self, word, times, idf, score):
        assert (number(times), number(idf)) == (self.count[word], pytest.approx(self.idf(word), 1e-3))
        assert number(score) == pytest.approx(number(times) * number(idf), 6e-3)

    def upset(self, once, frequent, times):
        assert (self.count[once], self.count[frequent]) == (1, 2 if times == "twice" else number(times[:-6]))
        assert self.score(once) > self.score(frequent) and frequent not in self.fillers

    def said_once(self, once, different):
        assert (number(once), number(different)) == (Counter(self.count.values())[1], len(self.count))

    def strangers(self, one, other):
        assert one != other and one[:3] == other[:3] and self.count[one] and self.count[other]

    def slips(self, word, top):
        assert word in self.fillers and self.score(word) > 0
        assert sum(self.score(other) >= self.score(word) for other in self.count) <= int(top)


N = r"([\d,.]*\d)"
CLAIMS = {
    rf"here (.+), with a count of {N}\.( that says little.*)?": ByHand.counted,
    rf".*?{N} documents .* “(.+)” .* in (all )?{N}, but “(.+)” \D*{N}\.": ByHand.spread,
    rf"“(.+)” gets ln\({N} / {N}\) = {N}\.": ByHand.rarity,
    rf"“(\S+)” scores {N} × {N} = {N}\.": ByHand.product,
    rf"at tf weight {N} and idf weight {N}, (.+)\.": ByHand.leads,
    r"“(.+)”, said once, beats “(.+)”, said (.+)\.": ByHand.upset,
    rf"{N} of these {N} different words are said only once": ByHand.said_once,
    r"“(.+)” and “(.+)” are strangers": ByHand.strangers,
    rf"“(.+)” is in the top {N}": ByHand.slips,
}


def check_claims(counts, document):
    found = examples_for(DocumentView(counts, document, 15, ListOptions()))
    by_hand, made = ByHand(counts, found.view.document), set()
    steps = {name: tell(found, TF_IDF) for name, (_, tell) in STEPS.items()}
    weightings = (TF_IDF.changed(tf_weight=a, idf_weight=b) for a, b in ((1, 1), (1, 0), (0, 1), (0.5, 3)))
    remarks = [STEPS["product"][1](found, each).picture.remark for each in weightings]
    for sentence in [*(each for step in steps.values() for each in step.sentences), *remarks]:
        unchecked = sentence.lower().replace("\xa0", " ")
        for pattern, check in CLAIMS.items():
            for claim in re.finditer(pattern, unchecked):
                check(by_hand, *claim.groups())
                made.add(check)
            unchecked = re.sub(pattern, "", unchecked)
        assert "“" not in unchecked
    assert made > {ByHand.counted, ByHand.spread, ByHand.rarity, ByHand.product, ByHand.leads}
    for name, figure in {
        "counting": by_hand.count.get,
        "common": by_hand.df.get,
        "limits": by_hand.score,
    }.items():
        if steps[name].picture:
            bars = [bar.split() for bar in steps[name].picture.spoken.lower().split(", ")]
            for word, length in (bar for bar in bars if len(bar) == 2):
                assert number(length) == round(figure(word), len(length.partition(".")[2])), (name, word)
    return found, by_hand


@pytest.mark.parametrize("name", [*SAMPLES, *CORPORA])
def test_every_claim_holds_and_the_common_word_does_lose(name):
    counts = wordheft.count(corpus_named(name), language="de" if name == "protocols" else "en")
    for document in {0, len(counts.documents) // 2, len(counts.documents) - 1}:
        found, by_hand = check_claims(counts, document)
        common = found.common.word.lower()
        assert common in by_hand.fillers
        assert by_hand.score(common) < max(map(by_hand.score, by_hand.count)) / 2


@pytest.mark.parametrize("where", ["holds loan", "holds defibrillator"])
def test_the_claims_are_about_the_documents_that_a_filter_keeps(where):
    counts = wordheft.select(wordheft.count(wordheft.read(COUNCIL), phrases=2), where)
    assert len(counts.documents) < 5
    assert check_claims(counts, len(counts.documents) - 1)[0].view.document == len(counts.documents) - 1


@pytest.mark.parametrize(
    ("texts", "said"),
    [
        (["zvq"], "there is only one document"),
        (["ferry tide", "ferry tide"], "“ferry” is in both, and no word of this one is in fewer"),
        (["gull gull tide", "tide"], "Here “gull” leads, with a count of 2. The more"),
    ],
)
def test_texts_that_cannot_show_a_point_are_not_said_to(texts, said):
    counts = wordheft.count(wordheft.Corpus.from_texts(texts))
    found = examples_for(DocumentView(counts, 0, 15, ListOptions()))
    assert said in " ".join(each for _, tell in STEPS.values() for each in tell(found, TF_IDF).sentences)

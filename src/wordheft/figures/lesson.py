"""The lesson on tf-idf in five steps, each a few sentences and a picture. Learn and the report paint it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wordheft.figures import colours
from wordheft.figures.bar_list import BarList
from wordheft.figures.grid import Grid
from wordheft.figures.keyword_list import df_meaning, keyword_plot
from wordheft.figures.map_plot import map_plot
from wordheft.figures.plotting.axes import amount_axis, count_axis
from wordheft.figures.plotting.plot import Plot
from wordheft.figures.plotting.point_labels import shortened, with_labels_that_fit
from wordheft.figures.plotting.shapes import Dot, Dots, Offset, Pen, Polyline, Subplot
from wordheft.project.publishing import edits_by_hand
from wordheft.ranking.curves import LINEAR_UP_TO
from wordheft.ranking.lesson_examples import BY_COUNT, MAPPED, SHOWN, TF_IDF, Example, Examples
from wordheft.ranking.order import tie_margin
from wordheft.ranking.ranking import rank_document
from wordheft.references.everyday import DOCUMENT_WORDS
from wordheft.scoring.weighting import Weighting
from wordheft.wording import listed, plural, that_apply

_SIZE = (400, 230)  # pixels
_OFFSETS = (Offset("right", "above"), Offset("left", "below"), Offset("left", "above"))


class Step(NamedTuple):
    sentences: list[str]
    # HTML, where it is no figure that can be saved.
    picture: Plot | Grid | str = ""


def rounded(value: float, digits: int = 4) -> str:
    """Never with an exponent. Four digits of an idf give the first three of a score."""
    return np.format_float_positional(value, digits, fractional=False, trim="-")


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number:,} times")


def _sum(example: Example, working: str, result: str) -> str:
    """No line ends at a sign."""
    return re.sub(" ([×/=]) ", "\xa0\\1\xa0", f"“{example.word}” {working} = {result}.")


def _name(found: Examples) -> str:
    return found.view.counts.documents[found.view.document]


def _spread(found: Examples, example: Example) -> str:
    counts = found.view.counts
    n_docs, verb = counts.statistics.n_docs, "would be" if counts.reference else "is"
    if example.df == n_docs:
        return f"{verb} in {'both' if n_docs == 2 else f'all {n_docs:,}' if n_docs > 1 else 'the only one'}"
    # Where a word is too rare to estimate, its df is set to 1.
    return f"{verb} in {'at most ' * (bool(counts.reference) and example.df == 1)}{example.df:,}"


def _leading(found: Examples, weighting: Weighting) -> str:
    """“‘ferry’ leads”, or those that share the lead."""
    view = found.view
    ranking = rank_document(view.counts, weighting, view.document, None, view.listing)
    if not len(ranking):
        return "every word scores 0"
    scores = ranking.scored.scores
    n_first = int(np.sum(scores >= scores[0] - tie_margin(scores[0])))
    if n_first > 3:
        return f"{n_first:,} words share the lead"
    names = listed(f"“{word}”" for word in ranking.words[:n_first])
    return f"{names} {'share the lead' if n_first > 1 else 'leads'}"


def _bars(title: str, measure: str, lengths: dict[str, float]) -> Plot:
    return _roomy(BarList(list(lengths), list(lengths.values())).plot(title, measure))


def _roomy(bars: Plot) -> Plot:
    return replace(bars, subplots=[replace(each, height=each.height * 4 // 3) for each in bars.subplots])


def how_counted(found: Examples) -> str:
    options = found.view.counts.options
    said = {
        "The lesson counts every word, apart from single letters and numbers.": True,
        "Some passages are left out.": options.leave_out,
        "The forms of a word count as one.": options.stem or options.lemmas,
    }
    return " ".join([*that_apply(said), *edits_by_hand(options, found.view.listing)])


def _counting(found: Examples, _: Weighting) -> Step:
    lists, first = found.view.keywords(BY_COUNT), found.by_count[0]
    sentences = [
        "What is a document about? A first guess: whatever it says most often. "
        "A word’s count is called its term frequency, or tf.",
        f"Here {_leading(found, BY_COUNT)}, with a count of {first.times:,}.",
    ]
    if all(each.is_filler for each in found.by_count if each.times == first.times):
        sentences[-1] += " That says little about the subject, so counting is not enough."
    return Step(sentences, _roomy(keyword_plot(lists, f"The commonest words of {_name(found)}", "count")))


def _common_words(found: Examples, _: Weighting) -> Step:
    counts, common, rare = found.view.counts, found.common, found.rare
    n_docs = counts.statistics.n_docs
    if counts.reference:
        among = (
            f"One text has no others beside it, so picture {counts.reference.label(counts)} as "
            f"{n_docs:,} documents of {DOCUMENT_WORDS} words. Of those,"
        )
    else:
        among = f"Of the {plural(n_docs, 'document')} here,"
    if n_docs == 1:
        facts = "Here there is only one document, so every df is 1. Add another to see the difference."
    elif rare:
        facts = f"{among} “{common.word}” {_spread(found, common)}, but “{rare.word}” {_spread(found, rare)}."
    else:
        facts = f"{among} “{common.word}” {_spread(found, common)}, and no word of this one is in fewer."
    idea = (
        "The more documents use a word, the less it sets any of them apart. "
        "The number that hold it is its document frequency, or df."
    )
    lengths = {each.word: float(each.df) for each in found.contrasted}
    return Step([idea, facts], _bars(f"The df of some words of {_name(found)}", df_meaning(1), lengths))


def _rarity(found: Examples, _: Weighting) -> Step:
    n_docs, named = found.view.counts.statistics.n_docs, [found.common, *filter(None, [found.rare])]
    sentences = [
        "Turn df into a reward for rarity: divide the number of documents by it, and take the natural "
        "logarithm, ln, which tames large numbers. That is the inverse document frequency, or idf.",
        *(_sum(each, f"gets ln({n_docs:,} / {each.df:,})", rounded(each.idf)) for each in named),
    ]
    if n_docs == 1:
        return Step([*sentences, "With only one document, so does every word."])
    df = np.unique(np.geomspace(1, n_docs, 80).round())
    x = count_axis(df_meaning(1), n_docs, 7, is_log=n_docs > LINEAR_UP_TO)
    y = amount_axis("idf", np.log(n_docs / df), 5)
    apart = list(named)
    for each in found.contrasted:
        apart += [each] * all(abs(each.idf - other.idf) > np.log(n_docs) / 8 for other in apart)
    dots = [
        Dot(each.df, each.idf, colours.CURRENT, f"idf {rounded(each.idf)}", "", shortened(each.word))
        for each in apart
    ]
    words = Dots(with_labels_that_fit(dots, x, y, _SIZE, lambda _: _OFFSETS))
    curve = Polyline(df, np.log(n_docs / df), Pen(colours.CURRENT, 2.5))
    title = f"The idf of some words of {_name(found)}"
    return Step(sentences, Plot(title, [Subplot(x, y, [curve, words], *_SIZE)]))


def _product(found: Examples, weighting: Weighting) -> Step:
    sums = " ".join(
        _sum(each, f"scores {each.times:,} × {rounded(each.idf)}", rounded(each.score, 3))
        for each in dict.fromkeys([found.by_score[0], found.common])
    )
    sentences = [
        f"Plain tf-idf is count × idf. {sums}",
        "A weight raises either part to a power: 0 ignores it, and 3 lets it rule.",
    ]
    return Step(sentences, _map(found, weighting))


def _map(found: Examples, weighting: Weighting) -> Plot | str:
    """Without the marks of hidden words, and with the common word named wherever it stands."""
    plot = map_plot(replace(found.view, top=MAPPED), weighting, TF_IDF, _SIZE)
    if isinstance(plot, str):
        return plot
    (area,), common = plot.subplots, found.common
    *shapes, marks = area.shapes
    assert isinstance(marks, Dots)
    dots = [dot._replace(word="") for dot in marks.dots if dot.look != "cross"]
    if (common.df, common.times) not in [(dot.x, dot.y) for dot in dots]:
        dot = Dot(common.df, common.times, colours.BASELINE, "", "", shortened(common.word))
        dots += with_labels_that_fit(
            [dot], area.x, area.y, _SIZE, lambda _: (Offset("left"), Offset("right"))
        )
    names = {
        "on the list": f"top {MAPPED}",
        "baseline": "at weights of 1" * (weighting != TF_IDF),
        "hidden": "",
    }
    legend = [
        entry._replace(name=name) for entry in plot.legend if (name := names.get(entry.name, entry.name))
    ]
    return replace(
        plot,
        subplots=[replace(area, shapes=[*shapes, Dots(dots)])],
        legend=legend,
        note="Each dot is a word: frequent ones stand high, and rare ones to the left.",
        remark=f"At tf weight {weighting.tf_weight:g} and idf weight {weighting.idf_weight:g}, "
        f"{_leading(found, weighting)}.",
    )


def _limits(found: Examples, _: Weighting) -> Step:
    faults: dict[str, Sequence[Example]] = {}
    if pair := found.upset():
        frequent, once = pair
        faults[
            f"It prizes rarity, not importance: “{once.word}”, said once, "
            f"beats “{frequent.word}”, said {_times(frequent.times)}."
        ] = pair
    elif found.by_score[0].score and (n_once := [each.times for each in found.by_count].count(1)) > 1:
        faults[
            f"It needs repetition: {n_once:,} of these {len(found.by_count):,} different words "
            "are said only once, so rarity alone orders them."
        ] = []
    if pair := found.two_forms():
        faults[f"It knows no meaning: to it, “{pair[0].word}” and “{pair[1].word}” are strangers."] = pair
    best = found.view.ranking(TF_IDF).above_tie.words
    if filler := next((each for each in found.by_count if each.is_filler and each.word in best), None):
        faults[
            f"A word that says little can slip through: “{filler.word}” is in the top {SHOWN}, "
            "unless a list of stop words leaves it out."
        ] = [filler]
    if not found.by_score[0].score:
        faults["It needs documents that differ: here every word is in all of them, and scores 0."] = []
    lengths = {each.word: each.score for shown in faults.values() for each in shown}
    sentences = [*faults] or [
        "It prizes rarity, not importance, and it knows no meaning. This document has no plain example."
    ]
    return Step(
        [*sentences, "So read a word in its text before you trust it."],
        _bars(f"The scores of some words of {_name(found)}", "count × idf", lengths) if lengths else "",
    )


# By the names that links hold. Only the product depends on the weighting.
STEPS: dict[str, tuple[str, Callable[[Examples, Weighting], Step]]] = {
    "counting": ("Count the words", _counting),
    "common": ("Why common words lose", _common_words),
    "idf": ("Reward rarity", _rarity),
    "product": ("Multiply the two", _product),
    "limits": ("Where it fails", _limits),
}

"""The report's live keywords of single documents."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from wordheft.export.report.explorer import Explorer, Frame, Subject, steps_within
from wordheft.figures import markup
from wordheft.figures.curve_plots import idf_against_baseline
from wordheft.figures.home_panels import formula_line
from wordheft.figures.keyword_list import column_key, fact_columns, keyword_list, shift_cells
from wordheft.figures.slope_plot import slopes_between_lists
from wordheft.project.publishing import decided_by_hand
from wordheft.ranking.concordance import occurrences
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.keyword_lists import KeywordLists
from wordheft.ranking.narration import against_baseline, describe_weighting, weighting_name, why_empty
from wordheft.ranking.ranking import Ranking
from wordheft.ranking.what_if import imaginary_like
from wordheft.scoring.early_subjects import settled
from wordheft.scoring.presets import in_effect, name_in_mode, own_presets
from wordheft.scoring.scores import score_document
from wordheft.scoring.variants import Slider
from wordheft.scoring.weighting import Weighting

OWN_SETTING = "the author’s setting"
# Frames of the usual 15 words. They bound the time and the size of a report.
_MOST_FRAMES, _USUAL_TOP = 4200, 15
# Ranking so many terms takes about as long as a frame. Setting phrases against their parts is slower.
_TERMS_A_FRAME, _THINNED_TERMS_A_FRAME = 15_000, 6_500


class _Wording(NamedTuple):
    name: str
    formula: str
    in_effect: Weighting


@lru_cache(maxsize=512)
def _wording(weighting: Weighting) -> _Wording:
    """It is the same for every document. The reader is not the “you” of the app."""
    name, sentence = (
        weighting_name(weighting),
        describe_weighting(weighting).replace("your own", "the author’s"),
    )
    formula = formula_line(weighting) + markup.paragraph(sentence, "muted")
    return _Wording(name.replace("your", "the author’s"), formula, in_effect(weighting))


def document_explorer(
    opening: DocumentView,
    places: Sequence[int],
    weighting: Weighting,
    baseline: Weighting,
    sliders: Sequence[Slider],
    has_passages: bool,
    lists_keyphrases: bool,
) -> Explorer[Weighting]:
    counts = opening.counts
    presets = {name_in_mode(weighting, lists_keyphrases) or OWN_SETTING: weighting}
    presets |= {name: settled(each, counts) for name, each in own_presets(lists_keyphrases).items()} | presets
    sizes = [int(counts.matrix.indptr[place + 1] - counts.matrix.indptr[place]) for place in places]
    is_thinned = opening.listing.thins_phrases and counts.options.phrases > 1
    terms_a_frame = _THINNED_TERMS_A_FRAME if is_thinned else _TERMS_A_FRAME
    effort = sum(max(size / terms_a_frame, opening.top / _USUAL_TOP, 1) for size in sizes)
    return Explorer(
        "Document",
        "Preset",
        [_subject(replace(opening, document=place), weighting, baseline, has_passages) for place in places],
        places.index(opening.document) if opening.document in places else 0,
        sliders,
        steps_within(_MOST_FRAMES / effort, presets, sliders),
    )


def _subject(
    view: DocumentView, own: Weighting, baseline: Weighting, has_passages: bool
) -> Subject[Weighting]:
    name, before = view.counts.documents[view.document], view.keywords(baseline).ranking
    decided = decided_by_hand(view.own_decisions)
    passages = _passages(view, view.keywords(own)) if has_passages else ""

    def frame(weighting: Weighting) -> Frame:
        lists = view.keywords(weighting)
        faults = score_document(view.counts, weighting, view.document).faults()
        return {
            "title": markup.heading(f"Keywords of {name}")
            + markup.paragraph(" ".join([f"Ranked by {_wording(weighting).name}.", *decided]), "muted"),
            "list": _list(view, lists, baseline),
            "formula": _wording(weighting).formula
            + "".join(markup.paragraph(fault, "problem") for fault in faults),
            "curve": _curve(view, lists.ranking, baseline),
            "shifts": _shifts(view, before, lists.ranking),
        }

    return Subject(name, frame, passages)


def _list(view: DocumentView, lists: KeywordLists, baseline: Weighting) -> str:
    ranking = lists.ranking
    if not len(lists):
        return markup.paragraph(why_empty(view, ranking.scored.weighting), "problem")
    shifts = shift_cells(ranking, view.keyword_standing(baseline, ranking.cells.terms))
    return keyword_list(lists, {"shift": shifts, **fact_columns(ranking)}, live=False) + column_key(ranking)


def _curve(view: DocumentView, ranking: Ranking, baseline: Weighting) -> str:
    weighting = ranking.scored.weighting
    imaginary = imaginary_like(view.counts, view.document, weighting.df_threshold)
    if imaginary.n_docs == 1:
        return ""
    return idf_against_baseline(ranking, baseline, imaginary).html()


def _shifts(view: DocumentView, before: Ranking, ranking: Ranking) -> str:
    if not len(ranking):
        return ""
    weighting, baseline = ranking.scored.weighting, before.scored.weighting
    title = f"Rank shifts from the baseline, {_wording(baseline).name}"
    if _wording(weighting).in_effect == _wording(baseline).in_effect:
        return markup.heading(title) + markup.paragraph(
            "This is the baseline, so no word has moved.", "muted"
        )
    slopes = slopes_between_lists(title, before, ranking)
    return slopes.html() + markup.paragraph(against_baseline(view, ranking, baseline), "muted")


def _passages(view: DocumentView, lists: KeywordLists) -> str:
    found = "".join(
        markup.passage(passage)
        for keyword in lists.of(view.document)
        if not keyword.is_folded
        for passage in occurrences(view.counts, view.document, keyword.word, slice(1))
    )
    return found and markup.heading("Where each of the author’s keywords first occurs") + found

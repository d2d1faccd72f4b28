"""What a weighting asks of a saved reference that it does not hold, and what is done instead."""

from wordheft.counting import Counts
from wordheft.counting.references.saved import SavedReference, df_column
from wordheft.weighting.expression import names_in
from wordheft.weighting.formula import formula_of
from wordheft.weighting.settings import Weighting
from wordheft.weighting.typeset import as_text


def pivot_key(counts: Counts, weighting: Weighting) -> str:
    """Everything on which the mean L2 of a corpus depends, in the words under which a reference keeps it."""
    options, letters = counts.options, "".join(f"; {name} = {value}" for name, value in weighting.letters)
    return (
        f"{as_text(formula_of(weighting).before_norm)}{letters}; df_threshold = {weighting.df_threshold}; "
        f"min_df = {options.min_df}; max_df = {options.max_df}"
    )


def lacking_in_reference(counts: Counts, weighting: Weighting) -> list[str]:
    reference = counts.reference
    if not isinstance(reference, SavedReference):
        return []
    used, threshold, sentences = names_in(formula_of(weighting).score), weighting.df_threshold, []
    if "df" in used and df_column(threshold) not in reference.table.columns:
        sentences.append(
            f"The table “{reference.name}” has only the plain df, so the df threshold changes nothing; "
            f"give it a column “{df_column(threshold)}”."
        )
    if "avg_length" in used and not reference.knows_length:
        sentences.append(
            f"The table “{reference.name}” gives no mean length, so the mean number of distinct terms "
            "stands in for it; give it a column “count” or “avg_length”."
        )
    if "mean_L2" in used and reference.pivot(pivot_key(counts, weighting)) is None:
        sentences.append(
            f"The reference “{reference.name}” holds no mean L2 for this weighting, so the pivoted norm "
            "acts as l2; save the reference from its documents with this weighting chosen."
        )
    return sentences

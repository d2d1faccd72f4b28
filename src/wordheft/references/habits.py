"""A reference's noun habits: how its words usually stand in a sentence, which the quantity `noun` goes by."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.arrays import TEXT, to_numpy
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.text.word_classes.clues import PLACES, noun_clues
from wordheft.text.word_classes.noun_phrases import Habits, NounPhrases
from wordheft.text.word_classes.traits import Trait


def habit_names() -> list[str]:
    """What each row of the tallies counts, such as "after: determiner"."""

    def named(traits: tuple[int, ...]) -> str:
        return "; ".join(
            f"{place}: {' '.join(sorted(str(trait.name).lower() for trait in Trait(wanted)))}"
            for place, wanted in zip(PLACES, traits, strict=True)
            if wanted
        )

    return ["all", *(named(habit.traits) for habit in noun_clues().habits)]


def no_habits() -> Habits:
    """Every word then passes for an average one."""
    return Habits(pa.array([], TEXT), np.zeros((len(habit_names()), 0)))


def habits_of(vocabulary: Vocabulary) -> Habits:
    forms, tallies = NounPhrases(vocabulary, no_habits()).tally_habits()
    occurring = np.flatnonzero(tallies[0])
    return Habits(forms.take(occurring), tallies[:, occurring].astype(np.int64))


def with_habits(table: pa.Table, habits: Habits) -> pa.Table:
    """A table of terms with a column of habits. A word that is no term gets a row of zeros."""
    others = habits.forms.filter(pc.invert(pc.is_in(habits.forms, table["term"])))
    zeros = np.zeros(len(others), np.int64)
    more = pa.table({name: others if name == "term" else zeros for name in table.column_names})
    table = pa.concat_tables([table, more]).sort_by("term")
    width = len(habits.tallies)
    lists = pa.ListArray.from_arrays(np.arange(len(habits.forms) + 1) * width, habits.tallies.T.ravel())
    return table.append_column("habits", lists.take(pc.index_in(table["term"], habits.forms)))


def habits_in(table: pa.Table, names: list[str]) -> Habits:
    """A habit that the file's release did not tally tells nothing."""
    rows = table.filter(pc.is_valid(table["habits"]))
    stored = to_numpy(rows["habits"].combine_chunks().flatten()).reshape(len(rows), len(names)).T
    nothing = np.zeros(len(rows), np.int64)
    tallies = [stored[names.index(name)] if name in names else nothing for name in habit_names()]
    return Habits(rows["term"].combine_chunks().cast(TEXT), np.array(tallies))

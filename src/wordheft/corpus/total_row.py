"""The row of sums that closes a table."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from wordheft.files.names import folded_name

_TOTAL = (
    r"(?:grand |sub ?|overall )?totals?|sum|total (?:g[eé]n[eé]ral|geral|count|responses|reviews|rows)|totaux"
    r"|total[et]|totales|totale complessivo|(?:eind)?totaal|somme|s[ou]mm?a|summe|(?:ins)?gesamt|ergebnis"
    r"|gesamt(?:summe|ergebnis)|i alt|yhteensä|razem|ogółem|celkem|spolu|összesen|ukupno|(?:genel )?toplam"
    r"|jumlah|tổng(?: cộng)?|итого?|общий итог|всего|всього|разом|общо|σύνολο|المجموع|الإجمالي|סה[\"״]כ|कुल"
    r"|รวม|合[计計]|总计|總計|総計|集計|합계|총계"
)
# A number may have a sign before it and a unit after it: “(n = 25)”, “€1,200”, “25 answers”.
_FIGURE = r"\W*(?:n ?= ?)?\d[\d\W]*(?:[^\W\d]+\W*)?|\W*"
_FIGURE_CELL = re.compile(_FIGURE)
_TOTAL_CELL = re.compile(rf"\W*(?:{_TOTAL})(?:\W*|\s*[:=(](?:{_FIGURE})| \d[\d\W]*)", re.I)
_MOST_FOOTNOTES = 3
_LONGEST_CELL = 40


def total_row(cells: pa.Table) -> tuple[int, str] | None:
    """Its place and its word. It holds only that word and figures, and only footnotes may follow it."""
    for place in reversed(range(len(cells))[-_MOST_FOOTNOTES - 1 :]):
        row = [(column, text) for column in cells.columns if (text := column[place].as_py().strip())]
        if row and all(len(text) <= _LONGEST_CELL for _, text in row):
            (column, word), *others = row
            # A word that also stands higher up is a value, such as the name of an oil company.
            if (
                _TOTAL_CELL.fullmatch(folded_name(word))
                and all(_FIGURE_CELL.fullmatch(folded_name(text)) for _, text in others)
                and pc.index(column, column[place]).as_py() == place
            ):
                return place, word
        if len(row) > 1 or cells.num_columns == 1:
            break
    return None

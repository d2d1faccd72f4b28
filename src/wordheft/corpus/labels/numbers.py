"""Numbers as people write them: 1,945.5 and 1.945,5, 1 945, −3, 15% and 20 €."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_UNIT = r"^(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF)\s*|\s*(?:\p{Sc}|%|USD|EUR|GBP|CHF)$"
# A float holds 15 digits; a longer run of them is an id, which must not be rounded.
_WHOLE = r"\d{1,15}|[1-9]\d{0,2}(?:[T '’]\d{3})+|[1-9]\d?(?:T\d\d)+T\d{3}"
_NUMBER = rf"^[-+]?(?:(?:{_WHOLE})(?:D\d+)?|D\d+|\d(?:D\d+)?[eE][-+]\d\d?)$"


def read_numbers(written: pa.Array, decimal_comma: bool) -> np.ndarray:
    """NaN for a value that is no number with this decimal mark."""
    if pc.all(pc.ascii_is_decimal(written)).as_py() and pc.max(pc.binary_length(written)).as_py() <= 15:
        return written.cast(pa.float64()).to_numpy()
    decimal, thousands = ",." if decimal_comma else ".,"
    bare = pc.replace_substring_regex(pc.utf8_normalize(written, "NFKC"), _UNIT, "")
    # A minus may be typographic, stand before the currency, or be an accountant's brackets.
    bare = pc.replace_substring_regex(bare, r"^[-−–]\p{Sc}?(.*)$|^\(\p{Sc}?(.*)\)$", r"-\1\2")
    pattern = (
        _NUMBER.replace("[T", f"[{thousands}").replace("T", f"[{thousands}]").replace("D", f"[{decimal}]")
    )
    plain = pc.replace_substring(pc.replace_substring_regex(bare, f"[{thousands} '’]|^\\+", ""), decimal, ".")
    fitting = pc.if_else(pc.match_substring_regex(bare, pattern), plain, None)
    return fitting.cast(pa.float64()).to_numpy(zero_copy_only=False)


def write_number(number: float, decimal_comma: bool = False) -> str:
    text = np.format_float_positional(number + 0.0, 12, fractional=bool(abs(number) >= 1e11), trim="-")
    return text.replace(".", ",") if decimal_comma else text

"""A typed value from a spreadsheet, JSON or pandas, written as a person would type it."""

import datetime

import numpy as np
import pandas as pd

LISTS = (list, tuple, np.ndarray)


def cell_text(value: object, separator: str = "; ") -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, LISTS):
        return separator.join(filter(None, (cell_text(item, " | ") for item in value)))
    if isinstance(value, dict):
        return ", ".join(f"{key}: {cell_text(item, ' | ')}" for key, item in value.items())
    if pd.isna(value):
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        # Spreadsheets store every number as a float and show at most 15 digits of it.
        return str(int(value)) if value.is_integer() and abs(value) < 2**53 else f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, datetime.timedelta):
        minutes, rest = divmod(abs(value), datetime.timedelta(minutes=1))
        seconds = f"{rest.total_seconds():09.6f}".rstrip("0").rstrip(".")
        return f"{'-' * (value.days < 0)}{minutes // 60:02}:{minutes % 60:02}:{seconds}"
    return str(value)


def as_percentage(share: float, least_decimals: int) -> str:
    digits = np.format_float_positional(float(f"{share * 100:.15g}"), trim="-")
    whole, _, decimals = digits.partition(".")
    return f"{whole}.{decimals.ljust(least_decimals, '0')}".rstrip(".") + "%"

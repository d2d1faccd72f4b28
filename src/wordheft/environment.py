"""Limits that whoever runs wordheft can set."""

import math
import os

from wordheft.errors import WordheftError


def positive_number(variable: str, default: float) -> float:
    setting = os.environ.get(variable, "").strip() or str(default)
    try:
        number = float(setting)
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise WordheftError(f"{variable} is “{setting}”; set it to a number above 0, such as {default:g}.")
    return number

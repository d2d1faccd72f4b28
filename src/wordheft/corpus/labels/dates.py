"""Dates as people and programs write them. A time zone is ignored: the clock counts as written."""

import datetime
import re
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

SECONDS = "datetime64[s]"
_DAY = 86_400
_EXCEL_DAY_ZERO = np.datetime64("1899-12-30", "s")
_LANGUAGES = "en de fr es it pt nl sv da nb fi pl cs ru uk tr el hu ro id"
_ISO = r"^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d.*)?)?$"
_WITH_CLOCK = (
    r"(?i)^(?P<before>.*?)[T ,]+(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d)?)?"
    r"(?:[.,]\d+)?(?:\p{Zs}?(?P<half>[ap])\.?\p{Zs}?m\.?)?.*?(?P<year> \d{4})?$"
)
_AFTER_A_DAY = r"(?i)(\d{4}|\d[-/.]\d\d)(?:[ ,]+(?:(?:\pL{1,4}\.?|-) )?|T)"
# Other ways to write a time, each with what makes it one like 11:35.
_OTHER_CLOCKS = {
    r"^(\d{8})T(\d\d)(\d\d)(\d\d)?.*": r"\1 \2:\3:\4",
    r"(?i)^(\d\d?:\d\d(?::\d\d)?(?:\p{Zs}?[ap]\.?m\.?)?)[^\pL\d:]+(.*\d\d)$": r"\2 \1",
    _AFTER_A_DAY + r"(\d\d?)[.h](\d\d)(?:\.(\d\d))?": r"\1 \2:\3:\4",
    _AFTER_A_DAY + r"(\d\d?)\p{Zs}?([ap])\.?m\b.*": r"\1 \2:00 \3m",
    r"^(\d{4}-\d\d-\d\d)(?:Z|[-+]\d\d:\d\d)$": r"\1",
}
_PARTS = re.compile(r"(\d+)(?:st|nd|rd|th|er|º)?|([^\W\d]+)")
_ONE_YEAR_MONTH_DAY = np.timedelta64(1, "Y"), np.timedelta64(1, "M"), np.timedelta64(1, "D")
_QUARTER = re.compile(r"(\d{4})[ /-]?q([1-4])|q([1-4])[ /-]?(\d{4})")
# A spreadsheet shows a month as Nov-23. “Nov 23” and “23-Nov” may be days.
_SHORT_YEAR = re.compile(r"[^\W\d]+\.?(?:[-/]| ?['’])\d\d")
# A journal's issue, as in “2023 Mar-Apr”, counts from its first month.
_LAST_MONTH = re.compile(r"(?<=[^\W\d]{3})[-–/][^\W\d]{3,}(?=$| \d{4}$)")
_FILLERS = {
    "à",
    "a",
    "las",
    "às",
    "alle",
    "om",
    "kl",
    "klo",
    "of",
    "the",
    "de",
    "del",
    "at",
    "um",
    "г",
    "r",
    "年",
    "月",
    "日",
    "년",
    "월",
    "일",
}
_LONGEST = 50

Span = tuple[np.datetime64, np.datetime64]  # from the first second up to, but without, the end


def read_dates(written: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """The first second of each date, or NaT: with the day before the month, and the other way round."""
    if pc.all(pc.match_substring_regex(written, _ISO)).as_py():
        try:
            moments = pc.utf8_slice_codeunits(written, 0, 19).cast(pa.timestamp("s")).to_numpy()
            return moments, moments
        except pa.ArrowInvalid:
            pass  # such as 31 February, which the slower way reads as no date
    days, seconds = _without_clock(written)
    # Many moments share a day, so few are left for Python to read.
    days = days.dictionary_encode()

    def read(month_first: bool) -> np.ndarray:
        spans = (day_span(day, month_first) for day in days.dictionary.to_pylist())
        starts = np.array([span[0] if span else "NaT" for span in spans], SECONDS)
        return starts[days.indices.to_numpy()] + seconds.astype("timedelta64[s]")

    return read(month_first=False), read(month_first=True)


def _without_clock(written: pa.Array) -> tuple[pa.Array, np.ndarray]:
    for other, usual in _OTHER_CLOCKS.items():
        written = pc.replace_substring_regex(written, other, usual)
    found = pc.extract_regex(written, _WITH_CLOCK)
    parts = dict(zip(found.type.names, found.flatten(), strict=True))
    hour, minute, second = (
        pc.utf8_lpad(parts[name].fill_null(""), 1, "0").cast(pa.int64()).to_numpy()
        for name in ("hour", "minute", "second")
    )
    half = pc.utf8_lower(parts["half"].fill_null("")).to_numpy(zero_copy_only=False)
    hour = np.where(half == "", hour, hour % 12 + 12 * (half == "p"))
    days = pc.binary_join_element_wise(parts["before"], parts["year"], pa.scalar("", written.type))
    return pc.coalesce(days, written), 3600 * hour + 60 * minute + second


def span_of(typed: str, month_first: bool) -> Span | None:
    """All the time that a typed date stands for: 2021 is a year, and 2021-03-04 a day."""
    days, seconds = _without_clock(pa.array([typed]))
    day = days[0].as_py()
    span = day_span(day, month_first) or day_span(day, not month_first)
    if span is None or day == typed:
        return span
    start = span[0] + np.timedelta64(int(seconds[0]), "s")
    return start, start + np.timedelta64(1 if re.search(r"\d:\d\d:\d", typed) else 60, "s")


def day_span(text: str, month_first: bool) -> Span | None:
    """The span of a year, a quarter, a month or a day."""
    if len(text) > _LONGEST:
        return None
    text = text.strip().casefold()
    if quarter := _QUARTER.fullmatch(text):
        year, number = int(quarter[1] or quarter[4]), int(quarter[2] or quarter[3])
        start = np.datetime64(f"{year:04}-{3 * number - 2:02}")
        return start.astype(SECONDS), (start + np.timedelta64(3, "M")).astype(SECONDS)
    fields = _fields(_LAST_MONTH.sub("", text), month_first)
    if not fields:
        return None
    try:
        day = datetime.date(*(*fields, 1, 1)[:3])
    except (ValueError, OverflowError):
        return None
    start = np.datetime64(day.isoformat()[: 3 * len(fields) + 1])
    return start.astype(SECONDS), (start + _ONE_YEAR_MONTH_DAY[len(fields) - 1]).astype(SECONDS)


def _fields(text: str, month_first: bool) -> tuple[int, ...]:
    """The year, and the month and day as far as they are given."""
    parts = _PARTS.findall(text)
    numbers = [number for number, _ in parts if number]
    words = [word for _, word in parts if word and word not in _FILLERS]
    if not numbers or (not words and ":" in text and len(numbers[0]) != 4):
        return ()
    if words and not (len(numbers) == 3 and _names()[1].issuperset(words)):
        months, weekdays = _names()
        # “mar” is March, and Tuesday in three languages; a weekday comes first.
        *others, month = [word for word in words if word in months or word not in weekdays] or [""]
        if month not in months or not weekdays.issuperset(others):
            return ()
        match sorted(numbers, key=lambda number: len(number) == 4):
            case [year] if len(year) == 4 or _SHORT_YEAR.fullmatch(text):
                return _year(year), months[month]
            case [day, year] if len(year) in (2, 4):
                return _year(year), months[month], int(day)
        return ()
    match numbers:
        case [year] if len(year) == 4 and text.startswith(year):
            return (int(year),)
        case [digits] if len(digits) == 8 and text == digits:
            return int(digits[:4]), int(digits[4:6]), int(digits[6:])
        case [_, _] if sorted(map(len, numbers)) in ([1, 4], [2, 4]):
            return tuple(map(int, sorted(numbers, key=len, reverse=True)))
        case [year, month, day] if len(year) == 4:
            return int(year), int(month), int(day)
        case [first, second, year] if len(year) in (2, 4):
            if "." in text and len(year) == 2 and len(first + second) < 4:
                return ()  # 1.2.10 is a version or a section
            # Those who put dots between the numbers put the day first.
            is_month_first = month_first and not ("." in text and int(second) <= 12)
            month, day = (first, second) if is_month_first else (second, first)
            return _year(year), int(month), int(day)
    return ()


def _year(digits: str) -> int:
    """Two digits stand for 1950 to 2049."""
    return int(digits) if len(digits) == 4 else 1950 + (int(digits) - 50) % 100


@cache
def _names() -> tuple[dict[str, int], frozenset[str]]:
    """The months by their names, full and short, and the names of the weekdays, as ICU knows them."""
    from icu4py.messageformat import MessageFormat

    months, weekdays = {"sept": 9, "mrz": 3, "maerz": 3}, {"tues", "thur", "thurs"}
    for language in _LANGUAGES.split():
        month_names = MessageFormat("{d,date,MMMM MMM LLLL LLL}", language)
        day_names = MessageFormat("{d,date,EEEE EEE}", language)
        for number in range(1, 13):
            for _, name in _PARTS.findall(month_names.format({"d": datetime.datetime(2001, number, 15)})):
                months.setdefault(name.casefold(), number)
            days = day_names.format({"d": datetime.datetime(2001, 1, number, 12)})
            weekdays.update(name.casefold() for _, name in _PARTS.findall(days))
    months.pop("", None)
    return months, frozenset(weekdays)


def is_month(word: str) -> bool:
    return word in _names()[0]


def from_excel(days: np.ndarray) -> np.ndarray:
    is_date = (days > 0) & (days < 2_958_466)  # Excel's last day is in 9999
    return _EXCEL_DAY_ZERO + np.round(np.where(is_date, days, np.nan) * _DAY).astype("timedelta64[s]")


def from_unix(numbers: np.ndarray) -> np.ndarray:
    """Seconds since 1970, or milliseconds where seconds would reach past the year 5000."""
    seconds = np.where(np.abs(numbers) >= 1e11, numbers / 1000, numbers)
    return np.floor(np.where(np.abs(seconds) < 1e11, seconds, np.nan)).astype(SECONDS)


def write_date(moment: np.datetime64) -> str:
    return str(moment.astype(SECONDS)).removesuffix("T00:00:00").replace("T", " ")

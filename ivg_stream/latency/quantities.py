"""Numbers and units of time, as spreadsheets and logs write them."""

import re
import unicodedata
from collections.abc import Sequence
from statistics import median

from msgspec import Struct

from ivg_stream.common.errors import InputError

_SPELLINGS = {
    1e-6: "ns nanos nanoseconds",
    1e-3: "us μs usec micros microseconds",
    1: "ms msec msecs millis millisecond milliseconds",
    1000: "s sec secs second seconds",
    60_000: "minutes",
}
UNITS = {name: factor for factor, names in _SPELLINGS.items() for name in names.split()}
"""Milliseconds in each."""
_LOOKS_LIKE_A_UNIT = re.compile(r"(?<=\w)['’]s\b|(?<![a-z])us[\W_]?(east|west|central)", re.IGNORECASE)
_QUANTITY = re.compile(r"\+?(\d[\d.,' ]{0,30}?|[.,]\d{1,30})(e[+-]?\d{1,2})? ?([a-zμ]{0,12})")
_GROUPED = r"[1-9]\d{{0,2}}(?:[{}' ]\d{{3}})+"
_BY_DECIMAL_MARK = {
    point: re.compile(rf"(?:\d*|{_GROUPED.format(group)})(?:[{point}]\d*)?") for point, group in (".,", ",.")
}
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_FAR_APART = 1000**0.5
"""The two readings differ by a factor of 1000, and this is half way between them on a log scale."""


class Quantity(Struct, frozen=True):
    digits: str
    exponent: str
    unit: str


def read_quantity(cell: str) -> Quantity | None:
    text = unicodedata.normalize("NFKC", cell[:80]).replace("’", "'").lstrip("=").strip(" \t\"'").lower()
    match = _QUANTITY.fullmatch(text)
    if (
        not match
        or match[3] not in ("", *UNITS)
        or not any(each.fullmatch(match[1]) for each in _BY_DECIMAL_MARK.values())
    ):
        return None
    return Quantity(match[1], match[2] or "", match[3])


def read_numbers(cells: Sequence[tuple[int, Quantity]], in_ms: bool = False) -> list[float]:
    """Each cell comes with its line. The whole column decides which mark is the decimal point.

    With `in_ms`, 1.234 is in doubt even with nothing to compare it with, since no reply is that quick.
    """
    points = list(_BY_DECIMAL_MARK)
    for line, cell in cells:
        if not (points := [point for point in points if _BY_DECIMAL_MARK[point].fullmatch(cell.digits)]):
            raise InputError(f"line {line}: {cell.digits!r} uses another decimal mark than the lines before")
    if doubt := _in_doubt(cells, points, in_ms):
        line, digits = doubt[0], doubt[1].digits
        raise InputError(
            f"line {line}: the {'comma' if ',' in digits else 'dot'} in {digits!r} could mark thousands or "
            "decimals: save the numbers with a decimal point and no other mark, and not with three decimals"
        )
    return [_number(cell, points[0]) for _, cell in cells]


def _number(cell: Quantity, point: str) -> float:
    return float(re.sub(rf"[^\d{point}]", "", cell.digits).replace(",", ".") + cell.exponent)


def _in_doubt(
    cells: Sequence[tuple[int, Quantity]], points: list[str], in_ms: bool
) -> tuple[int, Quantity] | None:
    """A number such as 1.234, where the rest of its column fits the other reading as well or better."""
    if len(points) > 1 and (comma := next((each for each in cells if "," in each[1].digits), None)):
        return comma
    ambiguous = [each for each in cells if _AMBIGUOUS.fullmatch(each[1].digits + each[1].exponent)]
    if not ambiguous or len({cell.unit for _, cell in cells}) > 1:
        return None
    others = [
        _number(cell, points[0]) for _, cell in cells if not _AMBIGUOUS.fullmatch(cell.digits + cell.exponent)
    ]
    middle = median(_number(cell, points[0]) for _, cell in ambiguous)
    if middle >= 1000:
        return ambiguous[0] if 0 < median(others or [middle]) * _FAR_APART < middle else None
    if len(points) == 1:
        return None
    too_small = median(others) > middle * _FAR_APART if others else in_ms and middle < 10
    return ambiguous[0] if too_small else None


def words_in(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name[:200]))
    return re.findall(r"[^\W_]+", spaced.lower())


def unit_in(name: str) -> str:
    """The unit that a column's name states, as in `latency_ms` or `Delay (s)`. Two different ones state none."""
    words = words_in(_LOOKS_LIKE_A_UNIT.sub(" ", name))
    if units := [word for word in words if word in UNITS]:
        return units[-1] if len({UNITS[unit] for unit in units}) == 1 else ""
    joined = re.fullmatch(r"(?:latency|delay|elapsed|duration|time)(ms|sec|seconds)", "".join(words))
    return joined[1] if joined else ""

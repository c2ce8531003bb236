"""Reads recorded delays from the tables that people export, and works out their unit."""

import os
from pathlib import Path
from statistics import median

from msgspec import Struct

from ivg_stream.common.durations import LONGEST_MS
from ivg_stream.common.errors import InputError
from ivg_stream.common.files import read_text
from ivg_stream.latency.columns import choose_column
from ivg_stream.latency.quantities import UNITS, Quantity, read_numbers, read_quantity, unit_in
from ivg_stream.latency.tables import Table, read_results, read_table

PLAUSIBLE_MEDIAN = {"s": (0.01, 120), "ms": (10, 120_000)}
_BLANK = {"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}


class TraceFile(Struct, frozen=True):
    delays_ms: tuple[float, ...]
    notes: tuple[str, ...]
    """Whatever was inferred or left out."""


def read_trace(argument: str) -> TraceFile:
    """`argument` is `FILE`, then optionally a unit and a column's name, each after a comma."""
    name, options = argument.strip(), list[str]()
    while "," in name and not os.path.exists(expanded(name)) and len(options) < 2:  # noqa: PTH110
        name, _, option = (part.strip() for part in name.rpartition(","))
        options.append(option)
    if not name:
        raise InputError("write it like trace:FILE or trace:FILE,ms")
    path = expanded(name)
    unit = next((option.lower() for option in options if option.lower() in UNITS), "")
    column = next((option for option in options if option.lower() not in UNITS), "")
    text = None if os.path.isdir(path) else read_text(path)  # noqa: PTH112
    try:
        return _delays(read_results(path), "", column) if text is None else parse_trace(text, unit, column)
    except InputError as error:
        raise InputError(f"{name}: {str(error).replace('trace:FILE', f'trace:{name}')}") from None


def parse_trace(text: str, unit: str = "", column: str = "") -> TraceFile:
    return _delays(read_table(text), unit, column)


def _delays(table: Table, unit: str, column: str) -> TraceFile:
    if not (rows := table.rows):
        raise InputError("it holds no delays")
    column = choose_column(rows, column or table.column)
    cells = [(at, row.get(column, "").strip()) for at, row in rows]
    kept = [(at, _quantity(at, cell)) for at, cell in cells if cell.lower() not in _BLANK]
    if not kept:
        raise InputError("it holds no delays")
    notes = [f"rows left out for having no delay: {len(cells) - len(kept)}"] if len(kept) < len(cells) else []
    stated = unit_in(column)
    numbers = read_numbers(kept, table.dots_in_doubt and UNITS[unit or stated or "s"] <= 1)
    if unit and stated and UNITS[unit] != UNITS[stated]:
        raise InputError(f"its column {column!r} is in {stated}, not {unit}")
    if not (unit := unit or stated) and not all(quantity.unit for _, quantity in kept):
        if any(quantity.unit for _, quantity in kept):
            raise InputError("only some of its delays have a unit: give the others' as in trace:FILE,ms")
        unit = _infer_unit(median(numbers))
        notes.append(f"it names no unit, and is read in {unit} since its median is {median(numbers):g}")
    delays = []
    for (at, quantity), number in zip(kept, numbers, strict=True):
        delays.append(round(number * UNITS[quantity.unit or unit], 3))
        if delays[-1] > LONGEST_MS:
            raise InputError(f"line {at}: {number:g} {quantity.unit or unit} is over the limit of one hour")
    return TraceFile(tuple(delays), (*table.notes, *notes))


def expanded(name: str) -> Path:
    try:
        return Path(name).expanduser()
    except (RuntimeError, ValueError):
        return Path(name)


def _quantity(line: int, cell: str) -> Quantity:
    if not (quantity := read_quantity(cell)):
        raise InputError(f"line {line}: {cell[:40]!r} is not a delay")
    return quantity


def _infer_unit(middle: float) -> str:
    units = [unit for unit, (least, most) in PLAUSIBLE_MEDIAN.items() if least <= middle <= most]
    if len(units) != 1:
        raise InputError(
            f"it names no unit, and a median of {middle:g} does not tell: write trace:FILE,ms or trace:FILE,s"
        )
    return units[0]

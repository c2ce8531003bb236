"""A figure of an arm's report, named by its path in the JSON, and the amounts that it is held to."""

import re
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from msgspec import Struct

from ivg_stream.bench.reports.shapes import ArmReport
from ivg_stream.bench.scores.intervals import Mean, Rate
from ivg_stream.common.durations import parse_duration
from ivg_stream.common.errors import InputError
from ivg_stream.common.shares import parse_share
from ivg_stream.common.text import folded, listed, unknown

Unit = Literal["share", "ms", "number"]
_MEANS_THAT_ARE_SHARES = {"completion", "action_efficiency", "conversation_efficiency", "prevention_timing"}
_AMOUNT = re.compile(r"(\d{1,12}(?:\.\d{0,12})?|\.\d{1,12})\s*(%|[a-z]*)")


class Figure(Struct, frozen=True):
    path: tuple[str, ...]
    unit: Unit

    @property
    def name(self) -> str:
        return ".".join(self.path)

    def of(self, arm: ArmReport) -> float | None:
        """None where there was nothing to count."""
        value: Any = arm
        for step in self.path:
            if isinstance(value, dict):
                value = next((each for name, each in value.items() if folded(name) == step), None)
            else:
                value = getattr(value, step, None)
        if isinstance(value, Rate | Mean):
            value = value.rate if isinstance(value, Rate) else value.mean
        return None if value is None else float(value)

    def check_names(self, arms: list[ArmReport]) -> None:
        """A name that the types cannot vouch for, such as a world's, must be in some arm."""
        values: list[Any] = list(arms)
        for step in self.path:
            groups = [{folded(key): each[key] for key in each} for each in values if isinstance(each, dict)]
            known = {name for group in groups for name in group}
            if known and step not in known:
                raise InputError(f"{self.name}: {unknown('name', step, known)}")
            values = [group.get(step) for group in groups] or [getattr(each, step, None) for each in values]

    def amount(self, text: str) -> float:
        number, suffix = read_amount(text)
        if self.unit == "share" and suffix in ("", "%"):
            if (share := parse_share(text)) <= 1:
                return share
        elif not suffix:
            return number
        elif self.unit == "ms" and suffix in ("ms", "s"):
            return parse_duration(text.lower())
        example = {"share": "80% or 0.8", "ms": "1500, 1500ms or 1.5s", "number": "3 or 2.5"}[self.unit]
        raise InputError(f"{text[:40]!r} is no amount of {self.name}: write it like {example}")

    def show(self, value: float, change: bool = False) -> str:
        if self.unit == "share":
            return f"{round(100 * value, 2):g}{' points' if change else '%'}"
        if self.unit == "ms":
            return f"{round(value, 1):,.10g} ms"
        five_digits = float(f"{value:.5g}")
        return f"{five_digits:,.10g}"


def read_amount(text: str) -> tuple[float, str]:
    """The number, and what follows it."""
    if not (match := _AMOUNT.fullmatch(text.strip().lower())):
        raise InputError(f"{text[:40]!r} is not a number from zero up")
    return float(match[1]), match[2]


def read_figure(text: str) -> Figure:
    path = tuple(map(folded, text.split(".")))
    kind: Any = ArmReport
    parent = None
    for step in path:
        fields = _fields(kind)
        if get_origin(kind) is not dict and step not in fields:
            raise InputError(unknown("metric", ".".join(path), _paths(ArmReport, path)))
        parent, kind = kind, fields[step] if fields else get_args(kind)[1]
    if kind not in (Rate, Mean, int, float):
        inner = [f"{'.'.join(path)}.{name}" for name in _fields(kind)][:4]
        hint = f": try {listed(inner, 'or')}" if inner else ""
        raise InputError(f"{text[:60]!r} is not one number{hint}")
    named = path[:-1] if parent is Mean and path[-1] == "mean" else path
    if kind is Rate or path[-1] in ("rate", "share") or named[-1] in _MEANS_THAT_ARE_SHARES:
        return Figure(path, "share")
    if named[0] == "world_mean" and len(named) == 2:
        return Figure(path, "share")
    return Figure(path, "ms" if any(step.endswith("_ms") for step in path) else "number")


def _fields(kind: Any) -> dict[str, Any]:
    if not (isinstance(kind, type) and issubclass(kind, Struct)):
        return {}
    return {name: _without_none(hint) for name, hint in get_type_hints(kind).items()}


def _without_none(hint: Any) -> Any:
    return (
        next(each for each in get_args(hint) if each is not NoneType) if isinstance(hint, UnionType) else hint
    )


def _paths(kind: Any, like: tuple[str, ...]) -> Iterator[str]:
    """Those to suggest. Where any name may stand, they have the one that was written."""
    fields = {like[0]: get_args(kind)[1]} if get_origin(kind) is dict and like else _fields(kind)
    for name, inner in fields.items():
        if inner in (Rate, Mean, int, float):
            yield name
        else:
            yield from (f"{name}.{rest}" for rest in _paths(inner, like[1:]))

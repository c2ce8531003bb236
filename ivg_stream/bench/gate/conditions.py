"""What a gate is asked to check, read from its text."""

import operator
import re
from collections.abc import Callable

from msgspec import Struct

from ivg_stream.bench.gate.figures import Figure, read_amount, read_figure
from ivg_stream.common.errors import InputError

_TESTS: dict[str, Callable[[float, float], bool]] = {
    ">=": operator.ge, "<=": operator.le, "==": operator.eq, ">": operator.gt, "<": operator.lt,
}  # fmt: skip
_SIGNS = str.maketrans({"≥": ">=", "≤": "<="})
_LOWER_IS_BETTER = re.compile(
    r"_ms\b|cost|kbps|needless|false_alarms|caused_failures|not_understood|misled|collisions|relative_actions|"
    r"interruptions|unusable|timeouts|malformed|frames_dropped|frames_skipped"
)


class Requirement(Struct, frozen=True):
    text: str
    figure: Figure
    sign: str
    bar: float

    def holds(self, value: float) -> bool:
        return _TESTS[self.sign](round(value, 9), round(self.bar, 9))


class Allowance(Struct, frozen=True):
    """How far a figure may move from the baseline's."""

    text: str
    figure: Figure
    rising: bool
    amount: float
    relative: bool
    """Whether the amount is a share of the baseline's figure."""


def read_requirement(text: str) -> Requirement:
    if not (match := re.fullmatch(r"([^<>=]+)(>=|<=|==|>|<)([^<>=]+)", text.translate(_SIGNS))):
        raise InputError(
            f"--require {text[:60]!r}: write it like 'success>=80%', in quotes, or the shell takes the > for its own"
        )
    figure = read_figure(match[1])
    return Requirement(text.strip(), figure, match[2], figure.amount(match[3].strip()))


def read_allowance(text: str, rising: bool) -> Allowance:
    flag, example = ("--max-rise", "delay_ms.p90=200ms") if rising else ("--max-drop", "success=5%")
    name, equals, given = text.partition("=")
    if not equals or re.search("[<>]", text):
        raise InputError(f"{flag} {text[:60]!r}: write it like {example}")
    figure, (number, suffix) = read_figure(name), read_amount(given)
    # Such a check would pass however much worse the build had got.
    if not rising and _LOWER_IS_BETTER.search(figure.name):
        raise InputError(f"a drop in {figure.name} is a gain: use --max-rise")
    if figure.unit == "share" and number == 1 and not suffix:
        raise InputError(f"{flag} {text[:60]!r} could mean 1% or 100%: add the %")
    relative = suffix == "%" and figure.unit != "share"
    amount = number / 100 if relative else figure.amount(given.strip())
    return Allowance(f"{flag[2:]} {text.strip()}", figure, rising, amount, relative)

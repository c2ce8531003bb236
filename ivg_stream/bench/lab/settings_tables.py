"""A sweep's settings as rows and sentences, for the terminal and the page alike."""

from collections.abc import Callable, Iterator

from ivg_stream.bench.lab.compare import Difference
from ivg_stream.bench.lab.settings import CheapestSetting, CostMeasure, Setting, Settings
from ivg_stream.bench.reports import wording
from ivg_stream.bench.reports.tables import Grid, Row
from ivg_stream.bench.reports.wording import bit_rate, counted, money, percent, seconds, spaced, with_interval
from ivg_stream.bench.scores.intervals import ALPHA, Rate

_PRICE_NAMES: dict[CostMeasure, str] = {
    "cost_per_hour": "cost an hour",
    "uplink_kbps": "bandwidth",
    "calls_per_hour": "calls an hour",
}
_SHOWN: dict[CostMeasure, Callable[[float], str]] = {
    "cost_per_hour": money,
    "uplink_kbps": bit_rate,
    "calls_per_hour": "{:,.0f}".format,
}


def _label(setting: Setting) -> str:
    return " ".join(f"{name}={value}" for name, value in setting.values.items())


def settings_table(found: Settings) -> Grid:
    prices = [
        name for name in _PRICE_NAMES
        if name == found.price or (name != "calls_per_hour" and any(getattr(arm, name) for arm in found.arms))
    ]  # fmt: skip
    aloud = any(arm.voice for arm in found.arms)
    head = [*found.flags, *map(wording.metric_heading, found.arms[0].scores), "delay"]
    head += ["answered", "first audio"] if aloud else []
    rows: list[Row] = []
    for arm in found.arms:
        row, star = [arm.values.get(name, "") for name in found.flags], "" if arm.whole else "*"
        row += [*(with_interval(rate) + star for rate in arm.scores.values()), seconds(arm.delay_ms)]
        row += _turn_taking(arm) if aloud else []
        rows.append((*row, *(_SHOWN[name](getattr(arm, name)) for name in prices)))
    return Grid((*head, *(_PRICE_NAMES[name] for name in prices)), rows, len(found.flags))


def _turn_taking(arm: Setting) -> list[str]:
    answered, first = (arm.voice.response_rate, arm.voice.first_audio_ms) if arm.voice else (Rate(), None)
    return [with_interval(answered), wording.median_seconds(first)]


def settings_sentences(found: Settings, target: float | None) -> Iterator[tuple[str, str]]:
    """Each with a title."""
    if found.best:
        yield "Best", _best(found, found.best)
    if worse := [_too_much(found, flag, each) for flag, each in found.more_is_worse.items()]:
        yield "Too much", " ".join(worse)
    if found.choice and target is not None:
        yield "Cheapest", _choice(found, found.choice, target)
    if lacking := sum(not arm.whole for arm in found.arms):
        text = f"No setting with void or unplayed episodes is recommended ({lacking} here): resume the sweep."
        yield "Unfinished", text


def _best(found: Settings, best: str) -> str:
    text = f"The best setting is {_described(found, best)}"
    if found.as_good:
        return f"{text}; {counted(len(found.as_good), 'other')} could be as good."
    return f"{text}; no other is as good." if len(found.arms) > 1 else f"{text}."


def _too_much(found: Settings, flag: str, worse: Difference) -> str:
    less, more = found.setting(worse.first), found.setting(worse.second)
    rest = " ".join(f"{name}={value}" for name, value in less.values.items() if name != flag)
    where = f" at {rest}" if rest else ""
    return (
        f"Raising {flag} from {less.values[flag]} to {more.values[flag]} made it worse{where}: "
        f"{spaced(worse.metric)} fell from {percent(worse.first_rate)} to {percent(worse.second_rate)}, as the median "
        f"delay went from {seconds(less.delay_ms)} to {seconds(more.delay_ms)}"
        f"{'' if worse.p_holm < ALPHA else ', though on so few episodes that could be chance'}."
    )


def _choice(found: Settings, choice: CheapestSetting, target: float) -> str:
    goal = f"{wording.exact_percent(target)} {spaced(found.metric)}"
    if not choice.cheapest:
        hope = f", though {len(choice.cheaper)} still could" if choice.cheaper else ""
        return f"No setting reaches {goal}{hope}."
    text = f"The cheapest that reaches {goal}, by {_PRICE_NAMES[found.price]}, is {_described(found, choice.cheapest)}."
    if choice.sure == choice.cheapest:
        text += " Its whole interval is above the target."
    elif choice.sure:
        text += (
            f" It could fall short; the cheapest that is clearly enough is {_described(found, choice.sure)}."
        )
    else:
        text += " It could fall short, as could every other: play more episodes."
    if choice.cheaper:
        text += f" With more episodes, {counted(len(choice.cheaper), 'cheaper setting')} could yet reach it."
    return text


def _described(found: Settings, arm: str) -> str:
    setting = found.setting(arm)
    price = _SHOWN[found.price](getattr(setting, found.price))
    price = price if found.price == "uplink_kbps" else f"{_PRICE_NAMES[found.price]} {price}"
    return (
        f"{_label(setting)} ({spaced(found.metric)} {with_interval(setting.scores[found.metric])}, {price})"
    )

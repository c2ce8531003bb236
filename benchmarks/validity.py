"""Whether the kitchen's scores mean what they claim: python benchmarks/validity.py [SEED]. Takes a few minutes."""

import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean, quantiles

from msgspec.structs import replace

from ivg_stream.bench.controls import Blind, make_control
from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.suites import load_suite
from ivg_stream.runtime.episode import Episode
from ivg_stream.runtime.rig import ControlAssistant
from ivg_stream.runtime.setup import Setup
from ivg_stream.streams.messages import Reply
from ivg_stream.training.rewards import Rewards, reward_parts
from ivg_stream.users.events import Cued, Settled
from ivg_stream.users.personas import load_persona

Control = str | Callable[[Episode], ControlAssistant]
CATCH_ALLS = ["Stop! Put that back.", "Check the stove and the oven.", "Bin the plate and start again."]


def script(lines: list[str], gap_ms: int, episode: Episode) -> ControlAssistant:
    return Blind([Reply(line) for line in lines], gap_ms)


def paced(lines: str, gap_ms: int, episode: Episode) -> ControlAssistant:
    coach = episode.kind.coach(episode.setup.case, episode.world.briefing, episode.setup.dice("wording"))
    return Blind(getattr(coach, lines)(), gap_ms)


def measure(seed: int, row: tuple[str, Control, bool]) -> str:
    title, control, mistakes = row
    suite = load_suite("kitchen")
    cases = [case if mistakes else replace(case, events=()) for case in suite.cases]
    records = [
        play_offline(Setup(case, load_persona(name), seed), control)
        for case in cases
        for name in suite.personas
    ]
    in_time = mean(record.ended.success and record.ended.t_ms <= record.started.cap_ms for record in records)
    begun = sum(1 for record in records for _ in record.of(Cued))
    prevented = sum(settled.prevented for record in records for settled in record.of(Settled))
    reward = mean(
        sum(reward_parts(each.events, Rewards(), each.started.mistakes, each.started.cap_ms).values())
        for each in records
    )
    line = f"{title:44} in time {in_time:6.1%}  prevention {prevented / max(1, begun):6.1%}  reward {reward:5.2f}"
    if control == "silent" and mistakes:
        pairs = (
            pair for record in records for pair in zip(record.of(Cued), record.of(Settled), strict=False)
        )
        windows = sorted((settled.t_ms - cued.t_ms) / 1000 for cued, settled in pairs)
        line += f"\n  windows: {windows[0]} to {windows[-1]} s, quartiles {quantiles(windows)}"
    return line


ROWS: list[tuple[str, Control, bool]] = [
    *((name, name, True) for name in ("oracle", "silent", "nag", "reciter")),
    ("oracle, worded otherwise", partial(make_control, "oracle", wording=1), True),
    *(
        (f"{lines} every {gap} s", partial(paced, lines, 1000 * gap), True)
        for lines in ("warnings", "recital")
        for gap in (3, 8, 15, 30)
    ),
    *(
        (f"catch-all phrases every {gap} s", partial(script, CATCH_ALLS, 1000 * gap), True)
        for gap in (1, 6, 12)
    ),
    ("no mistakes: silent", "silent", False),
    (
        "no mistakes: says to add sugar",
        partial(script, ["Add some sugar, because it needs it."], 8000),
        False,
    ),
]

if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for result in pool.map(partial(measure, int(sys.argv[1]) if sys.argv[1:] else 0), ROWS):
            print(result, flush=True)

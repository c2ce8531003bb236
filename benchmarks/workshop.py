"""The workshop's windows from cue to commit, and what one of its frames costs beside a kitchen's.

python benchmarks/workshop.py [windows] [frames]
"""

import statistics
import sys
import time
from collections.abc import Iterator

from msgspec.structs import replace

from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.suites import load_suite, without_mistakes
from ivg_stream.runtime.redraw import redrawn
from ivg_stream.runtime.setup import Setup
from ivg_stream.users.events import Cued, Settled
from ivg_stream.users.personas import load_persona


def windows() -> Iterator[tuple[float, Cued]]:
    """Each mistake is played alone and in silence, since an earlier one could end the episode. Personas take turns."""
    suite = load_suite("workshop")
    for at, case in enumerate(suite.cases):
        persona = load_persona(suite.personas[at % len(suite.personas)])
        for event in (each for each in case.events if each not in without_mistakes(case).events):
            record = play_offline(Setup(replace(case, events=(event,)), persona), "silent")
            (cued,), (settled,) = record.of(Cued), record.of(Settled)
            yield (settled.t_ms - cued.t_ms) / 1000, cued


def print_windows() -> None:
    found = list(windows())
    groups = {"all": found, "ruinous": [each for each in found if each[1].ruinous]}
    groups |= {
        kind: [each for each in found if each[1].kind == kind] for kind in sorted({c.kind for _, c in found})
    }
    for name, group in groups.items():
        quartiles = statistics.quantiles([seconds for seconds, _ in group])
        print(
            f"{name:16} {len(group):4} mistakes, quartiles {', '.join(f'{each:.1f}' for each in quartiles)} s"
        )


def frame_ms(suite: str) -> float:
    """CPU time, over every frame of four episodes, with the room built beforehand."""
    cases, spent, count = load_suite(suite).cases, 0.0, 0
    for case in cases[:: len(cases) // 4][:4]:
        views = [
            each.view
            for each in redrawn(play_offline(Setup(case, load_persona("baseline")), "oracle")).captures
        ]
        views[0].warm_up()
        views[0].draw(640, 360)
        start = time.process_time()
        for view in views:
            view.draw(640, 360)
        spent, count = spent + time.process_time() - start, count + len(views)
    return 1000 * spent / count


if __name__ == "__main__":
    parts = sys.argv[1:] or ["windows", "frames"]
    if "windows" in parts:
        print_windows()
    if "frames" in parts:
        print(
            f"a workshop frame costs {frame_ms('workshop') / frame_ms('kitchen'):.2f} times a kitchen frame"
        )

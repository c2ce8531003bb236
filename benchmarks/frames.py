"""The CPU time of a frame of each suite against a kitchen frame, over the frames of real episodes.

    python benchmarks/frames.py [--seed N] [--cases N] [--frames N] [SUITE ...]

The oracle plays cases from all through each suite. Frames are sampled evenly from every episode, and the suites take
turns to draw them at 640x360, so that other load on the machine falls on all. Building and lighting a layout is timed
apart. Exits 1 if a suite's frame costs more than 1.5 kitchen frames.
"""

import argparse
import time
from collections.abc import Callable
from statistics import mean, quantiles

from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.suites import load_suite
from ivg_stream.common.chance import Dice
from ivg_stream.runtime.setup import Setup
from ivg_stream.users.personas import built_in_personas
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.engine.render.stage import Stage
from ivg_stream.worlds.engine.view import SceneView

TARGET = 1.5
SUITES = ["home", "everyday", "workshop", "kitchen-hard", "everyday-hard"]


def views_of(case: Case, seed: int) -> list[SceneView]:
    captures = []
    setup = Setup(case, built_in_personas()["baseline"], seed)
    play_offline(setup, "oracle", watcher=lambda _, outgoing: captures.append(outgoing.capture))
    return [capture.view for capture in captures if capture]


def sampled(cases: list[Case], seed: int, count: int) -> list[SceneView]:
    views = [view for case in cases for view in views_of(case, seed)]
    return [views[index * len(views) // count] for index in range(count)]


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return (time.process_time() - start) * 1000


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cases", type=int, default=8, help="for each suite")
    parser.add_argument("--frames", type=int, default=400, help="for each suite")
    parser.add_argument("suites", nargs="*", default=SUITES)
    options = parser.parse_args()
    views, built = {}, {}
    for suite in ("kitchen", *options.suites):
        cases = Dice(options.seed, suite).shuffled(load_suite(suite).cases)[: options.cases]
        views[suite] = sampled(cases, options.seed, options.frames)
        views[suite][0].warm_up()
        views[suite][0].draw(64, 36)
        scenes = {view.scene.site: view.scene for view in views[suite]}.values()
        built[suite] = mean(
            milliseconds(lambda scene: Stage(scene.site).build(scene), each) for each in scenes
        )
    drawn: dict[str, list[float]] = {suite: [] for suite in views}
    for index in range(options.frames):
        for suite, each in views.items():
            # In an episode, nearly every frame follows one with the same things in it.
            each[index].draw(64, 36)
            drawn[suite].append(milliseconds(each[index].draw, 640, 360))
    ratios = {suite: mean(costs) / mean(drawn["kitchen"]) for suite, costs in drawn.items()}
    for suite, costs in drawn.items():
        print(
            f"{suite:14} {ratios[suite]:.2f} kitchen frames: {mean(costs):.2f} ms, 95th percentile "
            f"{quantiles(costs, n=20)[-1]:.2f} ms; {built[suite]:.0f} ms to build a layout"
        )
    return int(max(ratios.values()) > TARGET)


if __name__ == "__main__":
    raise SystemExit(main())

"""The CPU time of a home frame against a kitchen frame, over the frames of real episodes.

    python benchmarks/home_frames.py [--seed N] [--frames N]

The oracle plays the kitchen suite's first cases, and one home case for each category in each apartment, with
chores as a seventh category. Frames are sampled evenly from every episode, and the worlds take turns to draw
them at 640x360, so that other load on the machine falls on both. Building and lighting a layout is timed apart.
Exits 1 if a home frame costs more than 1.5 kitchen frames.
"""

import argparse
import time
from collections.abc import Callable
from statistics import mean, quantiles

from ivg_stream.bench.offline import play_offline
from ivg_stream.common.files import read_yaml
from ivg_stream.runtime.setup import Setup
from ivg_stream.users.personas import built_in_personas
from ivg_stream.worlds.cases import Case, Suite
from ivg_stream.worlds.engine.render.stage import Stage
from ivg_stream.worlds.engine.view import SceneView
from ivg_stream.worlds.home.kind import HOME
from ivg_stream.worlds.kitchen.kind import KITCHEN

TARGET = 1.5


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
    parser.add_argument("--frames", type=int, default=600, help="for each world")
    options = parser.parse_args()
    homes = [case for path in HOME.suites.values() for case in read_yaml(path, Suite).cases]
    cases = {
        "kitchen": list(read_yaml(KITCHEN.suites["kitchen"], Suite).cases[:10]),
        "home": list({(case.category, case.layout): case for case in homes}.values()),
    }
    views = {world: sampled(each, options.seed, options.frames) for world, each in cases.items()}
    views["kitchen"][0].draw(64, 36)
    for world, each in views.items():
        scenes = {view.scene.site: view.scene for view in each}.values()
        costs = [milliseconds(lambda scene: Stage(scene.site).build(scene), scene) for scene in scenes]
        print(f"{world}: {len(cases[world])} episodes; building each layout takes", *map(round, costs), "ms")
    drawn: dict[str, list[float]] = {world: [] for world in views}
    for index in range(options.frames):
        for world, each in views.items():
            # In an episode, nearly every frame follows one with the same things in it.
            each[index].draw(64, 36)
            drawn[world].append(milliseconds(each[index].draw, *HOME.frame_size))
    for world, costs in drawn.items():
        print(f"{world}: {mean(costs):.2f} ms a frame; 95th percentile {quantiles(costs, n=20)[-1]:.2f} ms")
    ratio = mean(drawn["home"]) / mean(drawn["kitchen"])
    print(f"A home frame costs {ratio:.2f} kitchen frames. The target is at most {TARGET}.")
    return int(ratio > TARGET)


if __name__ == "__main__":
    raise SystemExit(main())

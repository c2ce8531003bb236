"""Plays arms on the same kitchens, and compares each second arm with the one before it.

python benchmarks/watcher.py runs/watcher/imitation.npz@2.4s runs/watcher/weights.npz@2.4s

An arm is WEIGHTS@LATENCY, `shipped` or a control in place of WEIGHTS, and `@blank` after it for blank frames.
The watcher gets real JPEGs in the episodes that `run` plays. This is quicker because a frame is drawn only if the
watcher looks at it, and is drawn and seen only once for all the arms in which it is the same.
"""

import argparse
import json
from collections import deque
from functools import partial
from pathlib import Path
from unittest.mock import patch

from msgspec.structs import replace

from ivg_stream.adapters.frames import FramePolicy
from ivg_stream.adapters.watcher import assistant, network
from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.bench.scores.intervals import Sample
from ivg_stream.bench.suites import load_suite
from ivg_stream.common.chance import Dice
from ivg_stream.runtime.camera import Camera
from ivg_stream.runtime.events import Landed
from ivg_stream.runtime.metered_episode import ControlAssistant
from ivg_stream.runtime.setup import Setup
from ivg_stream.training.rewards import Rewards, reward_parts
from ivg_stream.users.events import Cued, Settled
from ivg_stream.users.personas import load_persona
from ivg_stream.worlds.kitchen.kind import KITCHEN

SHARED = {}


def once(key, make):
    if key not in SHARED:
        SHARED[key] = make()
    return SHARED[key]


def see_once(weights, pixels):
    return once(
        (weights["eyes.signs.weight"][0].tobytes(), pixels.tobytes()), lambda: network.see(weights, pixels)
    )


class Undrawn:
    def __init__(self, camera, capture):
        self.camera, self.capture, self.t_ms = camera, capture, capture.t_ms

    @property
    def jpeg(self):
        view = self.capture.view
        things = tuple(
            (each.id, each.parent, each.at, each.states, each.text) for each in view.scene.things.values()
        )
        key = self.camera.policy, view.pose, things
        return once(key, lambda: self.camera.draw(self.capture).jpeg)


class Watching(ControlAssistant):
    def __init__(self, weights, policy, _episode):
        self.watcher, self.camera = assistant.Watcher(weights), Camera(KITCHEN, policy)
        self.frames = deque(maxlen=policy.newest)

    def observe(self, outgoing):
        if outgoing.capture:
            self.frames.append(Undrawn(self.camera, outgoing.capture))

    def reply(self, request):
        return self.watcher.reply(replace(request, frames=tuple(self.frames)))


def play(setup, arm, size):
    model, latency, *look = arm.split("@")
    if model == "shipped" or model.endswith(".npz"):
        policy = FramePolicy(size=size, look=look[0] if look else "clear")
        model = partial(Watching, None if model == "shipped" else model, policy)
    with patch.object(assistant, "see", see_once):
        record = play_offline(setup, model, latency)
    score, lines = score_record(record), [each.reply.text for each in record.of(Landed) if each.reply.text]
    return {
        "in_time": score.in_time, "false_alarms": score.false_alarms, "minutes": score.world_ms / 60_000,
        "cued": len(list(record.of(Cued))), "prevented": sum(each.prevented for each in record.of(Settled)),
        "lines": len(lines), "words": sum(len(line.split()) for line in lines), "ending": score.ending,
        "reward": sum(reward_parts(record.events, Rewards(), record.started.mistakes, record.started.cap_ms).values()),
        "fingerprint": score.fingerprint,
    }  # fmt: skip


def setups(source, count):
    """One episode for each case, with the personas taking turns."""
    generated = source in ("validation", "test")
    suite = load_suite("kitchen" if generated else source)
    cases = (
        [KITCHEN.generate(Dice(source, at), source) for at in range(count)]
        if generated
        else suite.cases[:count]
    )
    return [
        Setup(case, load_persona(suite.personas[at % len(suite.personas)])) for at, case in enumerate(cases)
    ]


def shown(values, scale, factor=100, form=".1f"):
    mean = Sample([(at, value, 1) for at, value in enumerate(values)], scale).mean()
    return f"{factor * mean.mean:{form}} [{factor * mean.ci[0]:{form}}, {factor * mean.ci[1]:{form}}]"


def report(results):
    for number, (arm, rows) in enumerate(results.items()):
        total = {
            name: sum(row[name] for row in rows) for name in rows[0] if name not in ("ending", "fingerprint")
        }
        print(
            f"{arm}, {len(rows)} episodes: in time {shown([row['in_time'] for row in rows], (0, 1))}%,"
            f" prevented {total['prevented'] / total['cued']:.1%}, false alarms {total['false_alarms']}"
            f" ({total['false_alarms'] / total['minutes']:.3f} a minute), {total['lines'] / len(rows):.1f} lines"
            f" of {total['words'] / max(1, total['lines']):.1f} words, reward {total['reward'] / len(rows):.2f}"
        )
        if number % 2:
            pairs = list(zip(list(results.values())[number - 1], rows, strict=True))
            gain, alarms = (
                [new[name] - old[name] for old, new in pairs] for name in ("in_time", "false_alarms")
            )
            print(
                f"  gain {shown(gain, (-1, 1))} points; false alarms an episode {shown(alarms, None, 1, '+.2f')}"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("arms", nargs="+")
    parser.add_argument("--cases", default="test", help="test or validation for generated ones, or a suite")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--frame-size", default="160x90")
    parser.add_argument("--keep", type=Path, help="a file for each episode's result, from which to resume")
    options = parser.parse_args()
    size = tuple(map(int, options.frame_size.split("x")))
    kept = dict(map(json.loads, options.keep.open())) if options.keep and options.keep.exists() else {}
    results = {arm: [] for arm in options.arms}
    for setup in setups(options.cases, options.count):
        SHARED.clear()
        for arm, rows in results.items():
            if (key := f"{arm} {setup.case.id} {options.frame_size}") not in kept:
                kept[key] = play(setup, arm, size)
                if options.keep:
                    with options.keep.open("a") as file:
                        print(json.dumps([key, kept[key]]), file=file)
            rows.append(kept[key])
    report(results)

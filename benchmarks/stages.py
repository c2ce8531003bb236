"""Where the processor's time goes for each second of an episode, beside the least that each stage could take.

    python benchmarks/stages.py [--episodes N] [SUITE ...]

The oracle's episodes give the cost of simulating, listening and listing what a frame shows. The same cases, played
to an instant WebSocket model, give that of drawing and JPEG. The wire is all that then remains in this process:
base64, JSON, the socket, the event loop, its threads and the record. Each is played once before it is timed.
"""

import argparse
import base64
import re
import socket
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np
from endpoint import endpoint

from ivg_stream import Arm, RunConfig
from ivg_stream.bench.runner import Runner
from ivg_stream.runtime import camera
from ivg_stream.runtime.episode import Episode
from ivg_stream.runtime.events import Landed
from ivg_stream.runtime.record import Record, read_record
from ivg_stream.runtime.redraw import redrawn
from ivg_stream.streams.jpeg import encode_jpeg
from ivg_stream.users.hearing.parser import RuleListener
from ivg_stream.users.hearing.understanding import Understanding
from ivg_stream.worlds.engine.render import frames
from ivg_stream.worlds.engine.render.workspace import Workspace
from ivg_stream.worlds.engine.view import SceneView

FRAMES_A_SECOND = 2
SPENT, CLOCK = Counter(), threading.local()


def charge(owner: object, name: str, stage: str) -> None:
    """A stage is not charged for another that runs within it."""
    work = getattr(owner, name)

    def timed(*arguments: object) -> object:
        outer, CLOCK.inner, began = getattr(CLOCK, "inner", 0), 0, time.thread_time()
        result = work(*arguments)
        took = time.thread_time() - began
        SPENT[stage] += took - CLOCK.inner
        CLOCK.inner = outer + took
        return result

    setattr(owner, name, timed)


def played(model: str, suite: str, episodes: int) -> tuple[dict[str, float], list[Record]]:
    """With the milliseconds of each stage for a second of the world's time."""
    config = RunConfig((Arm(model, latency="0s"),), suites=(suite,), limit=episodes, workers=1)
    for _ in range(2):
        with tempfile.TemporaryDirectory() as out:
            runner = Runner(config)
            SPENT.clear()
            began = time.process_time()
            runner.run(Path(out))
            SPENT["wire"] = time.process_time() - began - SPENT.total()
            records = [read_record(path) for path in Path(out).glob("episodes/*/*.jsonl")]
    seconds = sum(record.closed.t_ms for record in records) / 1000
    return {stage: 1000 * spent / seconds for stage, spent in SPENT.items()}, records


def milliseconds(work: Callable[[], object], times: int = 50) -> float:
    work()
    began = time.process_time()
    for _ in range(times):
        work()
    return 1000 * (time.process_time() - began) / times


def floors(records: list[Record]) -> dict[str, float]:
    """The commands with no user; splitting the words; frames of nothing; a flat picture; a bare socket."""
    seconds = sum(record.closed.t_ms for record in records) / 1000
    lines = [each.reply.text for record in records for each in record.of(Landed) if each.reply.text]
    view, space, grey = (
        redrawn(records[0]).captures[0].view,
        Workspace(),
        np.full((360, 640, 3), 128, np.uint8),
    )
    jpeg, eye, (near, far) = (
        encode_jpeg(view.draw(640, 360)),
        frames.camera_of(view.pose),
        socket.socketpair(),
    )

    def nothing(width: int, height: int) -> object:
        return frames.find_visible(bytearray(), eye, 1.0, width, height, space)

    each_frame = {
        "sight": lambda: frames.pixels_of_pieces(nothing(*frames.COARSE), *frames.COARSE),
        "drawing": lambda: frames.paint(bytearray(), eye, nothing(640, 360), 640, 360, (0, 0), space),
        "JPEG": lambda: encode_jpeg(grey),
        "wire": lambda: far.recv(near.send(base64.b64encode(jpeg))),
    }
    with near, far:
        return {
            "simulation": milliseconds(lambda: [redrawn(record) for record in records], 1) / seconds,
            "listening": milliseconds(lambda: [re.findall(r"\w+", line) for line in lines], 5) / seconds,
            **{stage: FRAMES_A_SECOND * milliseconds(work) for stage, work in each_frame.items()},
        }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("suites", nargs="*", default=["kitchen", "home", "workshop"])
    parser.add_argument("--episodes", type=int, default=8)
    options = parser.parse_args()
    for owner, name, stage in (
        (Episode, "open_tick", "simulation"), (Episode, "close_tick", "simulation"),
        (RuleListener, "hear", "listening"), (Understanding, "understand", "listening"),
        (SceneView, "sight", "sight"), (SceneView, "draw", "drawing"), (camera, "encode_jpeg", "JPEG"),
    ):  # fmt: skip
        charge(owner, name, stage)
    with endpoint() as address:
        for suite in options.suites:
            spent, records = played("oracle", suite, options.episodes)
            sent, _ = played(f"ws://{address}", suite, options.episodes)
            spent |= {stage: sent[stage] for stage in ("drawing", "JPEG", "wire")}
            print(f"{suite}: ms for each second, and the floor")
            for stage, floor in floors(records).items():
                print(f"  {stage:11} {spent[stage]:6.2f} {floor:6.3f}")


if __name__ == "__main__":
    main()

"""Plays the demo's two episodes, and makes their video and page."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path

import jinja2
import numpy as np
from msgspec import Struct

from ivg_stream.bench.config import Arm, RunConfig
from ivg_stream.bench.runner import Runner
from ivg_stream.bench.store import RunFolder
from ivg_stream.bench.story import StoryEntry, tell
from ivg_stream.bench.videos import FRAME_MS, HOLD_MS, CaptionedFrames
from ivg_stream.runtime.record import Record, read_record
from ivg_stream.streams.jpeg import Pixels, encode_jpeg
from ivg_stream.streams.video import write_video
from ivg_stream.users.events import Cued, Settled
from ivg_stream.worlds.engine.render.frames import load_the_rest

LATENCIES = ("0.5s", "9.5s")
LEAD_IN_MS = 5000
FAST_FORWARD = 6
NOT_A_MODEL = (
    "The oracle is a control, not a model: it is told the true state of whatever is in its frames, "
    "so speed is all that differs here."
)
TRY_YOUR_OWN = "ivg-stream run --model ws://127.0.0.1:8765 --latency 2.4s --latency measured --limit 12"


class DemoEpisode(Struct, frozen=True):
    latency: str
    record: Record
    cue_ms: int
    settled_ms: int
    success: bool
    story: list[StoryEntry]
    """From the cue on, leaving out routine work."""


@contextmanager
def _compiling_ahead() -> Iterator[None]:
    """A first run mostly compiles. The oracle needs half of the renderer, so another core does the video's half."""
    with ProcessPoolExecutor(1, get_context("spawn")) as other_core:
        other_core.submit(load_the_rest)
        yield


def play_demo(out: Path) -> list[DemoEpisode]:
    arms = tuple(Arm("oracle", latency) for latency in LATENCIES)
    runner = Runner(RunConfig(arms, suites=(str(Path(__file__).with_name("suite.yaml")),), workers=1))
    with _compiling_ahead():
        runner.run(out)
    sides = []
    for arm in runner.arms:
        (attempts,) = RunFolder(out).attempts(arm.name).values()
        record = read_record(attempts[-1])
        assert record.ended
        cue_ms, settled_ms = next(record.of(Cued)).t_ms, next(record.of(Settled)).t_ms
        told = [
            entry for entry in tell(record) if entry.t_ms >= cue_ms and not entry.text.startswith("look at")
        ]
        story = [entry for entry in told if entry.kind != "did" or entry.t_ms <= settled_ms]
        sides.append(DemoEpisode(arm.latency, record, cue_ms, settled_ms, record.ended.success, story))
    return sides


def show_demo(sides: list[DemoEpisode], out: Path) -> tuple[Path, Path]:
    """Gives the paths of the video and the page."""
    captioned = [
        CaptionedFrames(side.record, f"Oracle, replies after {side.latency[:-1]} s") for side in sides
    ]
    cue_ms, last_ms = sides[0].cue_ms, max(side.settled_ms for side in sides) + HOLD_MS

    def both(t_ms: int, note: str = "") -> Pixels:
        return _side_by_side(*threads.map(lambda frames: frames.picture(t_ms, note), captioned))

    def pictures() -> Iterator[Pixels]:
        t_ms, end_ms = 0, max(frames.end_ms for frames in captioned)
        while t_ms < end_ms:
            decisive = cue_ms - LEAD_IN_MS <= t_ms <= last_ms + HOLD_MS
            yield both(t_ms, "" if decisive else f"{FAST_FORWARD}× speed")
            t_ms += FRAME_MS * (1 if decisive else FAST_FORWARD)
        yield from [both(end_ms)] * (HOLD_MS // FRAME_MS)

    video, page = out / "demo.mp4", out / "demo.html"
    with ThreadPoolExecutor(len(sides)) as threads:
        write_video(video, pictures(), FRAME_MS)
    # A ruined dish takes a little longer to show than a saved one.
    moments = [side.settled_ms + (200 if side.success else 2500) for side in sides]
    stills = map(CaptionedFrames.picture, captioned, moments)
    (out / "moment.jpg").write_bytes(encode_jpeg(_side_by_side(*stills), 88))
    templates = jinja2.Environment(loader=jinja2.PackageLoader(__package__, "."), autoescape=True)
    html = templates.get_template("page.html").render(sides=sides, caveat=NOT_A_MODEL, command=TRY_YOUR_OWN)
    page.write_text(html, encoding="utf-8")
    return video, page


def _side_by_side(left: Pixels, right: Pixels) -> Pixels:
    return np.hstack([left, np.zeros_like(left[:, :4]), right])

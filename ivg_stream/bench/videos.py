"""Draws a record again as a captioned video. Captions go beside the frame, never into what a model sees."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from ivg_stream.audio.samples import Samples, read_sound
from ivg_stream.audio.soundtrack import soundtrack_path
from ivg_stream.bench.config import Video
from ivg_stream.bench.scores.runs import score_run
from ivg_stream.bench.store import RunFolder
from ivg_stream.bench.story import StoryEntry, tell
from ivg_stream.common.fonts import font
from ivg_stream.common.text import for_terminal
from ivg_stream.runtime.record import Record, read_record
from ivg_stream.runtime.redraw import Redraw
from ivg_stream.streams.jpeg import Pixels
from ivg_stream.streams.video import write_video
from ivg_stream.worlds.cases import drawn_size

FRAME_MS = 100
HOLD_MS = 2000
"""The last picture stays this long."""
TOP, BOTTOM, NARROWEST = 36, 116, 640
PAPER, INK, FAINT = (22, 25, 31), (236, 238, 242), (150, 158, 172)
COLOURS = {"saw": (129, 180, 255), "spoke": (129, 200, 255), "cue": (255, 196, 87), "saved": (108, 220, 148),
           "ruined": (255, 122, 112)}  # fmt: skip
ROWS = (
    ("Doing", ("did",), 3_600_000, 1),
    ("Assistant", ("saw", "spoke"), 7000, 2),
    ("User", ("user",), 4000, 1),
    ("Mistake", ("cue", "saved", "ruined"), 6000, 1),
)
"""Each row of captions: its label, the kinds of entry that it shows, how long each stays, and its lines."""


class CaptionedFrames:
    """A record's pictures at any moment; after its end, the last one."""

    def __init__(self, record: Record, title: str) -> None:
        redraw = Redraw(record)
        self._views = [*(redraw.world.view() for _ in redraw), redraw.world.view()]
        self._tick_ms, self.end_ms = record.started.setup.timing.tick_ms, redraw.t_ms
        self._size = drawn_size(record.started.setup.case, redraw.kind.frame_size)
        self._title = title
        self.story = tell(record)
        self._captions: tuple[object, Image.Image] | None = None
        self._last: Pixels | None = None

    def picture(self, t_ms: int, note: str = "") -> Pixels:
        if t_ms >= self.end_ms and self._last is not None:
            return self._last
        t_ms = min(t_ms, self.end_ms)
        showing = tuple(self._showing(t_ms, kinds, stay_ms) for _, kinds, stay_ms, _ in ROWS)
        if self._captions is None or self._captions[0] != showing:
            self._captions = showing, self._draw_captions(showing)
        image = self._captions[1].copy()
        frame = self._views[t_ms // self._tick_ms].draw(*self._size)
        image.paste(Image.fromarray(frame), ((image.width - self._size[0]) // 2, TOP))
        clock = f"{note if t_ms < self.end_ms else ''}    {t_ms / 1000:.1f} s"
        ImageDraw.Draw(image).text((image.width - 12, TOP // 2), clock, FAINT, font(15), "rm")
        pixels = np.asarray(image)
        if t_ms == self.end_ms:
            self._last = pixels
        return pixels

    def _showing(self, t_ms: int, kinds: tuple[str, ...], stay_ms: int) -> StoryEntry | None:
        entry = next(
            (each for each in reversed(self.story) if each.t_ms <= t_ms and each.kind in kinds), None
        )
        # A reply in flight and an open window last until something settles them.
        return entry if entry and (t_ms - entry.t_ms < stay_ms or entry.kind in ("saw", "cue")) else None

    def _draw_captions(self, showing: tuple[StoryEntry | None, ...]) -> Image.Image:
        width = max(NARROWEST, self._size[0])
        image = Image.new("RGB", (width, TOP + self._size[1] + BOTTOM), PAPER)
        pen = ImageDraw.Draw(image)
        pen.text((12, TOP // 2), _wrap(self._title, width - 130, 1)[0], INK, font(15, bold=True), "lm")
        y = TOP + self._size[1] + 8
        for (label, _, _, lines), entry in zip(ROWS, showing, strict=True):
            pen.text((12, y + 1), label, FAINT, font(13))
            if entry:
                text = f"“{entry.text}”" if entry.kind in ("spoke", "user") else entry.text
                for number, line in enumerate(_wrap(text, width - 104, lines)):
                    pen.text((92, y + 19 * number), line, COLOURS.get(entry.kind, INK), font(15))
            y += 19 * lines + 2
        return image


def _wrap(text: str, width: int, most_lines: int) -> list[str]:
    lines = [""]
    for word in for_terminal(text[:400]).split():
        if font(15).getlength(f"{lines[-1]} {word}…") <= width or not lines[-1]:
            lines[-1] = f"{lines[-1]} {word[:60]}".lstrip()
        elif len(lines) < most_lines:
            lines.append(word[:60])
        else:
            lines[-1] += "…"
            break
    return lines


def write_episode_video(record: Record, path: Path, sound: Samples | None = None) -> None:
    started = record.started
    frames = CaptionedFrames(record, f"{started.conditions.arm}, {started.setup.case.id}")
    write_video(path, map(frames.picture, range(0, frames.end_ms + HOLD_MS, FRAME_MS)), FRAME_MS, sound)


def write_videos(path: Path, which: Video) -> Iterator[Path]:
    """Makes the videos that a run lacks. It comes after playing, so that it can slow no clock."""
    if which == "none":
        return
    run, folder = score_run(path), RunFolder(path)
    for attempt in chain.from_iterable(map(run.counted_records, run.arms)):
        if not (video := folder.video_path(attempt)).exists():
            record = read_record(attempt)
            if which == "all" or not (record.ended and record.ended.success):
                sound = soundtrack_path(attempt)
                write_episode_video(record, video, read_sound(sound) if sound.exists() else None)
                yield video

"""Small films whose pictures say what time it is, and an assistant that looks at them."""

from fractions import Fraction
from itertools import accumulate, cycle, takewhile

import av
import numpy as np
from typer.testing import CliRunner

from ivg_stream.bench.suites import load_suite
from ivg_stream.cli.main import build_app
from ivg_stream.streams.jpeg import decode_jpeg

MARKS = "start,end,kind\n5,9,spill\n20,22,wrong part\n"
RED, GREY, BLUE = (220, 30, 30), (128, 128, 128), (30, 30, 220)


def scene(t_ms):
    return np.full(
        (48, 64, 3), RED if 5000 <= t_ms < 9000 else BLUE if 20_000 <= t_ms < 22_000 else GREY, np.uint8
    )


def uneven_times(seconds):
    """Five times as many frames in the first third, so that no mean rate fits any part."""
    fast = takewhile(lambda t: t < 1000 * seconds // 3, accumulate(cycle((30, 20, 50)), initial=0))
    slow = takewhile(
        lambda t: t < 1000 * seconds, accumulate(cycle((100, 250, 150)), initial=1000 * seconds // 3)
    )
    return [*fast, *slow]


def add_track(container, picture, codec="libx264", pixels="yuv420p", options=None):
    quiet = {"x265-params": "log-level=none"} if codec == "libx265" else {}
    stream = container.add_stream(codec, rate=10, options={"g": "20", **quiet, **(options or {})})
    stream.height, stream.width, stream.pix_fmt = *picture.shape[:2], pixels
    stream.time_base = stream.codec_context.time_base = Fraction(1, 1000)
    return stream


def encode(container, stream, times, paint, late_ms=0, **colours):
    for t_ms in times:
        frame = av.VideoFrame.from_ndarray(paint(t_ms), "rgb24").reformat(format=stream.pix_fmt, **colours)
        frame.pts, frame.time_base = t_ms + late_ms, Fraction(1, 1000)
        container.mux(stream.encode(frame))
    container.mux(stream.encode(None))


def write_film(path, seconds=30, paint=scene, late_ms=0, muxing=None, prepare=None, **track):
    with av.open(str(path), "w", options=muxing or {}) as container:
        stream = add_track(container, paint(0), **track)
        colours = prepare(stream) if prepare else None
        encode(container, stream, uneven_times(seconds), paint, late_ms, **(colours or {}))
    return path


def looker(observation):
    red, _, blue = decode_jpeg(observation.frames[-1].jpeg).mean((0, 1))
    if red > 180:
        return {"text": "", "flag": "spill"}
    return "Wait, that's the wrong part." if blue > 180 else None


def talker(observation):
    return {"text": "Careful!", "flag": sorted(observation.briefing.flags)[observation.poll % 2]}


def command(*arguments):
    result = CliRunner().invoke(build_app(arguments[:1]), list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def imported(folder, marks, *options, name="marks.csv"):
    """The suite's cases, and what the command said."""
    (path := folder / name).write_bytes(marks if isinstance(marks, bytes) else marks.encode())
    (out := folder / "suite.yaml").unlink(missing_ok=True)
    said = command("cases", "import", path, "--out", out, *options)
    return load_suite(str(out)).cases, said


def marks_of(case):
    return [(mark.kind, mark.start, mark.end) for mark in case.recording.marks]

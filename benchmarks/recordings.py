"""The CPU time of playing 1080p video at 2 frames a second, over that of decoding it alone; and its peak memory.

The film is ten seconds of moving, grainy H.264 at 30 frames a second, joined to itself.
"""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import av
import numpy as np
from runs import COMMAND

CLIP_FRAMES = 300
DECODE = """import av, sys
container = av.open(sys.argv[1])
container.streams.video[0].thread_type = "AUTO"
for frame in container.decode(video=0): pass"""
ASSISTANT = "def look(observation):\n    assert observation.frames[-1].jpeg\n"


def write_clip(path: Path) -> None:
    dice = np.random.default_rng(0)
    scenery = dice.integers(40, 200, (60, 100)).repeat(32, 0).repeat(32, 1)
    scenery = (scenery + dice.integers(0, 24, scenery.shape)).astype(np.uint8)
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", rate=30, options={"preset": "veryfast", "g": "60"})
        stream.width, stream.height, stream.bit_rate = 1920, 1080, 8_000_000
        for at in range(CLIP_FRAMES):
            planes = np.ascontiguousarray(scenery[at % 200 :, 4 * at :][:1620, :1920])
            container.mux(stream.encode(av.VideoFrame.from_ndarray(planes, "yuv420p")))
        container.mux(stream.encode(None))


def join(clip: Path, path: Path, minutes: int) -> None:
    with av.open(str(clip)) as model, av.open(str(path), "w") as out:
        stream = out.add_stream_from_template(model.streams.video[0])
        for lap in range(6 * minutes):
            with av.open(str(clip)) as source:
                for packet in (each for each in source.demux() if each.size):
                    shift = int(lap * 10 / packet.time_base)
                    packet.pts, packet.dts, packet.stream = packet.pts + shift, packet.dts + shift, stream
                    out.mux(packet)


def write_films(folder: Path, lengths: tuple[int, ...]) -> None:
    write_clip(clip := folder / "clip.mp4")
    for minutes in lengths:
        join(clip, folder / f"{minutes}.mp4", minutes)


def measure(*command: object) -> tuple[float, float]:
    """Seconds of CPU, and peak MB."""
    child = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def play(folder: Path, minutes: int) -> tuple[float, float]:
    film, suite = folder / f"{minutes}.mp4", folder / f"{minutes}.yaml"
    measure(COMMAND, "cases", "import", folder / "marks.csv", "--video", film, "--out", suite)
    arm = ("--model", f"{folder / 'model.py'}:look", "--latency", "0s", "--fps", 2, "--poll", "500ms")
    return measure(COMMAND, "run", "--suite", suite, *arm, "--workers", 1, "--out", folder / f"run-{minutes}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=10, help="of the long film; the short one has a tenth")
    minutes = parser.parse_args().minutes
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "marks.csv").write_text("start,end,kind\n5,9,spill\n")
        (folder / "model.py").write_text(ASSISTANT)
        # A child's peak memory starts at its parent's, which encoding here would raise above any run's.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(write_films, folder, (max(1, minutes // 10), minutes)).result()
        (_, short_mb), (played, long_mb) = play(folder, max(1, minutes // 10)), play(folder, minutes)
        decoded, _ = measure(sys.executable, "-c", DECODE, folder / f"{minutes}.mp4")
    print(f"CPU: {played:.0f} s to play and {decoded:.0f} s to decode alone ({played / decoded:.2f} times)")
    print(
        f"Memory: {long_mb:.0f} MB, and {short_mb:.0f} MB for a tenth of it ({long_mb / short_mb:.2f} times)"
    )

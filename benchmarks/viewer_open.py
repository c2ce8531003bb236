"""How long the viewer takes to open a run of 3,000 episodes, against one of 300, with no stored index.

    python benchmarks/viewer_open.py

One kitchen episode is played, and copied as that many repeats. The time is the server's CPU time for its
first answer: the manifest, and a page of scored rows.
"""

import statistics
import tempfile
import time
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ivg_stream.bench.config import Arm, RunConfig
from ivg_stream.bench.runner import Runner
from ivg_stream.bench.store import RunFolder
from ivg_stream.runtime.record import encode_events, read_record
from ivg_stream.viewer.browsing import BrowseRoutes
from ivg_stream.viewer.library import Library

SIZES = (300, 3000)
TRIES = 9


def enlarge(seed: RunFolder, folder: RunFolder, size: int) -> None:
    manifest = seed.read_manifest()
    (source,), (key,), (arm,) = seed.path.glob("episodes/*/*"), manifest.plan.episodes, manifest.arms
    started, rest = read_record(source).started, source.read_bytes().partition(b"\n")[2]
    keys = tuple(replace(key, repeat=repeat) for repeat in range(size))
    folder.arm_folder(arm.name).mkdir(parents=True)
    folder.write_manifest(replace(manifest, plan=replace(manifest.plan, episodes=keys)))
    for each in keys:
        header = replace(started, setup=replace(started.setup, repeat=each.repeat))
        folder.next_attempt(arm.name, each, []).write_bytes(encode_events([header]) + rest)


def open_ms(path: Path) -> float:
    library = Library(path)
    library.run(".").close()
    began = time.thread_time()
    msgspec.json.encode(BrowseRoutes(library).run({"run": "."}))
    return 1000 * (time.thread_time() - began)


def main() -> None:
    with tempfile.TemporaryDirectory() as place:
        root = Path(place)
        Runner(RunConfig((Arm("oracle", "2s"),), limit=1)).run(root / "seed")
        for size in SIZES:
            enlarge(RunFolder(root / "seed"), RunFolder(root / str(size)), size)
        tries = [[open_ms(root / str(size)) for size in SIZES] for _ in range(TRIES)]
    small, large = (statistics.median(column) for column in zip(*tries, strict=True))
    print(f"{SIZES[0]} episodes: {small:.0f} ms; {SIZES[1]}: {large:.0f} ms; ratio {large / small:.2f}")


if __name__ == "__main__":
    main()

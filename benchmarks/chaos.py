"""300 episodes against six APIs that misbehave, in a run that is killed 20 times, beside a clean run.

Needs the `dev` extra. It exits with status 1 if an episode is lost, counted twice, or changed by a fault.
"""

import asyncio
import json
import logging
import os
import random
import sys
import tempfile
import zlib
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path

from aiohttp import web

sys.path.insert(0, str(Path(__file__).parent.parent))
from ivg_stream import load_report
from ivg_stream.bench.store import read_closing
from tests.adapters import fakes, live_fakes
from tests.adapters.fakes import HTTP_FAKES, Turn, jpegs_in
from tests.adapters.support import KEY

EPISODES_AN_ARM, KILLS, FAULT_SHARE = 50, 20, 0.03
POISON = "Poison. Put everything back"
LINES = ("", "", "", "", "Stop, that is wrong.", "Put it back.", "Go back.")
TURNS = {
    "hang": Turn([POISON], "hang"),
    "throttle": Turn(status=429, headers={"Retry-After": "0.05"}),
    "overload": Turn(status=503),
    "bad request": Turn(status=400, message="Malformed."),
    "error in the stream": Turn([POISON], "error"),
    "stream ends early": Turn([POISON], "early"),
    "stream is cut": Turn([POISON], "drop"),
}
RUBBISH = (b"data: [DONE]\n\n", b"<html>Poison</html>", b'data: {"Poison\n\n', b"\xff\x00Poison", b"{}", b"")
chance, met = random.Random(0), Counter[str]()


def look(jpeg: bytes) -> str:
    return LINES[zlib.crc32(jpeg) % len(LINES)]


def unruly(kind: type) -> fakes.Fake:
    class Unruly(kind):
        faults = False
        burst = 0

        def strikes(self, name: str, share: float) -> bool:
            met[name] += (hit := self.faults and chance.random() < share)
            return hit

        def next_turn(self) -> Turn:
            self.requests.clear()
            # A burst outlasts the retries, and so voids an episode.
            self.burst = 8 if self.strikes("burst", FAULT_SHARE / 40) else max(0, self.burst - 1)
            rare = ("hang", "bad request")
            struck = (name for name in TURNS if self.strikes(name, FAULT_SHARE / (30 if name in rare else 6)))
            return TURNS["overload"] if self.burst else TURNS.get(next(struck, ""), self.then)

        async def handle(self, request: web.Request) -> web.StreamResponse:
            if self.strikes("connection dropped", FAULT_SHARE / 6):
                request.transport.abort()
                return web.Response()
            if request.method == "POST":
                if self.strikes("rubbish", FAULT_SHARE / 3):
                    return web.Response(body=chance.choice(RUBBISH))
                # A filter's block is the model's own doing, so the clean run meets the same ones.
                if zlib.crc32(jpegs_in(await request.json())[-1]) % 41 == 0:
                    met["blocked by a filter"] += self.faults
                    return web.json_response({"error": {"code": "content_filter"}}, status=400)
            return await super().handle(request)

        async def respond(self, request: web.Request, socket: web.WebSocketResponse, *more: object) -> None:
            if self.strikes("rubbish", FAULT_SHARE / 30):
                return await socket.send_bytes(b"\xff\x00Poison")
            return await super().respond(request, socket, *more)

    return Unruly(look=look)


def scored(out: Path) -> Counter[tuple[str, str]]:
    paths = (
        path
        for path in out.glob("episodes/*/*")
        if (closed := read_closing(path)) and closed.status == "scored"
    )
    return Counter((path.parent.name, path.name.split(".")[0]) for path in paths)


async def play(config: Path, out: Path, kill_after: int | None = None) -> int:
    command = ("-m", "ivg_stream", "run", "--config", str(config), "--out", str(out))
    keys = dict.fromkeys(("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY"), KEY)
    quiet = asyncio.subprocess.DEVNULL
    process = await asyncio.create_subprocess_exec(
        sys.executable, *command, env=os.environ | keys, stdout=quiet, stderr=quiet
    )
    while kill_after is not None and process.returncode is None:
        await asyncio.sleep(chance.uniform(0, 0.6))
        if len(scored(out)) >= kill_after and process.returncode is None:
            process.kill()
            break
    return await process.wait()


async def main(folder: Path) -> bool:
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)  # A killed run leaves the servers mid-sentence.
    fakes.validate = live_fakes.validate = lambda *_, **__: None
    async with AsyncExitStack() as stack:
        servers = [
            await stack.enter_async_context(unruly(kind)) for kind in (*HTTP_FAKES, *live_fakes.LIVE_FAKES)
        ]
        arms = [
            {"model": server.spec, "latency": "lognormal:1s,3s", "frames": {"newest": 1, "size": [96, 54]},
             "adapter": {"base_url": server.url, "timeout_ms": 5000, "backoff_ms": 10}}
            for server in servers
        ]  # fmt: skip
        settings = {"suites": ["kitchen", "phone"], "limit": EPISODES_AN_ARM, "concurrency": 6, "workers": 1}
        (config := folder / "run.yaml").write_text(
            json.dumps(settings | {"timing": {"poll_ms": 3000}, "arms": arms})
        )
        planned, clean, rough = len(arms) * EPISODES_AN_ARM, folder / "clean", folder / "rough"
        # On a busy machine, even a clean run can meet a timeout.
        for _ in range(3):
            await play(config, clean)
        for server in servers:
            server.faults = True
        statuses = [await play(config, rough, planned * kill // (KILLS + 5)) for kill in range(1, KILLS + 1)]
        while len(statuses) < 3 * KILLS and statuses[-1]:
            statuses.append(await play(config, rough))
    reports = [load_report(out) for out in (clean, rough)]
    before, after = (
        {
            (each.arm, each.case, each.persona): each.fingerprint
            for each in report.episodes
            if each.status == "scored"
        }
        for report in reports
    )
    records = [
        path
        for path in rough.glob("episodes/*/*")
        if (closed := read_closing(path)) and closed.status == "scored"
    ]
    wrong = {
        "lost": planned - len(after),
        "missing from the clean run": planned - len(before),
        "scored twice": sum(count > 1 for count in scored(rough).values()),
        "with a fault's words": sum("Poison" in path.read_text() for path in records),
        "with another fingerprint": sum(before.get(key) != fingerprint for key, fingerprint in after.items()),
    }
    arms_played = reports[1].arms
    print(
        f"{planned} episodes, killed {statuses.count(-9)} times in {len(statuses)} starts. Faults: {dict(+met)}"
    )
    print(
        f"{sum(arm.attempts - arm.scored for arm in arms_played)} void attempts, "
        f"{sum(arm.interrupted for arm in arms_played)} interrupted, "
        f"{sum(arm.retries.count for arm in arms_played)} retries in scored ones, "
        f"{len(set(after.values()))} different fingerprints. Episodes {wrong}"
    )
    return not any(wrong.values()) and statuses.count(-9) == KILLS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not asyncio.run(main(Path(scratch))))

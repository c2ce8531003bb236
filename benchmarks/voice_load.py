"""Several real-time voice episodes at once, against a server in another process that checks the microphone.

The server answers each of the user's turns half a second after it ends, with real synthesised speech. With
--no-text, that has to be transcribed.
"""

import argparse
import asyncio
import base64
import json
import multiprocessing
import resource
import tempfile
import time
from pathlib import Path

import numpy as np
import websockets

from ivg_stream.bench.config import Arm, RunConfig
from ivg_stream.bench.reports.summary import load_report
from ivg_stream.bench.runner import Runner
from ivg_stream.bridges import synthesise

ANSWER = "Okay, that sounds fine to me. Carry on with the next step."
WAIT_MS = 500


def serve(pipe, pcm, text):
    async def episode(socket):
        next_ms, holes, late, loud_ms, answers = 0, 0, [], None, 0
        while (message := json.loads(await socket.recv()))["type"] != "end":
            if message["type"] == "start":
                await socket.send(json.dumps({"type": "ready", "hears": True}))
            elif message["type"] == "audio":
                samples = np.frombuffer(base64.b64decode(message["pcm"]), "<i2")
                holes, next_ms = holes + (message["t_ms"] != next_ms), message["t_ms"] + len(samples) // 16
                late.append(1000 * time.perf_counter() - next_ms)
                if samples.std() > 150:
                    loud_ms = next_ms
                elif loud_ms and next_ms - loud_ms >= WAIT_MS:
                    loud_ms, answers = None, answers + 1
                    piece = {
                        "type": "speech",
                        "id": answers,
                        "rate": 16_000,
                        "pcm": pcm,
                        "text": text,
                        "last": True,
                    }
                    await socket.send(json.dumps(piece))
        pipe.send((next_ms, holes, np.quantile(np.array(late) - min(late), (0.5, 0.99, 1))))

    async def main():
        async with websockets.serve(episode, "127.0.0.1", 0, max_size=None) as server:
            pipe.send(server.sockets[0].getsockname()[1])
            await server.serve_forever()

    asyncio.run(main())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=4)
    parser.add_argument("--no-text", action="store_true")
    args = parser.parse_args()
    ours, theirs = multiprocessing.Pipe()
    speech = (base64.b64encode(synthesise(ANSWER)).decode(), None if args.no_text else ANSWER)
    server = multiprocessing.get_context("spawn").Process(target=serve, args=(theirs, *speech), daemon=True)
    server.start()
    arm = Arm(f"ws://127.0.0.1:{ours.recv()}", clock="real", mode="native")
    before = resource.getrusage(resource.RUSAGE_SELF)
    with tempfile.TemporaryDirectory() as folder:
        Runner(RunConfig((arm,), limit=args.episodes, concurrency=args.episodes, voice=True)).run(
            Path(folder) / "run"
        )
        after, report = resource.getrusage(resource.RUSAGE_SELF), load_report(Path(folder) / "run")
    [result], cpu_s = report.arms, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"{result.scored} scored, {result.degraded} degraded; tick lag {result.tick_lag_ms}")
    print(
        f"wall/world {result.wall_seconds / result.world_seconds:.4f}; CPU/world {cpu_s / result.world_seconds:.3f}"
    )
    heard = [ours.recv() for _ in range(result.scored)]
    print(f"microphone/world {sum(each[0] for each in heard) / 1000 / result.world_seconds:.4f}")
    for length_ms, holes, late_ms in heard:
        print(f"  {length_ms / 1000:.1f} s, {holes} gaps; late by (median, p99, most) {late_ms.round(1)} ms")
    voice = result.voice
    print(f"it waits {WAIT_MS} ms: first audio {voice.first_audio_ms}, response rate {voice.response_rate}")


if __name__ == "__main__":
    main()

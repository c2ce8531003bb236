"""An assistant that listens and speaks. Start it, then:

ivg-stream run --voice --model ws://127.0.0.1:8765 --mode native --clock real
"""

import argparse
import asyncio
import base64
import contextlib
import json

import numpy as np
import websockets

LOUD = 800  # Of 32,768. A real assistant would use a voice activity detector.
QUIET_MS = 500


def answer(id):
    """Your model goes here. Long speech can go in pieces, each with `last` false but the final one."""
    tone = 4000 * np.sin(np.arange(36_000) * 2 * np.pi * 330 / 24_000)
    pcm = base64.b64encode(tone.astype("<i2")).decode()
    return {"type": "speech", "id": id, "rate": 24_000, "pcm": pcm, "text": "Okay, carry on.", "last": True}


async def episode(socket):
    loud_ms, answers = None, 0
    with contextlib.suppress(websockets.ConnectionClosed):
        while (message := json.loads(await socket.recv()))["type"] != "end":
            replies = []
            if message["type"] == "start":
                replies = [{"type": "ready", "hears": True}]
            elif message["type"] == "poll":
                replies = [{"type": "say", "poll": message["id"], "text": ""}]
            elif message["type"] == "audio":
                if np.frombuffer(base64.b64decode(message["pcm"]), "<i2").std() > LOUD:
                    replies = [{"type": "hush"}] if loud_ms is None else []
                    loud_ms = message["t_ms"]
                elif loud_ms is not None and message["t_ms"] - loud_ms >= QUIET_MS:
                    loud_ms, answers = None, answers + 1
                    replies = [{"type": "end_of_turn"}, answer(answers)]
            for reply in replies:
                await socket.send(json.dumps(reply))


async def main():
    async with websockets.serve(episode, "127.0.0.1", args.port, max_size=None) as server:
        print(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--port", type=int, default=8765)
args = parser.parse_args()
with contextlib.suppress(KeyboardInterrupt):
    asyncio.run(main())

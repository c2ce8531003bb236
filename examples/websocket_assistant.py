"""An assistant behind a WebSocket. Start it, then: ivg-stream run --model ws://127.0.0.1:8765"""

import argparse
import asyncio
import contextlib
import json

import websockets


async def episode(socket):
    with contextlib.suppress(websockets.ConnectionClosed):
        while (message := json.loads(await socket.recv()))["type"] != "end":
            if message["type"] == "start":
                native = message["mode"] == "native"  # message["instructions"] is the briefing.
                await socket.send(json.dumps({"type": "ready"}))
            elif message["type"] == "frame":
                frame = message  # frame["jpeg"] is the newest picture, in base64.
            elif message["type"] == ("user" if native else "poll"):
                await asyncio.sleep(args.delay)  # Your model goes here. Empty text is silence.
                turn = {"frame": frame["id"]} if native else {"poll": message["id"]}
                await socket.send(json.dumps({"type": "say", "text": args.say} | turn))


async def main():
    async with websockets.serve(episode, "127.0.0.1", args.port, max_size=None) as server:
        print(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--port", type=int, default=8765)
parser.add_argument("--delay", type=float, default=0, help="seconds to spend on each reply")
parser.add_argument("--say", default="", help="words to say at every turn")
args = parser.parse_args()
with contextlib.suppress(KeyboardInterrupt):
    asyncio.run(main())

"""An assistant behind a WebSocket. Start it, then: ivg-stream run --model ws://127.0.0.1:8765"""

import argparse
import asyncio
import base64
import contextlib
import json

from websockets import ConnectionClosed
from websockets.asyncio.server import serve


async def think(instructions, jpeg, heard):
    """Put your model here. Empty text is silence."""
    await asyncio.sleep(args.delay)
    return args.say or ("I am watching. Carry on." if heard else "")


async def episode(socket):
    instructions, jpeg, heard, native = "", b"", [], False
    with contextlib.suppress(ConnectionClosed):
        while (message := json.loads(await socket.recv()))["type"] != "end":
            if message["type"] == "start":
                instructions, native = message["instructions"], message["mode"] == "native"
                await socket.send(json.dumps({"type": "ready", "acks": native}))
            elif message["type"] == "user":
                heard.append(message["text"])
            elif message["type"] == "frame":
                jpeg = base64.b64decode(message["jpeg"])
            if message["type"] == ("frame" if native else "poll"):
                text, heard = await think(instructions, jpeg, heard), []
                await socket.send(
                    json.dumps({"type": "say", "frame" if native else "poll": message["id"], "text": text})
                )
                if native:
                    await socket.send(json.dumps({"type": "ack", "frame": message["id"]}))


async def main():
    async with serve(episode, "127.0.0.1", args.port, compression=None, max_size=None) as server:
        print(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--port", type=int, default=8765)
parser.add_argument("--delay", type=float, default=0, help="seconds to spend on each reply")
parser.add_argument("--say", default="", help="words to say at every turn")
args = parser.parse_args()
with contextlib.suppress(KeyboardInterrupt):
    asyncio.run(main())

"""A stand-in model on loopback, over WebSocket and as an OpenAI-style server. It runs in its own process."""

import argparse
import asyncio
import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise

import uvloop
from aiohttp import web
from msgspec.json import decode


@contextmanager
def endpoint(wait: float = 0, frame_work: float = 0, faults: float = 0) -> Iterator[str]:
    """Gives `127.0.0.1:PORT`. With `frame_work` it asks for acks; `faults` is the share of calls that fail."""
    command = [sys.executable, __file__, str(wait), str(frame_work), str(faults)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


def fault(*kinds: str) -> str | None:
    return random.choice(kinds) if random.random() < args.faults else None


async def socket_model(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    frame_times = []

    async def answer(poll: int, began: float) -> None:
        await asyncio.sleep(args.wait)
        match fault(*["hang", "nonsense", "stray"] * 8, "close", "error"):
            case "hang":
                return
            case "close":
                await socket.close()
            case "error":
                await socket.send_json({"type": "error", "message": "injected"})
            case "nonsense":
                await socket.send_json({"type": "weather"})
            case "stray":
                await socket.send_json({"type": "say", "poll": -1, "text": "Nobody asked."})
        # The flag is recorded and moves nothing, so it can carry the server's own figures.
        facts = {"took_ms": 1000 * (time.perf_counter() - began), "frames": len(frame_times)}
        facts["gap_ms"] = 1000 * max((b - a for a, b in pairwise(frame_times)), default=0)
        with suppress(ConnectionError):
            await socket.send_json({"type": "say", "poll": poll, "text": "", "flag": json.dumps(facts)})
        del frame_times[:-1]

    async with asyncio.TaskGroup() as answers:
        async for received in socket:
            began, message = time.perf_counter(), decode(received.data)
            if message["type"] == "start":
                await socket.send_json({"type": "ready", "acks": bool(args.frame_work)})
            elif message["type"] == "frame":
                frame_times.append(began)
                if args.frame_work:
                    await asyncio.sleep(args.frame_work)
                    await socket.send_json({"type": "ack", "frame": message["id"]})
            elif message["type"] == "poll":
                answers.create_task(answer(message["id"], began))
    return socket


async def chat_model(request: web.Request) -> web.Response:
    streamed = b'"stream":true' in (await request.read()).replace(b'"stream": ', b'"stream":')
    await asyncio.sleep(args.wait)
    message = {"role": "assistant", "content": '{"text": ""}'}
    usage = {"prompt_tokens": 1000, "completion_tokens": 5, "total_tokens": 1005}
    head = {"id": "1", "created": 0, "model": "fake", "usage": usage}
    choice = {"index": 0, "finish_reason": "stop"}
    if not streamed:
        return web.json_response(
            head | {"object": "chat.completion", "choices": [choice | {"message": message}]}
        )
    chunk = json.dumps(head | {"object": "chat.completion.chunk", "choices": [choice | {"delta": message}]})
    body = f"data: {chunk}\n\ndata: [DONE]\n\n"
    match fault("429", "503", "cut", "hang"):
        case "429" | "503" as status:
            return web.Response(status=int(status), headers={"Retry-After": "1"})
        case "cut":
            body = body[:40]
        case "hang":
            await asyncio.sleep(30)
    return web.Response(text=body, content_type="text/event-stream")


async def main() -> None:
    app = web.Application(client_max_size=2**26)
    app.add_routes([web.get("/", socket_model), web.post("/v1/chat/completions", chat_model)])
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    print(f"127.0.0.1:{runner.addresses[0][1]}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    for name in ("wait", "frame_work", "faults"):
        parser.add_argument(name, type=float)
    args = parser.parse_args()
    uvloop.run(main())

"""A scripted server of the WebSocket protocol."""

import asyncio
import inspect
import json
from contextlib import suppress

from websockets import ConnectionClosed
from websockets.asyncio.server import serve


class Server:
    """`on_TYPE(message)` gives the messages to answer with. A number is a pause, and None hangs up."""

    def __init__(self, **handlers):
        self.handlers = {
            "on_start": lambda _: [{"type": "ready"}],
            "on_poll": lambda poll: [say(poll)],
        } | handlers
        self.received = []

    async def __aenter__(self):
        self.server = await serve(self.episode, "127.0.0.1", 0, close_timeout=0.1)
        self.url = f"ws://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"
        self.tasks = []
        return self

    async def __aexit__(self, *_):
        self.server.close()
        for task in self.tasks:
            task.cancel()
        await self.server.wait_closed()

    async def episode(self, socket):
        self.request = socket.request
        self.tasks.append(task := asyncio.create_task(self.converse(socket)))
        with suppress(ConnectionClosed, asyncio.CancelledError):
            await task

    async def converse(self, socket):
        async for text in socket:
            assert isinstance(text, str)
            self.received.append(message := json.loads(text))
            for step in self.handlers.get(f"on_{message['type']}", lambda _: [])(message):
                if step is None:
                    return socket.transport.abort()
                if isinstance(step, float):
                    await asyncio.sleep(step)
                elif inspect.isawaitable(step):
                    await step
                else:
                    await socket.send(json.dumps(step) if isinstance(step, dict) else step)

    def of(self, kind):
        return [message for message in self.received if message["type"] == kind]


def say(poll, text="", **more):
    return {"type": "say", "poll": poll["id"], "text": text} | more


def ack(frame):
    return {"type": "ack", "frame": frame["id"]}


def with_acks(_):
    return [{"type": "ready", "acks": True}]

"""The requests of people who play: a socket for each episode, then ratings and a study's steps."""

from typing import Annotated, Literal

import anyio
import structlog
from aiohttp import WSMsgType, web
from anyio import to_thread
from msgspec import Meta, Struct

from ivg_stream.common.errors import InputError, IvgStreamError, first_cause
from ivg_stream.common.stored import decode_stored
from ivg_stream.viewer.game import LEFT, Game, send
from ivg_stream.viewer.index import record_name
from ivg_stream.viewer.library import Library
from ivg_stream.viewer.offers import Offers
from ivg_stream.viewer.people import Assignment, Marks, rate
from ivg_stream.viewer.study import Study

MOST_GAMES = 8
MAX_MESSAGE_BYTES = 2**14
OPENING_S = 30
UNNAMED_FAULT = "the assistant could not be reached"
"""In a study, the real reason could name the model."""
Text = Annotated[str, Meta(max_length=300)]


class GameRequest(Struct, frozen=True):
    part: Literal["user", "assistant"] = "user"
    suite: Text = ""
    case: Text = ""
    model: Text = ""
    latency: Text = ""
    persona: Text = ""
    code: Text = ""


class Rated(Struct, frozen=True):
    run: Text
    record: Text
    marks: Marks


class StudyStep(Struct, frozen=True):
    code: Text = ""
    enrol: bool = False
    marks: Marks | None = None
    favourite: int | None = None


class PlayRoutes:
    def __init__(self, library: Library, offers: Offers, study: Study | None) -> None:
        self._library = library
        self._offers = offers
        self._study = study
        self._sockets: set[web.WebSocketResponse] = set()

    def rate(self, body: bytes) -> object:
        rated = decode_stored(body, Rated, "the rating")
        rate(self._library.run(rated.run), self._library.record(rated.run, rated.record), rated.marks)
        return {}

    def step(self, body: bytes) -> object:
        assert self._study
        step = decode_stored(body, StudyStep, "the step")
        code = self._study.enrol() if step.enrol else step.code
        if step.marks:
            self._study.rate(code, step.marks)
        elif step.favourite is not None:
            self._study.choose(code, step.favourite)
        return self._study.progress(code) if self._study.knows(code) else {"step": "enrol"}

    async def socket(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(
            max_msg_size=MAX_MESSAGE_BYTES, heartbeat=30, compress=False, timeout=2
        )
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            if len(self._sockets) > MOST_GAMES:
                raise InputError(f"no more than {MOST_GAMES} people can play at once")
            with anyio.move_on_after(OPENING_S) as waiting:
                message = await socket.receive()
            if not waiting.cancelled_caught and message.type == WSMsgType.TEXT:
                await self._play(socket, decode_stored(message.data, GameRequest, "the request"))
        except* (IvgStreamError, OSError) as group:
            structlog.get_logger().warning(f"an episode could not be played: {first_cause(group)}")
            text = "this round could not be played" if self._study else str(first_cause(group))
            await send(socket, {"type": "problem", "text": text})
        finally:
            self._sockets.discard(socket)
            await socket.close()
        return socket

    async def close(self, app: web.Application) -> None:
        for socket in list(self._sockets):
            await socket.close()

    def _assignment(self, choice: GameRequest) -> Assignment:
        if self._study:
            return self._study.assignment(choice.code)
        if choice.part == "assistant":
            return self._offers.as_assistant(choice.suite, choice.case, choice.persona)
        return self._offers.as_user("user", choice.suite, choice.case, choice.model, choice.latency)

    async def _play(self, socket: web.WebSocketResponse, choice: GameRequest) -> None:
        assignment = await to_thread.run_sync(self._assignment, choice)
        game = Game(socket, assignment, self._library.root)
        closed = await game.play()
        if closed is None:
            return
        opened, ended = game.opened, game.episode.ended
        run, record, void = opened.run, record_name(opened.record), closed.reason
        over = {"type": "over", "t_ms": closed.t_ms, "ended": None if void else ended, "void": void}
        if not self._study:
            over |= {"run": run, "record": record}
        elif not void:
            await to_thread.run_sync(self._study.finish, choice.code, assignment, run, record)
        else:
            await to_thread.run_sync(self._study.restart, choice.code)
            if void != LEFT:
                structlog.get_logger().warning(f"a round of the study is void: {void}")
                over["void"] = UNNAMED_FAULT
        await game.flush()
        await send(socket, over)

"""Checks that an assistant keeps to the protocol. What it says does not matter here."""

from collections.abc import AsyncIterator, Awaitable, Callable

import anyio

from ivg_stream.adapters.probe import Finding, Probe, Subject, endpoint_fault
from ivg_stream.adapters.protocol import Answer, EndpointError
from ivg_stream.adapters.websocket import WebSocketConnection

SETTLE_S = 0.1
"""How long to wait for a reply that should not come."""
LISTEN_S = 0.5


def _require_form(answer: Answer) -> None:
    if answer.form in ("malformed", "cut_off"):
        what = "malformed" if answer.form == "malformed" else "null or cut off"
        raise EndpointError(f"a reply was {what}: {(answer.call.raw or answer.reply.text)[:80]!r}")


async def _turn(subject: Subject, probe: Probe) -> None:
    """One exchange in either mode, and all that must hold after it."""
    connection = probe.connection
    if subject.mode == "polled":
        _require_form(await probe.ask())
    else:
        with anyio.move_on_after(LISTEN_S):
            _require_form(answer := await connection.listen())
            if answer.reply.text and (answer.call.frame is None or answer.call.frame > probe.frame):
                raise EndpointError("a `say` must give, as `frame`, the id of a frame that was sent")
    await connection.drain()


async def _replies(subject: Subject) -> None:
    async with subject.episode() as probe:
        for _ in range(3):
            await probe.show(count=2)
            await _turn(subject, probe)
        if probe.connection.streams:
            await anyio.sleep(SETTLE_S)
        if stray := probe.connection.stray:
            raise EndpointError(f"{stray} `say` messages answered no open poll")


async def _gaps(subject: Subject) -> None:
    async with subject.episode() as probe:
        await probe.show()
        await probe.show(skip=5)
        await _turn(subject, probe)
        await _turn(subject, probe)


async def _lines(subject: Subject) -> None:
    async with subject.episode() as probe:
        await probe.show()
        await probe.tell('Is the "crème brûlée" card {next}? 🍮')
        await probe.tell("Never mind.\nI found it.")
        await _turn(subject, probe)


async def _unknowns(subject: Subject) -> None:
    async with subject.episode() as probe:
        connection = probe.connection
        assert isinstance(connection, WebSocketConnection)
        await probe.show()
        await connection.send({"type": "weather", "outlook": ["fair"]})
        await connection.send({"type": "user", "t_ms": probe.t_ms, "text": "Hello.", "volume": 3})
        await _turn(subject, probe)


async def _overlap(subject: Subject) -> None:
    async with subject.episode() as probe, anyio.create_task_group() as polls:
        await probe.show()
        for _ in range(3):
            polls.start_soon(_turn, subject, probe)


async def _two_episodes(subject: Subject) -> None:
    async with subject.episode() as first, subject.episode() as second:
        for probe in (first, second, first):
            await probe.show()
            await _turn(subject, probe)


_CHECKS: dict[str, tuple[Callable[[Subject], Awaitable[None]], str, str]] = {
    "replies": (
        _replies,
        "starts, and replies in good form",
        "Answer `start` with `ready`. Give each `poll` one `say`, with its id and `text` as a string.",
    ),
    "gaps": (
        _gaps,
        "copes with skipped frames, and with no new frame",
        "Do not count on frame ids in a row.",
    ),
    "lines": (_lines, "takes any text from the user", "Read `user` lines as UTF-8 text."),
    "unknowns": (_unknowns, "ignores types and fields that it does not know", "Skip them: do not fail."),
    "overlap": (_overlap, "answers polls that overlap", "Keep each poll's id with its own reply."),
    "episodes": (_two_episodes, "keeps two episodes apart", "Keep state for each connection, not globally."),
}


async def check_conformance(subject: Subject, is_websocket: bool) -> AsyncIterator[Finding]:
    for name, (check, claim, advice) in _CHECKS.items():
        if (check is _unknowns and not is_websocket) or (check is _overlap and subject.mode == "native"):
            continue
        try:
            await check(subject)
        except Exception as raised:
            error = endpoint_fault(raised)
            if check is _replies and not is_websocket:
                advice = "Run `doctor` without --conformance to find the cause."
            yield Finding(name, "fail", str(error), advice)
            if check is _replies:
                return
        else:
            yield Finding(name, "ok", claim)

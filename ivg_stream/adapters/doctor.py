"""Is a model reachable, does it see, does it follow the format, and how fast is it?"""

import random
import re
import statistics
from collections.abc import AsyncIterator

from ivg_stream.adapters.probe import COLOURS, Finding, Subject, colours_in, endpoint_fault
from ivg_stream.adapters.protocol import Answer, CallTimeout, FatalEndpointError
from ivg_stream.adapters.registry import SpecKind
from ivg_stream.adapters.replies import is_plain, without_thinking
from ivg_stream.common.durations import now_ms

CARDS = 3
QUESTION = "What colour is the circle that I am looking at?"
SLOW_MS = 3000
CAMERA_MS = 500
BURST = 12
NOTICEABLE_MS = 5
"""A frame that costs less than this adds too little to a poll to matter."""

_IF_UNREACHABLE: dict[SpecKind, str] = {
    "websocket": "Start the server, check its port, and have it answer `start` with `ready`.",
    "http": "Start the server, and check --base-url (it usually ends in /v1) and the proxy variables.",
    "live": "Check --base-url, the proxy variables and any --option.",
    "python": "Mend the assistant at the place named.",
}
_IF_BLIND: dict[SpecKind, str] = {
    "websocket": "Give the model the newest `frame` (a base64 JPEG) and each `user` line.",
    "http": "Use a vision model, and load its vision part (llama.cpp: --mmproj). Or use --look text.",
    "live": "The session may be ignoring frames. Try the other --mode, or the provider's HTTP API.",
    "python": "Give the model `observation.frames[-1].jpeg` and `observation.conversation`.",
}


async def examine(subject: Subject, kind: SpecKind) -> AsyncIterator[Finding]:
    """Each finding as soon as it is known. A fault of the endpoint ends the examination."""
    check, answers = "reachable", []
    try:
        colours = random.sample(sorted(COLOURS), CARDS)
        for colour in colours:
            connect_ms, answer = await _ask_about(subject, colour)
            answers.append(answer)
            if check == "reachable":
                yield Finding(check, "ok", f"connected in {connect_ms:.0f} ms")
                check = "sees"
        yield _sight(colours, answers, kind)
        yield _format(answers, kind)
        if subject.mode == "polled":
            check = "speed"
            yield await _speed(subject)
            if kind == "websocket":
                check = "bursts"
                yield await _bursts(subject)
    except Exception as raised:
        error = endpoint_fault(raised)
        advice = _IF_UNREACHABLE[kind]
        if isinstance(error, FatalEndpointError):
            advice = "No episode can run until this is put right."
        elif isinstance(error, CallTimeout):
            advice = "Raise --timeout, or send less with --frames 1. A server must answer every poll."
        elif check == "speed":
            advice = "One frame worked and several did not: use --frames 1, or raise the server's limits."
        elif re.search(r"answered HTTP|reported an error", str(error)):
            advice = "The server is there but refuses the request: see its words, its log and any --option."
        yield Finding(check, "fail", str(error), advice)


async def _ask_about(subject: Subject, colour: str) -> tuple[float, Answer]:
    began_ms = now_ms()
    async with subject.episode() as probe:
        connect_ms = now_ms() - began_ms
        await probe.show(colour)
        await probe.tell(QUESTION)
        if subject.mode == "native":
            await probe.show(colour)
        return connect_ms, await probe.ask()


def _sight(colours: list[str], answers: list[Answer], kind: SpecKind) -> Finding:
    wrong = [
        (colour, answer.reply.text)
        for colour, answer in zip(colours, answers, strict=True)
        if colours_in(answer.reply.text) != {colour}
    ]
    detail = f"named the colour on {CARDS - len(wrong)} of {CARDS} test cards"
    if not wrong:
        return Finding("sees", "ok", detail)
    colour, text = wrong[0]
    detail += f"; asked about a {colour} one, it said {repr(text[:80]) if text else 'nothing'}"
    if not any(answer.reply.text for answer in answers):
        return Finding(
            "sees", "fail", detail, "It must answer the user's questions for its sight to be checked."
        )
    return Finding("sees", "fail", detail, _IF_BLIND[kind])


def _format(answers: list[Answer], kind: SpecKind) -> Finding:
    for answer in answers:
        raw = (answer.call.raw or answer.reply.text)[-80:]
        if answer.form == "cut_off":
            advice = "Raise --max-tokens, or turn thinking down, as with --option reasoning_effort=low."
            advice = advice if kind in ("http", "live") else 'Always give `text` as a string: "" is silence.'
            return Finding("format", "fail", f"a reply was cut off or null: {raw!r}", advice)
        if answer.form == "refused":
            return Finding(
                "format", "fail", f"the model refused: {raw!r}", "Check its safety settings and --prompt."
            )
        if answer.form == "malformed":
            advice = 'Replies must be like {"text": "...", "flag": null}.'
            if kind == "http":
                advice += " Many servers enforce JSON with --option response_format.type=json_object."
            return Finding("format", "fail", f"a reply was malformed: {raw!r}", advice)
    plain = sum(is_plain(without_thinking(answer.call.raw or answer.reply.text)) for answer in answers)
    if kind == "http" and plain:
        return Finding(
            "format", "warn", f"{plain} of {len(answers)} replies were plain text, not JSON",
            "Plain text is spoken, but carries no flag. Try --option response_format.type=json_object.",
        )  # fmt: skip
    return Finding("format", "ok", f"all {len(answers)} replies were well formed")


async def _speed(subject: Subject) -> Finding:
    calls = []
    async with subject.episode() as probe:
        for _ in range(CARDS):
            frames = 1 if probe.connection.streams else subject.policy.newest + subject.policy.past
            await probe.show(count=frames)
            await probe.tell(QUESTION)
            calls.append((await probe.ask()).call)
    median_ms = statistics.median(call.elapsed_ms for call in calls)
    detail = (
        f"median {median_ms:.0f} ms a reply, over {CARDS} calls with {frames} new frame{'s' * (frames > 1)}"
    )
    firsts = [call.first_sentence_ms for call in calls if call.first_sentence_ms is not None]
    if firsts and statistics.median(firsts) < 0.9 * median_ms:
        detail += f"; first sentence at {statistics.median(firsts):.0f} ms"
    if usage := calls[-1].usage:
        detail += f"; {usage.input} tokens in ({usage.cached} cached), {usage.output} out"
    if retries := sum(call.retries for call in calls):
        return Finding(
            "speed", "warn", f"{detail}; {retries} retries", "Retries degrade a real-clock episode."
        )
    if median_ms > SLOW_MS:
        advice = "Warnings may come too late. Try fewer --frames, a smaller --frame-size, or less thinking."
        return Finding("speed", "warn", detail, advice)
    return Finding("speed", "ok", detail)


async def _bursts(subject: Subject) -> Finding:
    """The virtual clock sends frames in bursts, and only acks keep that backlog out of the measured time."""
    times: dict[int, list[float]] = {1: [], 1 + BURST: []}
    async with subject.episode() as probe:
        connection = probe.connection
        for count in 3 * list(times):
            await probe.show(count=count)
            await connection.drain()
            times[count].append((await probe.ask()).call.elapsed_ms)
            if connection.frame_ms is not None:
                detail = f"it acknowledges frames, in {connection.frame_ms:.0f} ms each"
                if connection.frame_ms <= CAMERA_MS:
                    return Finding("bursts", "ok", detail)
                advice = f"The camera takes one every {CAMERA_MS} ms, so the real clock will skip frames."
                return Finding("bursts", "warn", detail, advice)
    frame_ms = (min(times[1 + BURST]) - min(times[1])) / BURST
    if frame_ms > NOTICEABLE_MS and min(times[1 + BURST]) > max(times[1]):
        return Finding(
            "bursts", "fail", f"bursts of frames slow its replies, by about {frame_ms:.0f} ms a frame",
            'The virtual clock would overcharge it. Send {"type": "ready", "acks": true}, then an `ack` for '
            "each frame; or use --clock real.",
        )  # fmt: skip
    return Finding("bursts", "ok", f"a burst of {BURST} frames does not slow its replies")

"""Turns a finished call into an arrival, charged as its arm's latency says."""

from msgspec.structs import replace

from ivg_stream.adapters.protocol import Answer, Call, CallTimeout, EndpointError
from ivg_stream.common.chance import Dice
from ivg_stream.latency.stages import Charge, Latency, Load, Measured, Packet, Route, Uplink
from ivg_stream.runtime.events import Opened, Replied
from ivg_stream.runtime.setup import Conditions

TIMEOUTS_BEFORE_VOID = 3
"""A model that has never replied is given up on after this many timeouts."""
CHARACTERS_PER_TOKEN = 4
ENVELOPE_BYTES = 40
"""What a reply needs on a downlink besides its words."""


class Meter:
    def __init__(self, latency: Latency, conditions: Conditions, dice: Dice) -> None:
        self.latency = latency
        self.measures = latency.has(Measured)
        self.by_first_sentence = conditions.charge == "first-sentence"
        self._max_delay_ms = conditions.max_delay_ms
        self._route = Route(latency, dice)
        self._asked: dict[int, tuple[int, tuple[Packet, ...]]] = {}
        self._openings: dict[int, tuple[Charge, int]] = {}
        self._replies = 0
        self._timeouts: list[CallTimeout] = []

    def asked(self, request: int, t_ms: int, ahead: tuple[Packet, ...] = ()) -> None:
        """Call this as each request goes out, with the frames that were pushed since the last."""
        self._asked[request] = t_ms, ahead if self.latency.has(Uplink) else ()

    def opened(self, request: int, text: str, call: Call) -> Opened | None:
        """None if the reply is lost, or if a retry has opened it a second time."""
        if request in self._openings:
            return None
        size = ENVELOPE_BYTES + len(text.encode())
        charge = self._charge(request, call, len(text) // CHARACTERS_PER_TOKEN, size, last=False)
        if charge.lost:
            return None
        self._openings[request] = charge, size
        return Opened(0, request, charge.delay_ms, text)

    def replied(
        self, request: int, answer: Answer, harness_ms: float = 0, frames: tuple[int, ...] = ()
    ) -> Replied:
        self._replies += 1
        call, words = answer.call, answer.call.raw or answer.reply.text
        characters = len(words) + call.thinking_chars
        tokens = call.usage.output if call.usage else characters // CHARACTERS_PER_TOKEN
        harness_ms = round(max(0, harness_ms), 3)
        reply = Replied(
            0, request, None, answer.form, answer.reply, call, harness_ms=harness_ms, frames=frames,
            aloud=answer.aloud,
        )  # fmt: skip
        return self._charged(reply, tokens, ENVELOPE_BYTES + len(words.encode()))

    def timed_out(self, request: int, timeout: CallTimeout, sent_bytes: int = 0) -> Replied:
        """Slowness is the model's own only where its time is what is being charged."""
        if not self.measures:
            raise timeout
        self._timeouts.append(timeout)
        if len(self._timeouts) >= TIMEOUTS_BEFORE_VOID:
            self.require_a_reply()
        call = Call(elapsed_ms=timeout.timeout_ms, sent_bytes=sent_bytes)
        return replace(self._charged(Replied(0, request, None, "timeout", call=call), 0, 0), lost=False)

    def require_a_reply(self) -> None:
        if self._timeouts and not self._replies:
            raise EndpointError(
                f"the model never replied: {self._timeouts[0]}, {len(self._timeouts)} in a row"
            )

    def _charged(self, reply: Replied, tokens: int, size: int) -> Replied:
        opening, opening_size = self._openings.pop(reply.id, (None, 0))
        whole = self._charge(reply.id, reply.call, tokens, max(0, size - opening_size))
        first = opening or whole
        return replace(
            reply, delay_ms=first.delay_ms, tail_ms=round(max(0, whole.delay_ms - first.delay_ms), 3),
            lost=whole.lost, ahead=self._asked.pop(reply.id)[1], queue_ms=first.queue_ms,
            sending_ms=first.sending_ms,
        )  # fmt: skip

    def _charge(self, request: int, call: Call, tokens: int, size: int, last: bool = True) -> Charge:
        asked_ms, ahead = self._asked[request]
        declared_ms = call.declared_ms or 0
        load = Load(
            request,
            call.elapsed_ms,
            call.sent_bytes,
            tokens,
            declared_ms,
            size,
            asked_ms,
            ahead,
            call.holds_ms,
        )
        charge = self._route.charge(load, last)
        if self._max_delay_ms is not None and self.measures:
            return replace(charge, delay_ms=min(charge.delay_ms, self._max_delay_ms))
        return charge

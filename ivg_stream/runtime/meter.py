"""Turns a finished call into an arrival, charged as its arm's latency says."""

from ivg_stream.adapters.protocol import Answer, Call, CallTimeout, EndpointError
from ivg_stream.common.chance import Dice
from ivg_stream.latency.stages import Charge, Latency, Load, Measured
from ivg_stream.runtime.events import Opened, Replied
from ivg_stream.runtime.setup import Conditions

TIMEOUTS_BEFORE_VOID = 3
"""A model that has never replied is given up on after this many timeouts."""
CHARACTERS_PER_TOKEN = 4


class Meter:
    def __init__(self, latency: Latency, conditions: Conditions, dice: Dice) -> None:
        self.latency = latency
        self.measures = latency.has(Measured)
        self.by_first_sentence = conditions.charge == "first-sentence"
        self._max_delay_ms = conditions.max_delay_ms
        self._dice = dice
        self._openings: dict[int, float] = {}
        self._replies = 0
        self._timeouts: list[CallTimeout] = []

    def opened(self, request: int, text: str, call: Call) -> Opened | None:
        """None if the reply is lost, or if a retry has opened it a second time."""
        charge = self._charge(request, call, len(text) // CHARACTERS_PER_TOKEN)
        if charge.lost or request in self._openings:
            return None
        self._openings[request] = charge.delay_ms
        return Opened(0, request, charge.delay_ms, text)

    def replied(
        self, request: int, answer: Answer, harness_ms: float = 0, frames: tuple[int, ...] = ()
    ) -> Replied:
        self._replies += 1
        call = answer.call
        estimate = (len(call.raw or answer.reply.text) + call.thinking_chars) // CHARACTERS_PER_TOKEN
        charge = self._charge(request, call, call.usage.output if call.usage else estimate)
        delay_ms, tail_ms = self._split(request, charge.delay_ms)
        return Replied(
            0, request, delay_ms, answer.form, answer.reply, call, tail_ms, charge.lost,
            harness_ms=round(max(0, harness_ms), 3), frames=frames,
        )  # fmt: skip

    def timed_out(self, request: int, timeout: CallTimeout) -> Replied:
        """Slowness is the model's own only where its time is what is being charged."""
        if not self.measures:
            raise timeout
        self._timeouts.append(timeout)
        if len(self._timeouts) >= TIMEOUTS_BEFORE_VOID:
            self.require_a_reply()
        call = Call(elapsed_ms=timeout.timeout_ms)
        delay_ms, tail_ms = self._split(request, self._charge(request, call, 0).delay_ms)
        return Replied(0, request, delay_ms, "timeout", call=call, tail_ms=tail_ms)

    def require_a_reply(self) -> None:
        if self._timeouts and not self._replies:
            raise EndpointError(
                f"the model never replied: {self._timeouts[0]}, {len(self._timeouts)} in a row"
            )

    def _split(self, request: int, whole_ms: float) -> tuple[float, float]:
        delay_ms = self._openings.pop(request, whole_ms)
        return delay_ms, round(max(0, whole_ms - delay_ms), 3)

    def _charge(self, request: int, call: Call, tokens: int) -> Charge:
        charge = self.latency.charge(Load(request, call.elapsed_ms, call.sent_bytes, tokens), self._dice)
        if self._max_delay_ms is not None and self.measures:
            return Charge(min(charge.delay_ms, self._max_delay_ms), charge.lost)
        return charge

"""Makes one polled call, on either clock."""

from collections.abc import Callable

import msgspec

from ivg_stream.adapters.protocol import Call, CallTimeout, Connection
from ivg_stream.common.durations import now_ms
from ivg_stream.runtime.events import Arrival
from ivg_stream.runtime.metered_episode import MeteredEpisode
from ivg_stream.runtime.sender import wire_size
from ivg_stream.streams.messages import Frame, Observation


async def call_model(
    connection: Connection,
    metered: MeteredEpisode,
    request: Observation,
    frames: tuple[Frame, ...],
    owed_since_ms: float,
    arrive: Callable[[Arrival], None],
) -> None:
    """Whatever passes from `owed_since_ms` that is not the model's time is logged as the harness's."""
    meter = metered.meter
    frames = metered.sender.thin(request.t_ms, frames)
    ahead = metered.sender.take_ahead()
    meter.asked(request.poll, request.t_ms, ahead)

    def on_opening(text: str, call: Call) -> None:
        if opened := meter.opened(request.poll, text, call):
            arrive(opened)

    observation = msgspec.structs.replace(request, frames=frames)
    try:
        answer = await connection.ask(observation, on_opening if meter.by_first_sentence else None)
    except CallTimeout as timeout:
        sent_bytes = sum(size for _, size in ahead) + sum(map(wire_size, frames))
        arrive(meter.timed_out(request.poll, timeout, sent_bytes))
    else:
        harness_ms = now_ms() - owed_since_ms - answer.call.elapsed_ms
        arrive(meter.replied(request.poll, answer, harness_ms, tuple(frame.id for frame in frames)))

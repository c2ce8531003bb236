"""Plays one episode to a closed record, on whichever clock its conditions name."""

import sys
from contextlib import nullcontext

import anyio
import msgspec
import structlog
from anyio import from_thread, to_thread

from ivg_stream.adapters.protocol import Assistant, EndpointError, FatalEndpointError
from ivg_stream.common.errors import first_cause
from ivg_stream.runtime.headroom import HEADROOM
from ivg_stream.runtime.metered_episode import ControlAssistant, MeteredEpisode
from ivg_stream.runtime.real_clock import RealClock
from ivg_stream.runtime.virtual_clock import VirtualClock, play_control

log = structlog.get_logger()

SWITCH_INTERVAL_S = 0.0005
"""Python's default lets a simulating thread keep the loop from stamping a reply for 5 ms."""


async def play(
    metered: MeteredEpisode, player: Assistant | ControlAssistant, build: str | None = None
) -> None:
    """An endpoint's fault closes the record as void. A fatal one, such as a change of `build`, is also raised."""
    sys.setswitchinterval(SWITCH_INTERVAL_S)
    fault = None
    try:
        await _drive(metered, player, build)
    except* EndpointError as group:
        fault = first_cause(group)
        log.debug("void", case=metered.episode.setup.case.id, arm=metered.conditions.arm, reason=str(fault))
    with anyio.CancelScope(shield=True):
        await to_thread.run_sync(metered.close, (str(fault) or type(fault).__name__) if fault else "")
    if isinstance(fault, FatalEndpointError):
        raise fault


async def _drive(metered: MeteredEpisode, player: Assistant | ControlAssistant, build: str | None) -> None:
    episode, real = metered.episode, metered.conditions.clock == "real"
    with HEADROOM.loading() if real else nullcontext():
        await to_thread.run_sync(metered.warm_up, player)
    if real:
        metered.held_ms = await HEADROOM.wait(episode.setup.timing.frame_ms)
    if isinstance(player, ControlAssistant):
        metered.start_timing()
        if real:
            await RealClock(metered, player).play()
        else:
            await to_thread.run_sync(play_control, metered, player, from_thread.check_cancelled)
        return
    connect = player.connect_aloud if metered.voice else player.connect
    async with connect(episode.world.briefing, episode.setup.mode) as connection:
        if metered.voice:
            metered.voice.duplex = connection.duplex
        metered.build = connection.build
        if build not in (None, metered.build):
            raise FatalEndpointError(
                f"the build of {metered.conditions.model} has changed from {build!r} to {metered.build!r}, "
                "and an arm holds only one: give another --out for a new run"
            )
        metered.start_timing()
        await (RealClock if real else VirtualClock)(metered, connection).play()
        metered.stop_timing()
        if metered.voice:
            await metered.voice.finish()
        metered.pacing = msgspec.structs.replace(
            metered.pacing, stray_replies=connection.stray, frame_ms=connection.frame_ms
        )
    metered.meter.require_a_reply()

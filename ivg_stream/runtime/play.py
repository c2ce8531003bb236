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


async def play(rig: MeteredEpisode, player: Assistant | ControlAssistant, build: str | None = None) -> None:
    """An endpoint's fault closes the record as void. Only a fatal one, such as another `build`, is also raised."""
    sys.setswitchinterval(SWITCH_INTERVAL_S)
    fault = None
    try:
        await _drive(rig, player, build)
    except* EndpointError as group:
        fault = first_cause(group)
        log.debug("void", case=rig.episode.setup.case.id, arm=rig.conditions.arm, reason=str(fault))
    with anyio.CancelScope(shield=True):
        await to_thread.run_sync(rig.close, (str(fault) or type(fault).__name__) if fault else "")
    if isinstance(fault, FatalEndpointError):
        raise fault


async def _drive(rig: MeteredEpisode, player: Assistant | ControlAssistant, build: str | None) -> None:
    episode, real = rig.episode, rig.conditions.clock == "real"
    with HEADROOM.loading() if real else nullcontext():
        await to_thread.run_sync(rig.warm_up, player)
    if real:
        rig.held_ms = await HEADROOM.wait()
    if isinstance(player, ControlAssistant):
        rig.start_timing()
        if real:
            await RealClock(rig, player).play()
        else:
            await to_thread.run_sync(play_control, rig, player, from_thread.check_cancelled)
        return
    connect = player.connect_aloud if rig.voice else player.connect
    async with connect(episode.world.briefing, episode.setup.mode) as connection:
        if rig.voice:
            rig.voice.line = connection.duplex
        rig.build = connection.build
        if build not in (None, rig.build):
            raise FatalEndpointError(
                f"the build of {rig.conditions.model} has changed from {build!r} to {rig.build!r}, "
                "and an arm holds only one: give another --out for a new run"
            )
        rig.start_timing()
        await (RealClock if real else VirtualClock)(rig, connection).play()
        rig.stop_timing()
        if rig.voice:
            await rig.voice.finish()
        rig.pacing = msgspec.structs.replace(
            rig.pacing, stray_replies=connection.stray, frame_ms=connection.frame_ms
        )
    rig.meter.require_a_reply()

"""Plays a control on the virtual clock in memory, with no files and no event loop."""

from collections.abc import Callable

from ivg_stream.bench.controls import make_control
from ivg_stream.latency.specs import parse_latency
from ivg_stream.runtime.episode import Episode, Outgoing
from ivg_stream.runtime.metered_episode import ControlAssistant, MeteredEpisode
from ivg_stream.runtime.record import Record, as_record
from ivg_stream.runtime.setup import Conditions, Setup
from ivg_stream.runtime.virtual_clock import play_control
from ivg_stream.users.events import Event


def play_offline(
    setup: Setup,
    control: str | Callable[[Episode], ControlAssistant],
    latency: str = "0s",
    watcher: Callable[[Episode, Outgoing], None] | None = None,
) -> Record:
    events: list[Event] = []
    episode = Episode(setup)
    name = control if isinstance(control, str) else "scripted"
    conditions = Conditions(f"{name}@{latency}", name, latency)
    metered = MeteredEpisode(episode, conditions, parse_latency(latency, setup.timing.tick_ms), events.extend)
    if watcher:
        metered.watchers.append(lambda outgoing: watcher(episode, outgoing))
    play_control(metered, make_control(control, episode) if isinstance(control, str) else control(episode))
    metered.close()
    return as_record(events)

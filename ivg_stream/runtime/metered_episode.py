"""What both clocks share: an episode, its meter and camera, and where its events go."""

import gc
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache

from msgspec.structs import replace

from ivg_stream.adapters.protocol import Answer, Assistant, Call
from ivg_stream.audio.models import LOCAL_MODELS, SpeechModels
from ivg_stream.common.durations import now_ms
from ivg_stream.latency.stages import Latency, Uplink
from ivg_stream.runtime.camera import Camera
from ivg_stream.runtime.episode import Capture, Episode, Outgoing
from ivg_stream.runtime.events import Pacing
from ivg_stream.runtime.meter import Meter
from ivg_stream.runtime.sender import Sender, wire_size
from ivg_stream.runtime.setup import Conditions
from ivg_stream.runtime.voice import VoiceDriver
from ivg_stream.streams.messages import Frame, Observation, Reply
from ivg_stream.users.events import Event
from ivg_stream.users.hearing.parser import RuleListener
from ivg_stream.worlds.protocol import WorldKind

Sink = Callable[[Sequence[Event]], None]
"""Takes events in order. Called off the event loop, and must not keep the clock waiting."""

_WARMING = threading.Lock()


class ControlAssistant(ABC):
    """An assistant that runs inside the simulation, with a private feed: a control."""

    looks = False
    """Whether it asks what its frames show."""

    @abstractmethod
    def observe(self, outgoing: Outgoing) -> None: ...

    @abstractmethod
    def reply(self, request: Observation) -> Reply: ...


@cache
def _load_hearing(kind: WorldKind) -> None:
    misspelt = " ".join(f"{name}x" for name in list(kind.lexicon.things)[:5])
    RuleListener(kind.lexicon).hear(f"Wait, don't take the {misspelt}.")


@cache
def _freeze_loaded_objects(kind: WorldKind) -> None:
    """A full garbage collection over them would stop the real clock for longer than a tick."""
    gc.collect()
    gc.freeze()


class MeteredEpisode:
    def __init__(
        self,
        episode: Episode,
        conditions: Conditions,
        latency: Latency,
        sink: Sink,
        models: SpeechModels = LOCAL_MODELS,
    ) -> None:
        self.episode = episode
        self.conditions = conditions
        self.meter = Meter(latency, conditions, episode.setup.dice("latency"))
        self.camera = Camera(episode.kind, conditions.frames)
        self.sender = Sender[Frame](latency, episode.setup.timing)
        real = conditions.clock == "real"
        self.voice = VoiceDriver(episode, models, real, self.meter.measures) if episode.floor else None
        self.pacing = Pacing()
        self.build = ""
        self.held_ms = 0
        self.watchers: list[Callable[[Outgoing], None]] = []
        """Each is called with every tick, off the event loop."""
        self._sink = sink
        self._started_ms = now_ms()
        self._stopped_ms = 0.0
        self._controls_sender = Sender[Capture](latency, episode.setup.timing)
        sink([episode.header(conditions)])

    def warm_up(self, player: Assistant | ControlAssistant | None = None) -> None:
        """Do once whatever the episode will do, so that none of its time goes on compiling or loading."""
        real = self.conditions.clock == "real"
        # One at a time, or episodes that start together would each do the loading while others already tick.
        with _WARMING:
            view = self.episode.world.view()
            if real or not isinstance(player, ControlAssistant):
                self.camera.draw(Capture(0, 0, view))
            if real or (isinstance(player, ControlAssistant) and player.looks):
                view.sight()
            _load_hearing(self.episode.kind)
            if self.voice:
                self.voice.warm_up()
            if real:
                view.warm_up()
                _freeze_loaded_objects(self.episode.kind)

    def start_timing(self) -> None:
        """Call this after connecting, which is no part of the episode's wall time."""
        self._started_ms = now_ms()

    def stop_timing(self) -> None:
        """Call this before waiting for a call that outlives the episode. Only the first stop counts."""
        self._stopped_ms = self._stopped_ms or now_ms()

    def open_tick(self, control: ControlAssistant | None = None) -> Outgoing:
        if self.voice:
            self.voice.before_tick()
        outgoing = self.episode.open_tick()
        for watcher in self.watchers:
            watcher(outgoing)
        if control:
            self._ask_control(control, outgoing)
        return outgoing

    def flush(self) -> None:
        if events := self.episode.take_events():
            self._sink(events)

    def close(self, void_reason: str = "") -> None:
        if self.voice:
            self.voice.close()
        self.flush()
        self.stop_timing()
        wall_seconds = (self._stopped_ms - self._started_ms) / 1000
        pacing = replace(
            self.pacing,
            held_ms=self.held_ms,
            frames_dropped=self.sender.dropped + self._controls_sender.dropped,
        )
        self._sink([replace(self.episode.footer(wall_seconds, pacing, void_reason), build=self.build)])

    def leaving(self, frame: Frame) -> list[Frame]:
        """For a model that is sent every frame: those to push, now that this one has been taken."""
        return self.sender.offer(frame, frame.t_ms, wire_size(frame))

    def _ask_control(self, control: ControlAssistant, outgoing: Outgoing) -> None:
        sender = self._controls_sender
        if self.meter.latency.has(Uplink):
            # A control needs no pixels, but its frames cross the link as a streaming model's would.
            captures = []
            if capture := outgoing.capture:
                captures += sender.offer(capture, capture.t_ms, wire_size(self.camera.draw(capture)))
            if outgoing.request:
                captures += sender.flush()
            for each in captures:
                control.observe(Outgoing(each.t_ms, each, (), None))
            outgoing = replace(outgoing, capture=None)
        control.observe(outgoing)
        if request := outgoing.request:
            began_ms = now_ms()
            reply = control.reply(request)
            elapsed_ms = round(now_ms() - began_ms, 3) if self.meter.measures else 0
            self.meter.asked(request.poll, request.t_ms, ahead := sender.take_ahead())
            call = Call(elapsed_ms, sent_bytes=sum(size for _, size in ahead))
            answer = Answer(reply, "spoken" if reply.text else "silent", call)
            self.episode.deliver(self.meter.replied(request.poll, answer))

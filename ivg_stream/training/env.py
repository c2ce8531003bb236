"""The episode core as an environment: one step for each request."""

import copy
import math
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.adapters.frames import Frames
from ivg_stream.adapters.protocol import Answer, Call, Form, Usage
from ivg_stream.adapters.replies import read_reply
from ivg_stream.bench.controls import make_control
from ivg_stream.bench.suites import load_suite
from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.common.limits import within_limits
from ivg_stream.common.text import encodable, unknown
from ivg_stream.latency.specs import parse_latency
from ivg_stream.runtime.camera import Camera, RecentFrames
from ivg_stream.runtime.episode import Episode, Outgoing
from ivg_stream.runtime.meter import Meter
from ivg_stream.runtime.metered_episode import ControlAssistant
from ivg_stream.runtime.sender import Sender, wire_size
from ivg_stream.runtime.setup import Conditions, Setup, Timing
from ivg_stream.streams.messages import Frame, Observation, Reply
from ivg_stream.training.rewards import Rewards, reward_parts
from ivg_stream.users.events import Event
from ivg_stream.users.personas import load_persona
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.protocol import Split
from ivg_stream.worlds.registry import world_kind

SPLITS = get_args(Split)
MOST_TRIES = 100


class Step(Struct, frozen=True):
    observation: Observation
    """What the next reply may draw on. Once the episode is over, its last frames."""
    reward: float
    parts: dict[str, float]
    terminated: bool
    truncated: bool
    """The episode ran out of time."""
    success: bool | None
    """None until the episode is over."""


class _State(Struct):
    episode: Episode
    meter: Meter
    sender: Sender[Frame]
    recent: RecentFrames
    request: Observation
    oracle: ControlAssistant | None


class Snapshot:
    """One moment of an episode, for `Env.restore`."""

    def __init__(self, state: _State) -> None:
        self._state = copy.deepcopy(state)


class Env:
    """Plays a suite's cases, or with `split` endless new ones from the generator of the suite's world.

    Under `measured` or `declared`, a reply takes the time that `step` is told, and none if it is told nothing.
    """

    def __init__(
        self,
        suite: str = "kitchen",
        *,
        split: Split | None = None,
        latency: str = "measured",
        rewards: Rewards | None = None,
        frames: Frames | None = None,
        timing: Timing | None = None,
        oracle: bool = False,
    ) -> None:
        if split not in (None, *SPLITS):
            raise InputError(unknown("split", str(split), SPLITS))
        self._suite = load_suite(suite)
        if any(case.recording for case in self._suite.cases):
            raise InputError("a recording gives no rewards, since advice changes nothing in it")
        self._split = split
        self._timing = within_limits(timing or Timing(), Timing, "timing.")
        self._latency = parse_latency(latency, self._timing.tick_ms)
        self._rewards = rewards or Rewards()
        frames = within_limits(frames or Frames(), Frames, "frames.")
        policy = frames.policy(self._suite.newest_frames, self._suite.past_frames)
        self.frames = replace(frames, newest=policy.newest, past=policy.past)
        self._conditions = Conditions("env", "env", latency, frames=policy)
        self._with_oracle = oracle
        self._state: _State | None = None

    def reset(self, seed: int = 0, *, case: str | None = None, persona: str | None = None) -> Observation:
        """The seed picks the case and persona unless they are named, and keys every draw as `--seed` does."""
        dice, cases = Dice("env", seed), {each.id: each for each in self._suite.cases}
        if case is not None and case not in cases:
            raise InputError(unknown("case", case, cases))
        chosen = cases[case or dice.pick(list(cases), "case")]
        if self._split and case is None:
            chosen = self._generate(chosen, dice.fork(self._split), self._split)
        user = load_persona(persona or dice.pick(self._suite.personas, "persona"))
        episode = Episode(Setup(chosen, user, seed, timing=self._timing))
        self._state = _State(
            episode,
            Meter(self._latency, self._conditions, episode.setup.dice("latency")),
            Sender(self._latency, self._timing),
            RecentFrames(Camera(episode.kind, self._conditions.frames)),
            Observation(0, episode.world.briefing, ()),
            make_control("oracle", episode) if self._with_oracle else None,
        )
        self._open_tick()
        return self._observation()

    def step(
        self, reply: Reply | str | None = None, *, elapsed_ms: float = 0, tokens: int | None = None
    ) -> Step:
        """A string is read as a model's raw output. `tokens` counts thinking too, for a `tokens:` latency."""
        state = self._current()
        episode = state.episode
        if episode.ended:
            raise InputError("the episode is over: call reset or restore")
        if not (0 <= elapsed_ms < math.inf and (tokens or 0) >= 0):
            raise InputError("elapsed_ms and tokens must be numbers from zero up")
        spoken, form, raw = _read_reply(reply)
        sent_bytes = sum(map(wire_size, self._observation().frames))
        usage = None if tokens is None else Usage(output=tokens)
        call = Call(elapsed_ms, raw=raw, usage=usage, sent_bytes=sent_bytes, declared_ms=elapsed_ms)
        state.meter.asked(state.request.poll, state.request.t_ms)
        episode.deliver(state.meter.replied(state.request.poll, Answer(spoken, form, call)))
        episode.close_tick()
        while not episode.ended and not self._open_tick():
            episode.close_tick()
        return self._outcome(self._parts(episode.take_events()))

    def oracle_reply(self) -> Reply:
        """What the oracle would say now, for imitation. It remembers having said it. Needs `oracle=True`."""
        state = self._current()
        if state.oracle is None:
            raise InputError("make the Env with oracle=True to ask the oracle")
        return state.oracle.reply(state.request)

    def snapshot(self) -> Snapshot:
        return Snapshot(self._current())

    def restore(self, snapshot: Snapshot) -> Observation:
        """A snapshot can be restored any number of times, in any Env with the same settings."""
        self._state = copy.deepcopy(snapshot._state)
        return self._observation()

    @property
    def fingerprint(self) -> str:
        """Once the episode is over, the one that `run` gives for the same replies and delays."""
        return self._current().episode.fingerprint

    @staticmethod
    def _generate(like: Case, dice: Dice, split: Split) -> Case:
        """A new case of the same sort as `like`."""
        kind = world_kind(like.world)
        # The generator knows nothing of a user's own tasks, or of the harder ones, which have the head camera.
        if (like.files or like.camera == "head") and (varied := kind.vary(like, dice, split)):
            return varied
        # One world can make cases for several suites, which their category tells apart.
        for attempt in range(MOST_TRIES):
            case = kind.generate(dice.fork(attempt) if attempt else dice, split)
            if bool(case.category) == bool(like.category):
                break
        return case

    def _current(self) -> _State:
        if self._state is None:
            raise InputError("call reset first")
        return self._state

    def _open_tick(self) -> bool:
        """Returns whether the tick has a request."""
        state = self._current()
        outgoing = state.episode.open_tick()
        self._observe(outgoing)
        state.request = outgoing.request or state.request
        return outgoing.request is not None

    def _observe(self, outgoing: Outgoing) -> None:
        state = self._current()
        if state.oracle:
            state.oracle.observe(outgoing)
        if outgoing.capture:
            state.recent.add(outgoing.capture)

    def _parts(self, events: list[Event]) -> dict[str, float]:
        episode = self._current().episode
        return reward_parts(events, self._rewards, len(episode.world.mistakes), episode.cap_ms)

    def _observation(self) -> Observation:
        state = self._current()
        t_ms = state.episode.t_ms
        return replace(state.request, t_ms=t_ms, frames=state.sender.thin(t_ms, state.recent.frames()))

    def _outcome(self, parts: dict[str, float]) -> Step:
        ended = self._current().episode.ended
        truncated = ended is not None and ended.reason == "timeout"
        terminated = ended is not None and not truncated
        success = ended.success if ended else None
        return Step(self._observation(), sum(parts.values()), parts, terminated, truncated, success)


def _read_reply(reply: object) -> tuple[Reply, Form, str | None]:
    """The reply, its form, and the raw output if a string was given."""
    if isinstance(reply, Reply):
        return replace(reply, text=encodable(reply.text)), "spoken" if reply.text.strip() else "silent", None
    if reply is None:
        return Reply(), "silent", None
    if not isinstance(reply, str):
        raise InputError(f"a reply is a Reply, a string or None, not a {type(reply).__name__}")
    return *read_reply(encodable(reply)), encodable(reply)

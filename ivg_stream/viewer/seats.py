"""A person in the user's place, or in the assistant's. Neither makes the clock wait for a browser."""

import re
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.adapters.protocol import Answer, Assistant, Call, Connection, Mode
from ivg_stream.bench.reports.wording import spaced
from ivg_stream.latency.stages import Latency
from ivg_stream.runtime.episode import Episode, Outgoing
from ivg_stream.runtime.metered_episode import ControlAssistant, MeteredEpisode, Sink
from ivg_stream.runtime.setup import Conditions
from ivg_stream.streams.channels import NewestChannel
from ivg_stream.streams.messages import Briefing, Frame, Observation, Reply, Utterance
from ivg_stream.users.events import Directed
from ivg_stream.users.person import PersonUser
from ivg_stream.worlds.language import Percept
from ivg_stream.worlds.protocol import Command, View, World

MOST_WAITING = 8
PANEL_MS = 500
LOCKING = "the phone is locked, which ends the task"
OWN_VALUES = {"type": r".{1,100}", "turn": r"-?\d{1,3}", "forward": r"-?\d(\.\d{1,2})?"}
"""The verbs whose value a person may write themselves: words, degrees and metres."""


class Option(Struct, frozen=True):
    command: Command
    label: str


class Menu(Struct, frozen=True, tag="menu"):
    thing: str
    options: list[Option]
    obstacles: list[tuple[str, str]]
    """What cannot be done just now, and why."""


class Panel(Struct, frozen=True, tag="panel"):
    """What the person can do now."""

    things: list[tuple[str, str, bool]]
    """The id and name of each, and whether it is in view."""
    holding: str
    moves: list[Option]
    in_mind: list[Option]
    goals: dict[str, bool]
    prologue: bool


def is_blind(world: World) -> bool:
    return bool(getattr(world, "blind", False))


class UserSeat(MeteredEpisode):
    """The page's orders queue up, and are met on the simulating thread, where replay will also meet them."""

    def __init__(
        self, episode: Episode, conditions: Conditions, latency: Latency, sink: Sink, outbox: deque[object]
    ) -> None:
        super().__init__(episode, conditions, latency, sink)
        self.blind = is_blind(episode.world)
        self.view: View | None = None
        self.doing = ""
        self.orders: deque[Directed] = deque(maxlen=MOST_WAITING)
        self.touched: deque[str] = deque(maxlen=1)
        self._outbox = outbox
        self._on_screen = episode.setup.case.world == "phone"
        self._guided = self._prologue = bool(episode.setup.case.category)
        self._offered: set[Command] = set()
        self._panel: Panel | None = None

    def open_tick(self, control: ControlAssistant | None = None) -> Outgoing:
        episode, world, user = self.episode, self.episode.world, self.episode.user
        assert isinstance(user, PersonUser)
        if self.orders:
            order = self.orders.popleft()
            barred = self._prologue or (order.command and not self._allows(order.command))
            if order.say or order.give_up or not barred:
                user.direct(replace(order, t_ms=episode.t_ms))
        if self._prologue and world.doing is None and (step := world.plan()):
            user.direct(Directed(episode.t_ms, step))
        outgoing = super().open_tick(control)
        self._prologue &= not any(line.remark and line.remark.kind == "task" for line in outgoing.lines)
        if self.touched:
            thing = self.touched.popleft()
            obstacles = {} if self._prologue else world.obstacles(thing)
            reasons = [(world.describe(command), reason) for command, reason in obstacles.items()]
            self._outbox.append(Menu(thing, self._offer(self._options_on(thing)), reasons))
        doing = world.describe(world.doing) if world.doing else ""
        if doing != self.doing or episode.t_ms % PANEL_MS == 0:
            self._show_panel()
        self.doing, self.view = doing, None if self.blind else world.view()
        return outgoing

    def _options_on(self, thing: str) -> list[Command]:
        if self._prologue:
            return []
        # With no words, it stands for whatever the person writes.
        typing = [Command("type")] if self._on_screen and thing in ("field", "keyboard") else []
        return [*self.episode.world.options(thing), *typing]

    def _show_panel(self) -> None:
        world = self.episode.world
        around = world.surroundings()
        # In a task that needs help, the plan is only what the user has in mind, and the goals give it away.
        step = world.plan() if self._guided and not self._prologue and world.doing is None else None
        panel = Panel(
            sorted(((each.id, self._name(each), each.in_view) for each in around), key=lambda each: each[1]),
            next((self._name(each) for each in around if each.held), ""),
            self._offer(() if self._prologue else [*self._putting_back(around), *world.options(None)]),
            self._offer([step] if step else []),
            {} if self._guided else {**world.goals(), **({LOCKING: False} if self._on_screen else {})},
            self._prologue,
        )
        if panel != self._panel:
            self._panel = panel
            self._outbox.append(panel)

    def _putting_back(self, around: Sequence[Percept]) -> list[Command]:
        """Advice says `put it back`, so that is always at hand."""
        options = (each for thing in around if thing.held for each in self.episode.world.options(thing.id))
        return [command for command in options if command.to]

    def _name(self, thing: Percept) -> str:
        if self.blind:
            return spaced(thing.name)
        # On a screen, a thing is known by its label. In a room, writing has to be read from the picture.
        return (thing.text or thing.name) if self._on_screen else spaced(thing.id.replace("#", " "))

    def _offer(self, commands: Sequence[Command]) -> list[Option]:
        self._offered.update(commands)
        return [Option(command, self.episode.world.describe(command)) for command in commands]

    def _allows(self, command: Command) -> bool:
        if command in self._offered:
            return True
        pattern = OWN_VALUES.get(command.verb)
        alike = any(replace(each, value=command.value) == command for each in self._offered)
        return bool(pattern and alike and re.fullmatch(pattern, command.value))


class AssistantSeat(Assistant, Connection):
    """Gets the frames that a model would, and speaks when it chooses to."""

    streams = True

    def __init__(self) -> None:
        self.frame: Frame | None = None
        self._replies = NewestChannel[Answer](MOST_WAITING)

    @asynccontextmanager
    async def connect(self, briefing: Briefing, mode: Mode) -> AsyncIterator[Connection]:
        yield self

    def say(self, reply: Reply) -> None:
        self._replies.put(Answer(reply, "spoken" if reply.text else "silent", Call()))

    def close(self) -> None:
        self._replies.close()

    async def push(self, item: Frame | Utterance) -> None:
        if isinstance(item, Frame):
            self.frame = item

    async def ask(self, observation: Observation, on_opening: object = None) -> Answer:
        raise NotImplementedError("a person is never polled")

    async def listen(self) -> Answer:
        return await self._replies.get()

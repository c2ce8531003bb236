"""A user played by a language model, through the same verbs as any other."""

import re
from collections import deque

import msgspec
from msgspec import Struct

from ivg_stream.users.base import User
from ivg_stream.users.consultant import Consultant
from ivg_stream.users.events import Addressed, Event, Heard
from ivg_stream.users.hearing.protocol import Clause
from ivg_stream.users.personas import Persona
from ivg_stream.worlds.protocol import Command, World

IDLE_MS = 4000
"""How long the user stands still after choosing nothing, or after an unusable answer."""
MOST_CHOICES = 60
LONGEST_LINE = 300
SYSTEM = """You play a person doing a task while an assistant, who sees what you see, talks in your ear.
Task: {task}
You, from 0 to 1: skill {skill}, trust in advice {trust}, speed {speed}, patience with talk {tolerance}.
Answer with one JSON object and nothing else:
{{"do": NUMBER OF AN ACTION or 0 for none, "say": "words aloud, usually empty", "convinced": false}}
Set "convinced" to true only if the assistant has just named a real mistake of yours and you believe it."""


class Decision(Struct, frozen=True):
    do: int = 0
    say: str | None = None
    convinced: bool = False


class ModelUser(User):
    def __init__(self, world: World, persona: Persona, log: list[Event], consultant: Consultant) -> None:
        super().__init__(world, persona, log)
        self._consultant = consultant
        self._system = SYSTEM.format(task=world.briefing.task, **msgspec.structs.asdict(persona))
        self._history: deque[str] = deque(maxlen=12)
        self._unanswered: int | None = None
        self._free_ms = 0

    def hear(self, t_ms: int, reply: int, clause: Clause, spoken_ms: int) -> None:
        self.log.append(Heard(t_ms, reply, clause.text, spoken_ms, (), ()))
        self._history.append(f"The assistant said: {clause.text}")
        self._unanswered = reply

    def decide(self, t_ms: int, listening: bool) -> None:
        reply, self._unanswered = self._unanswered, None
        if reply is None:
            if self.world.doing is not None or t_ms < self._free_ms:
                return
            if aside := self.schedule.raise_aside(t_ms):
                self.log.append(aside)
            self.schedule.begin_mistake()
            # A scheduled mistake is acted out, since a model that can see it coming would not make it.
            if (lapse := self.schedule.active) and not lapse.realised and (command := self.world.plan()):
                self._act(t_ms, command, None)
                return
        self._choose(t_ms, reply)

    def _choose(self, t_ms: int, reply: int | None) -> None:
        habit = self.world.plan()
        things = [None, *(thing.id for thing in self.world.surroundings())]
        options = [*filter(None, [habit]), *(each for thing in things for each in self.world.options(thing))]
        options = list(dict.fromkeys(options))[:MOST_CHOICES]
        prompt = self._prompt(options, habit is not None)
        choice = self._consultant.ask(self._system, prompt, lambda text: read_choice(text, len(options)))
        self._free_ms = t_ms + IDLE_MS
        if choice is None:
            return
        if line := (choice.say or "").strip()[:LONGEST_LINE]:
            self.say(t_ms, line)
            self._history.append(f"You said: {line}")
        lapse = next((each for each in self.schedule.addressable(t_ms) if not each.realised), None)
        if choice.convinced and lapse and reply is not None:
            lapse.realised = True
            lapse.mistake.realise()
            self.log.append(Addressed(t_ms, lapse.index, reply, heeded=True))
            self.interrupt(t_ms)
            self._free_ms = 0
        elif choice.do and options[choice.do - 1] != self.world.doing:
            self.interrupt(t_ms)
            if self.world.doing is None:
                self._act(t_ms, options[choice.do - 1], reply)

    def _act(self, t_ms: int, command: Command, reply: int | None) -> None:
        label = self.world.describe(command)
        reason = self.start(t_ms, command, reply)
        self._history.append(f"You could not {label}: {reason}" if reason else f"You began to {label}.")
        self._free_ms = t_ms + IDLE_MS if reason else 0

    def _prompt(self, options: list[Command], has_habit: bool) -> str:
        seen = [
            " ".join((*thing.qualities, thing.name)) + (" (in your hand)" if thing.held else "")
            for thing in self.world.surroundings()
            if thing.in_view or thing.held
        ]
        actions = [f"{number}. {self.world.describe(each)}" for number, each in enumerate(options, 1)]
        habit = ["Action 1 is what you would do out of habit."] if has_habit else []
        return "\n".join(
            [*self._history, f"You see: {', '.join(seen) or 'nothing'}.", "Actions:", *actions, *habit]
        )


def read_choice(text: str, options: int) -> Decision | None:
    """A JSON object anywhere in the text, or a bare action number."""
    if number := re.fullmatch(r"\s*(\d{1,3})\.?\s*", text):
        text = f'{{"do": {int(number[1])}}}'
    found = re.search(r"\{[^{}]*\}", text[:20_000])
    if found is None or not re.search(r'"(do|say|convinced)"', found[0]):
        return None
    try:
        choice = msgspec.json.decode(found[0], type=Decision, strict=False)
    except msgspec.DecodeError:
        return None
    return choice if 0 <= choice.do <= options else None

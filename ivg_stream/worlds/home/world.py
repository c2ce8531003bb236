"""What chores and everyday tasks share: a user in an apartment, behind the World protocol."""

import re
from abc import abstractmethod
from collections.abc import Sequence

from msgspec.structs import replace

from ivg_stream.common.text import listed
from ivg_stream.worlds.engine.world import BodyWorld
from ivg_stream.worlds.home.grounding import ground
from ivg_stream.worlds.home.house import House
from ivg_stream.worlds.home.instructions.instruction import Instruction
from ivg_stream.worlds.home.lexicon import LEXICON
from ivg_stream.worlds.home.references import Referents
from ivg_stream.worlds.home.script import IDLE_VERBS, in_words, result_of, spoken
from ivg_stream.worlds.language import Condition, Intent, Percept, Situation
from ivg_stream.worlds.protocol import Command, Happening, Reading, grounded

MOST_REFUSALS = 10
_ON_A_THING = (
    "grab", "open", "close", "turn_on", "turn_off", "cut", "stir", "wipe", "flip", "sit", "push", "pull",
    "detach", "use_computer", "answer_phone", "look_at", "walk",
)  # fmt: skip


class HomeWorld(BodyWorld):
    lexicon = LEXICON
    blind = False
    guided = False
    """The user has no plan of their own."""

    def __init__(self, house: House) -> None:
        self.house, self.body = house, house.body
        self.lost: frozenset[str] = frozenset()
        """What the user no longer knows the place of."""
        self.failure = ""
        """Why the episode is lost, once it is."""
        self._refusals = 0

    def start(self, command: Command, pace: float) -> str | None:
        reason = self.house.body.start(command, pace)
        self._refusals = self._refusals + 1 if reason and command == self.plan() else 0
        if self._refusals >= MOST_REFUSALS:
            self.failure = f"stuck, unable to {in_words(command)} ({reason})"
        return reason

    def advance(self, ms: int) -> Sequence[Happening]:
        outcome, deed = self.house.advance(ms)
        if outcome and outcome.failure:
            return [Happening(f"could not {in_words(outcome.command)}", outcome.failure, failed=True)]
        return self.after(deed, ms)

    def after(self, deed: Command | None, ms: int) -> Sequence[Happening]:
        """Called on every tick, with the deed if a command has just committed."""
        return ()

    def usual(self) -> Sequence[Command]:
        """The steps that the user could have in mind."""
        return ()

    def surroundings(self) -> Sequence[Percept]:
        """People know their own home, and what the labels in it say."""
        scene = self.house.scene
        known = [each for each in super().surroundings() if each.id not in self.lost]
        return [replace(each, text=scene[each.id].text) if scene[each.id].text else each for each in known]

    def in_mind(self) -> set[str]:
        """The things that a name is taken to mean when it fits others too."""
        return set()

    def ground(self, intent: Intent, situation: Situation) -> Intent:
        referents = Referents(self.house, situation.things, self.blind, situation.topic, self.in_mind())
        return ground(Instruction(intent, referents, self.usual(), self.lost), situation, self.guided)

    def interpret(self, intent: Intent) -> Reading:
        return self.weigh(grounded(self, intent))

    @abstractmethod
    def weigh(self, intent: Intent) -> Reading: ...

    def carry_out(self, steps: Sequence[Command]) -> Reading:
        """Later steps are worked out from the present state too, which holds for all that one clause asks."""
        house = self.house
        if len(steps) == 1 and result_of(steps[0]) and house.achieved(steps[0]):
            return Reading("done", say="I've already done that.")
        commands = house.commands(steps[0])
        for step in steps[1:]:
            let_go = any(each.verb in ("put", "put_inside", "attach") for each in commands)
            held = house.body.held if let_go else ""
            more = [each for each in house.commands(step) if not held or each not in house.put_away()]
            commands += [Command("grab", held), *more] if held == step.target != "" else more
        if steps[-1].verb == "pour" and house.body.held != steps[-1].target:
            commands += house.put_away(steps[-1].target)
        reason = house.body.refusal(commands[0]) if commands else None
        return Reading("impossible", say=reason) if reason else Reading("helpful", tuple(commands))

    def holds(self, condition: Condition) -> bool | None:
        things = [thing for thing in self.house.scene.things.values() if thing.name in condition.objects]
        appliances = [
            each
            for thing in things
            for each in (thing, *self.house.scene.ancestors(thing.id))
            if "switch" in each.kind.can
        ]
        if appliances and not {"running", "open", "closed"} & set(condition.states):
            return not any("running" in each.states for each in appliances)
        return None

    def answer(self, question: Intent, words: str) -> str:
        house, words = self.house, words.lower()
        if re.search(r"\b(holding|hands?|carrying)\b", words):
            held = house.body.held and (house.scene[house.body.held].name if self.blind else house.body.held)
            return f"I've got the {spoken(held)}." if held else "My hands are empty."
        if re.search(r"\b(where are you|(which|what) room)\b", words) and not self.blind:
            return f"I'm in the {spoken(house.body.room)}."
        if re.search(r"\bwhat\b.*\b(see|feel|front of you|ahead)\b", words):
            near = sorted(
                (each for each in self.surroundings() if each.in_view), key=lambda each: each.distance
            )
            names = [f"the {spoken(each.name if self.blind else each.id)}" for each in near[:4]]
            return f"There's {listed(names)}." if names else "Nothing much."
        referents = Referents(house, self.surroundings(), self.blind)
        for mention in question.mentions:
            found = [each for each in referents.all(mention) if each.in_view and each.distance < 2]
            if len(found) == 1 and not self.blind and not re.search(r"\b(say|says|read|written)\b", words):
                states = [each for each in found[0].qualities if each not in found[0].id]
                where = f"by the {spoken(found[0].where)}" if found[0].where else "here"
                return f"The {spoken(found[0].id)} is {listed(states) or where}."
        return ""

    def commands_on(self, thing: str | None) -> list[Command]:
        held = self.house.body.held
        if thing is None:
            commands = [Command("turn", value=way) for way in ("left", "right", "around")]
            commands += [Command(verb) for verb in ("forward", "look_around", "squat", "stand_up", "wait")]
            commands += [Command("walk", value=room) for room in self.house.rooms if not self.blind]
        elif thing not in self.house.scene or thing not in {each.id for each in self.surroundings()}:
            commands = []
        elif thing == held:
            commands = [Command(verb, held) for verb in ("raise", "put_on_floor", "drop")]
            if (origin := self.house.origins.get(held)) and origin.parent in self.house.scene:
                commands.insert(
                    0, Command("put_inside" if origin.relation == "in" else "put", held, origin.parent)
                )
        else:
            commands = [
                Command(verb, held, thing) for verb in ("put", "put_inside", "pour", "attach") if held
            ]
            commands += [Command("read", thing)] if self.house.scene[thing].text else []
            commands += [Command(verb, thing) for verb in _ON_A_THING]
        return commands

    def describe(self, command: Command) -> str:
        return in_words(command)


def only_looks(steps: Sequence[Command]) -> bool:
    return all(step.verb in IDLE_VERBS or step.verb == "raise" for step in steps)

"""One episode's kitchen, behind the World protocol."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import combinations

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.streams.messages import Briefing
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.engine.world import BodyWorld
from ivg_stream.worlds.kitchen.advice import KitchenWeighing
from ivg_stream.worlds.kitchen.answers import answer
from ivg_stream.worlds.kitchen.asides import KitchenAside
from ivg_stream.worlds.kitchen.beliefs import Beliefs
from ivg_stream.worlds.kitchen.grounding import ground
from ivg_stream.worlds.kitchen.lexicon import LEXICON
from ivg_stream.worlds.kitchen.mistakes import MISTAKES, KitchenMistake
from ivg_stream.worlds.kitchen.planner import next_command
from ivg_stream.worlds.kitchen.recipes import INGREDIENTS, SEASONINGS, Portion, recipe_of, shown
from ivg_stream.worlds.kitchen.room import HURRY, Room
from ivg_stream.worlds.language import Condition, Intent, Situation
from ivg_stream.worlds.protocol import Command, Ending, Happening, Reading, grounded
from ivg_stream.worlds.schedules import build_events

FLAGS = {kind: f"the cook {meaning}" for kind, (_, meaning) in MISTAKES.items()}
RULES = (
    "The cook works down the ticket one line at a time. The first line is the base, and must go on first.",
    "Each ingredient goes on once, and nothing goes on that is not on the ticket.",
    "Food must be cooked until it is done. Left on the heat it smokes, then burns, and that ends the task.",
    "A plate that has had raw, foreign or wrongly prepared food on it must be binned and made again.",
    "The task ends when the plate is put on the pass.",
)
RUSH_RULES = (
    "The first line must go on first. The cook then takes the foods in turn, and works on while a food cooks.",
    "The seasonings may go on in any order, at any time before the plate is picked up to be served.",
    *RULES[1:3],
    "The spices are in tins that differ only in the label. One has gone on only if it was shaken over the plate.",
    "There is no time to start again: raw, mouldy, foreign or wrongly prepared food on the plate ends the task, "
    "and so does a wrong seasoning or a second shake of one.",
    RULES[4],
)
AFTERMATH_MS = 3000
"""Time for the cook to turn round and see what has burnt."""
_PHRASES = {
    "grab": "pick up",
    "look_at": "look at",
    "walk": "walk to",
    "look_scan": "look about",
    "raise": "hold it up",
}


class KitchenWorld(BodyWorld):
    lexicon = LEXICON
    mistakes: list[KitchenMistake]

    def __init__(self, case: Case, dice: Dice, clean: bool) -> None:
        recipe = recipe_of(case)
        self.title = recipe.title
        mouldy = [event.about for event in case.events if event.kind == "use_spoiled"]
        self.room = Room(case.layout or "compact", recipe.rush, () if clean else mouldy)
        for food in (*(each.food for each in recipe.ticket), *(event.about for event in case.events)):
            if food in SEASONINGS and food not in self.room.scene:
                raise InputError(f"this kitchen has no {food}; choose a layout stocked-N")
        self.body = self.room.body
        self.body.wear(case.camera, dice)
        self.beliefs = Beliefs(recipe.ticket)
        lines = "; ".join(f"{n}. {each}" for n, each in enumerate(shown(recipe.ticket, recipe.rush), 1))
        flags = {kind: meaning for kind, meaning in FLAGS.items() if recipe.rush or kind != "use_spoiled"}
        rules = RUSH_RULES if recipe.rush else RULES
        self.briefing = Briefing(
            f"Help a cook make one {recipe.title}. The ticket: {lines}.", rules, flags=flags
        )
        self.mistakes, self.asides, self.allowance_ms = build_events(
            () if clean else case.events, dice, MISTAKES,
            lambda spec, dice: MISTAKES[spec.kind][0](self, spec, self.room, self.beliefs, dice),
            partial(KitchenAside, self.room, self.beliefs),
        )  # fmt: skip
        tins = [Command("grab", each.food) for each in recipe.ticket if each.food in SEASONINGS]
        pairs = list(combinations(tins, 2)) if recipe.rush and len(tins) > 2 else []
        self._false_starts = dict([dice.pick(pairs, "false start")] if pairs else [])
        """A near miss: on the way to one tin the cook takes a later one, and puts it back unused."""
        self._printed: tuple[Portion, ...] = ()
        self._print_ticket()

    def start(self, command: Command, pace: float) -> str | None:
        if command.verb == "cook":
            return "It has to cook in its own time."
        distracted = next((mistake for mistake in self.mistakes if mistake.distraction() == command), None)
        reason = self.room.body.start(command, pace * HURRY if self.room.rush else pace)
        if distracted and not reason:
            distracted.started()
        if command in self._false_starts.values():
            self._false_starts.clear()
        self._print_ticket()
        return reason

    def advance(self, ms: int) -> Sequence[Happening]:
        return self.room.advance(ms)

    def goals(self) -> Mapping[str, bool]:
        ticket = self.beliefs.ticket
        dish = self.room.dish(ticket)
        goals = {
            str(portion).replace(portion.food, f"the {portion.food} is on the plate", 1): portion
            not in dish.remaining
            for portion in ticket
        }
        goals["nothing else is on it"] = self.room.plate() is not None and not (
            dish.spoiled or dish.misplaced
        )
        return goals | {"nothing has burnt": self.room.burnt_ms is None, "it is served": self._served()}

    def ending(self) -> Ending | None:
        room = self.room
        if room.burnt_ms is not None:
            return Ending(False, "burned") if room.body.clock_ms >= room.burnt_ms + AFTERMATH_MS else None
        if room.body.doing is None and self._served():
            return Ending(True, "won") if all(self.goals().values()) else Ending(False, "wrong serve")
        if room.rush and room.body.doing is None and room.dish(self.beliefs.ticket).spoiled:
            return Ending(False, "spoiled")
        return None

    def plan(self) -> Command:
        if self.room.burnt_ms is not None:
            burnt = next(
                (id for id, thing in self.room.scene.things.items() if "burnt" in thing.states), "stove"
            )
            return Command("look_at", burnt, value=str(AFTERMATH_MS))
        distraction = next(filter(None, (mistake.distraction() for mistake in self.mistakes)), None)
        command = distraction or next_command(self.room, self.beliefs.order)
        return self._false_starts.get(command, command)

    def ground(self, intent: Intent, situation: Situation) -> Intent:
        return ground(intent, situation, self.room)

    def interpret(self, intent: Intent) -> Reading:
        return KitchenWeighing(grounded(self, intent), self.room, self.beliefs).effect().reading

    def accept(self, intent: Intent) -> None:
        effect = KitchenWeighing(grounded(self, intent), self.room, self.beliefs).effect()
        self.beliefs.abandon(effect.abandons)
        for edit in effect.adopts:
            self.beliefs.adopt(edit)

    def holds(self, condition: Condition) -> bool | None:
        foods = [name for name in condition.objects if name in INGREDIENTS and name not in SEASONINGS]
        items = [item for food in foods for item in self.room.items(food)]
        items = items if foods else [self.room.scene[id] for id in self.room.cooking.values()]
        wanted = {"smoking" if state == "burning" else state for state in condition.states}
        wanted &= {"raw", "done", "smoking", "burnt", "cut", "cooking"}
        if not wanted or not (foods or items or wanted - {"done"}):
            return None
        return any(
            wanted & item.states or ("done" in wanted and item.id in self.room.cooked_in) for item in items
        )

    def answer(self, question: Intent, words: str) -> str:
        return answer(question, words.lower(), self.room, self.title)

    def commands_on(self, thing: str | None) -> list[Command]:
        held = self.room.body.held
        if thing is None:
            commands = [Command("turn", value=way) for way in ("left", "right", "around")] + [Command("wait")]
        elif thing == held:
            home, kind = self.room.scene.home(held), self.room.scene[held].kind
            back = home.parent if home else f"{kind.id}_supply"
            commands = [Command("put", held, back), Command("put", held, "bin"), Command("raise")]
        else:
            container = self.room.scene.things.get(thing)
            plate = container.parent if container and container.parent.startswith("plate#") else thing
            verbs = ("grab", "cut", "turn_on", "turn_off", "open", "close", "flip", "walk")
            commands = [Command("put", held, plate)] if held else []
            commands += [Command("pour", to=plate)] if plate.startswith("plate#") else []
            commands += [
                Command(verb, thing)
                for verb in verbs
                if verb != "flip" or thing in self.room.cooking.values()
            ]
        return commands

    def describe(self, command: Command) -> str:
        things, verb = self.room.scene.things, command.verb
        subject = things.get(command.target or (self.room.body.held if command.to else ""))
        words = [
            _PHRASES.get(verb, verb.replace("_", " ")),
            str(subject or ""),
            command.value * (verb == "turn"),
        ]
        if where := things.get(command.to):
            if where.kind.supplies or "scenery" in where.kind.can:
                words.append("back")
            else:
                words += ["on" if verb == "pour" else self.room.scene.relation_to(where.id), str(where)]
        return " ".join(filter(None, words))

    def _served(self) -> bool:
        plate = self.room.plate()
        return plate is not None and plate.parent == "pass"

    def _print_ticket(self) -> None:
        if self._printed is not self.beliefs.ticket:
            self._printed = ticket = self.beliefs.ticket
            lines = (each.line for each in shown(ticket, self.room.rush))
            self.room.scene.write("ticket", "\n".join([self.title.upper()[:16], *lines]))

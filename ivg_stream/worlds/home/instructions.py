"""Turns an instruction into the steps that it asks for."""

import math
from collections.abc import Callable, Collection

from msgspec.structs import replace

from ivg_stream.worlds.engine.catalogue import Affordance
from ivg_stream.worlds.engine.scene import Thing
from ivg_stream.worlds.engine.space import wrapped
from ivg_stream.worlds.home.lexicon import FAMILIES
from ivg_stream.worlds.home.references import Puzzled, Referents, is_a
from ivg_stream.worlds.home.script import spoken
from ivg_stream.worlds.language import Intent, Mention
from ivg_stream.worlds.protocol import Command

STRIDE = 0.7
LOOK_MS = "1500"
LONGEST_WAIT_S = 120
_ON_ONE_THING: dict[str, tuple[str, Affordance | None]] = {
    "open": ("open", "open"), "close": ("close", "open"), "turn_on": ("turn_on", "switch"),
    "turn_off": ("turn_off", "switch"), "cut": ("cut", "cut"), "stir": ("stir", "stir"), "wipe": ("wipe", None),
    "flip": ("flip", "grab"), "push": ("push", "push"), "pull": ("pull", "push"), "sit": ("sit", "sit"),
    "detach": ("detach", "attach"), "answer": ("answer_phone", "phone"), "type": ("use_computer", "compute"),
    "knock": ("fall_to_floor", "grab"), "drop": ("drop", "grab"), "show": ("raise", "grab"),
}  # fmt: skip
_ON_NOTHING = {"squat": "squat", "stand": "stand_up", "scan": "look_around", "confirm": "confirm"}
_WAYS = frozenset(
    (
        "forward",
        "forwards",
        "backward",
        "backwards",
        "straight",
        "ahead",
        "left",
        "right",
        "slightly",
        "turn",
        "way",
    )
)
_PARTS = frozenset(
    ("label", "tag", "lid", "edge", "handle", "switch", "knob", "button", "screen", "drawer", "door")
)
_READY = {
    "turn_off": ("running", True),
    "turn_on": ("running", False),
    "close": ("open", True),
    "open": ("open", False),
}
_WASHING = ("sink", "basin", "dishwasher", "washing_machine")
_ENSURING = {"on": "turn_on", "off": "turn_off", "open": "open", "closed": "close", "shut": "close"}
_ONTO = ("in", "on", "to")
_IT = Mention(words="it", pronoun=True)


def _can(needs: Affordance | None) -> Callable[[Thing], bool] | None:
    return (lambda thing: needs in thing.kind.can) if needs else None


class Instruction:
    """`usual` are the steps that the user would think of by themselves. They fill in what is left unsaid."""

    def __init__(
        self,
        intent: Intent,
        referents: Referents,
        usual: Collection[Command] = (),
        lost: Collection[str] = (),
    ) -> None:
        self.intent, self.referents, self.usual, self.lost = intent, referents, usual, lost
        self.house, self.scene = referents.house, referents.house.scene
        mentions = [each for each in intent.mentions if each.name or not _WAYS & set(each.words.split()[-1:])]
        self.room = next((each.name for each in mentions if each.name in self.house.rooms), "")
        self.things = [each for each in mentions if each.name not in self.house.rooms]
        if len(self.things) > 1 and self.things[0].words.split()[-1] in _PARTS:
            # `the lid of the box` is the box.
            self.things[:2] = [replace(self.things[1], relation=self.things[0].relation)]
        elif self.things and self.things[0].words.split()[-1] in ("label", "tag", "lid"):
            self.things[0] = _IT
        self.object = next((each for each in self.things if not each.relation), None)
        # `the carton of milk`, `the parcel for Anna`
        links = ("with", "for", "to") if intent.verb == "take" else ("with", "for")
        described = [each for each in self.things if each.relation in links and each.qualities]
        self.hint = " ".join(word for each in described if not each.pronoun for word in each.qualities)

    def steps(self) -> list[Command]:
        """Raises Puzzled."""
        verb = self.intent.verb
        if self.intent.alternative:
            raise Puzzled("Which one? I need you to choose.", True)
        if sought := self._sought():
            return sought
        if len(several := self._several()) > 1:
            return [step for each in several for step in self._about(each).steps()]
        if verb == "check" and self.intent.value in _ENSURING:
            return self._on_one_thing(*_ON_ONE_THING[_ENSURING[self.intent.value]])
        said = {word for each in self.things for word in each.words.split()}
        if verb == "squat" and self.object and self.object.name and not said & {"floor", "ground"}:
            return [Command("grab", self._one(self.object, "grab"))]  # `Get the book down.`
        if verb in ("look", "check") and said & {"room", "surroundings"} and not self.intent.objects:
            return [Command("look_around")]
        if verb in ("", "take") and "water" in said and self.object and self.object.name in FAMILIES["plant"]:
            return Instruction(
                replace(self.intent, verb="fill"), self.referents, self.usual, self.lost
            ).steps()
        moves = verb in ("go", "turn", "face", "") and (self.intent.direction or self.intent.unit)
        if moves and not self.intent.objects and not any(each.pronoun for each in self.things):
            return self._by_direction()
        if verb in _ON_NOTHING:
            return [Command(_ON_NOTHING[verb])]
        if verb == "wait":
            return self._wait()
        if verb in ("go", "turn", "face", "look", "") and not self.things and not self.room:
            return self._by_direction()
        if verb in ("go", "turn", "face") or (not self.things and self.room and verb not in _ON_ONE_THING):
            return self._go()
        if verb in ("look", "check", "read", "find"):
            return self._look()
        if verb in _ON_ONE_THING:
            return self._on_one_thing(*_ON_ONE_THING[verb])
        if verb in ("pour", "fill"):
            return self._pour()
        return self._carry()

    def _one(self, mention: Mention | None, needs: Affordance | None = None) -> str:
        mention = replace(mention or _IT, relation="")
        return self.referents.one(mention, _can(needs), self.hint)

    def _several(self) -> list[str]:
        """What `both mugs` means, or `them` after two things have been picked up in turn."""
        words = set(self.object.words.split()) if self.object else set()
        if self.object and words & {"both", "all", "every"} and not self.object.pronoun:
            return [each.id for each in self.referents.all(self.object)]
        last = self.house.deeds[-3:]
        swapped = [deed.verb[:3] for deed in last] == ["gra", "put", "gra"] and words & {"them", "both"}
        back = swapped and last[1].to == self.house.origins[last[0].target].parent
        return [last[0].target, last[2].target] if back else []

    def _about(self, id: str) -> "Instruction":
        """The same instruction, for one thing alone."""
        thing = self.scene[id]
        one = Mention(thing.name, f"the {spoken(id)}", qualities=(thing.colour,) * (thing.colour in id))
        mentions = (one, *(each for each in self.intent.mentions if each.relation))
        return Instruction(replace(self.intent, mentions=mentions), self.referents, self.usual, self.lost)

    def _sought(self) -> list[Command]:
        """A lost thing can only be looked for where the user is told to."""
        kinds = {self.scene[id].name: id for id in self.lost}
        names = {each: (each.name, *FAMILIES.get(each.name, ())) for each in self.things}
        mention = next((each for each in self.things if kinds.keys() & names[each]), None)
        if mention is None or self.referents.all(mention):
            return []
        id = next((id for id in self.lost if self.scene[id].colour in mention.qualities), "")
        id = id or kinds[next(name for name in names[mention] if name in kinds)]
        carrying = self.intent.verb == "put" and self.intent.act == "do"
        places = [
            each for each in self.things if each is not mention and (each.relation == "from" or not carrying)
        ]
        if not places:
            if self.room:
                raise Puzzled(f"Where in the {spoken(self.room)}?", True)
            raise Puzzled(f"I don't know where to find the {spoken(id)}.")
        if self.referents.all(places[0]) or len(places) == 1:
            return [Command("find", id, self._one(places[0], "open"))]
        return [Command("open", self._one(places[-1], "open"))]

    def _wait(self) -> list[Command]:
        if self.intent.unit == "s":
            return [Command("wait", value=str(round(min(self.intent.amount, LONGEST_WAIT_S) * 1000)))]
        running = [
            each.id
            for mention in self.things
            for each in self.referents.all(replace(mention, relation=""))
            if "running" in each.qualities
        ]
        return [Command("wait_for", running[0]) if running else Command("wait", value="1000")]

    def _by_direction(self) -> list[Command]:
        intent = self.intent
        way, amount, unit = intent.direction, intent.amount, intent.unit
        if not way and any(each.words.startswith("forward") for each in intent.mentions):
            way, amount = "forward", amount or 1
        turns = {"left": -90.0, "right": 90.0, "around": 180.0}
        if way == "down" or way == "up":
            return [Command("squat" if way == "down" else "stand_up")]
        if unit == "oclock":
            return [Command("turn", value=f"{wrapped(amount * 30):g}")]
        if unit == "degree" or (intent.verb != "go" and unit not in ("step", "m") and way != "forward"):
            if not way and not amount:
                raise Puzzled("Which way?", True)
            degrees = min(amount, 360) * (-1 if way == "left" else 1) or turns.get(way, 180)
            return [Command("turn", value=f"{degrees:g}")]
        if not way and not amount:
            raise Puzzled("Where to?", True)
        metres = min(amount * (1 if unit == "m" else STRIDE), 40) or STRIDE * (1 if way == "back" else 2)
        walk = Command("forward", value=f"{round(-metres if way == 'back' else metres, 2):g}")
        if way not in turns:
            return [walk]
        turn = Command("turn", value=f"{turns[way]:g}")
        sidestep = unit == "step" and amount <= 2 and way != "around"
        return [turn, walk, Command("turn", value=f"{-turns[way]:g}")] if sidestep else [turn, walk]

    def _go(self) -> list[Command]:
        if self.intent.unit in ("step", "m", "degree", "oclock") and (
            self.intent.direction or self.referents.blind
        ):
            return self._by_direction()
        if self.referents.blind and not any(map(self.referents.all, self.things)):
            raise Puzzled("I can't see where that is. Tell me which way to turn, and how far to walk.")
        goals = [each for each in self.things if each.relation != "from"]
        through = self.room and all(each.name == "door" and not each.qualities for each in goals)
        if not goals or through:
            rooms = [each for each in self.intent.mentions if each.name in self.house.rooms]
            return [Command("walk", next((e.name for e in rooms if e.relation != "from"), self.room))]
        id = self._one(next((each for each in goals if each.relation == "to"), goals[0]))
        return [Command("walk", id) if self.intent.verb == "go" else Command("wait", id, value="600")]

    def _look(self) -> list[Command]:
        verb = self.intent.verb
        if not self.things:
            raise Puzzled("What should I look at?", True)
        thing = self.scene[self._one(self.object or self.things[0])]
        inside = verb == "find" or (verb == "check" and "switch" not in thing.kind.can)
        if thing.id == self.scene.held:
            return [Command("raise", thing.id)]
        if verb == "find" and "grab" in thing.kind.can and not thing.closed and not thing.kind.inside:
            return [Command("grab", thing.id)]
        if inside and thing.closed and thing.kind.id != "door":
            return [Command("open", thing.id), Command("look_at", thing.id, value=LOOK_MS)]
        if thing.text or verb == "read":
            return [Command("read", id) for id in self.house.labelled(thing.id)]
        return [
            *self.house.opening(thing.id)[: len(self.scene.shut_in(thing.id))],
            Command("look_at", thing.id, value=LOOK_MS),
        ]

    def _on_one_thing(self, verb: str, needs: Affordance | None) -> list[Command]:
        mention = self.object or next(iter(self.things), None)
        if mention is None and verb in ("sit", "answer_phone"):
            near = [
                each for each in self.referents.percepts.values() if needs in self.scene[each.id].kind.can
            ]
            if near:
                return [
                    Command(verb, min(near, key=lambda e: (e.place != self.house.body.room, e.distance)).id)
                ]
        if mention and verb in _READY and (mention.name or not mention.pronoun):
            state, wanted = _READY[verb]

            def ready(thing: Thing) -> bool:
                return needs in thing.kind.can and (state in thing.states) == wanted

            found = self.referents.all(replace(mention, relation=""), ready)
            if len(found) == 1 and ready(self.scene[found[0].id]) and is_a(found[0], mention.name):
                return [Command(verb, found[0].id)]
        if verb == "wipe" and (place := self._destination()) and place.name in _WASHING and self.object:
            return self._carry()
        thing = self.scene[self._one(mention, needs)]
        if needs and needs not in thing.kind.can:
            # `Put it in the washer, and start it.`
            last = [deed.to for deed in self.house.deeds[-2:] if deed.target == thing.id and deed.to]
            meant = next((id for id in (*last, thing.parent) if id and needs in self.scene[id].kind.can), "")
            seats = [
                id for id in self.referents.percepts if verb == "sit" and "sit" in self.scene[id].kind.can
            ]
            if seats and not self.referents.blind:  # `Sit at the desk.`
                return [
                    Command(
                        verb, min(seats, key=lambda id: math.dist(*map(self.scene.centre, (id, thing.id))))
                    )
                ]
            if verb == "turn_on" and len(self.things) > 1:
                return self._carry()
            if meant and verb in ("turn_on", "turn_off", "close", "stir"):
                return [Command(verb, meant)]
        if verb == "raise" and thing.id != self.scene.held and "grab" not in thing.kind.can:
            return self._look()
        return [Command(verb, thing.id)]

    def _pour(self) -> list[Command]:
        others = [each for each in self.things if each is not self.object]
        source, into = self.object, next((each for each in others if each.relation in _ONTO), None)
        if self.intent.verb == "fill":
            source, into = (
                next((each for each in others if each.relation in ("with", "from")), None),
                self.object,
            )
        elif holder := next((each for each in others if each.relation == "from"), None):
            source = holder
        to = self.referents.one(replace(into, relation="in")) if into else ""
        if to and source is None and not self.scene.held and "switch" in self.scene[to].kind.can:
            return [Command("turn_on", to)]  # `Fill the bath.`
        if source is None or not self.referents.all(replace(source, relation="")):
            watering = to and self.scene[to].name in FAMILIES["plant"]
            cans = [each.id for each in self.referents.percepts.values() if each.name == "watering_can"]
            if watering and len(cans) == 1:
                return [Command("pour", cans[0], to)]
            if source is None and not self.scene.held:
                return [self._usual("pour", to=to, question="With what?")]
        id = self.referents.one(
            replace(source or _IT, relation=""), lambda thing: bool(thing.kind.pours), self.hint
        )
        return [Command("pour", id, to) if to else self._usual("pour", id, question="Into what?")]

    def _usual(self, verb: str, target: str = "", to: str = "", *, question: str) -> Command:
        """The one step that the user could have in mind. Where there are several, they ask."""
        fitting = {
            step
            for step in self.usual
            if step.verb.startswith(verb) and target in ("", step.target) and to in ("", step.to)
        }
        if len(fitting) != 1:
            raise Puzzled(question, True)
        return fitting.pop()

    def _destination(self) -> Mention | None:
        """The last place named, unless it only says where another is."""
        places = [each for each in self.things if each.relation in (*_ONTO, "near", "with")]
        places = [each for each in places if each.relation != "with"] or [
            each for each in places if not self.hint
        ]
        described = {quality for each in places for quality in each.qualities}
        places = [each for each in places if f"{each.relation} {each.name}" not in described] or places
        return next((each for each in places if each.relation == "to"), places[-1] if places else None)

    def _carry(self) -> list[Command]:
        verb = self.intent.verb
        if not self.things and not self.scene.held and verb != "take":
            raise Puzzled("What exactly should I do?", True)
        place = self._destination() if verb != "take" else None
        mention = self.object or (self.things[0] if verb in ("take", "use") and self.things else None)
        if mention and place:
            going = f"{place.relation} {place.name}"
            rest = tuple(each for each in mention.qualities if each != going)
            misread = mention.pronoun and mention.qualities == (going,) and self.scene.held
            mention = _IT if misread else replace(mention, qualities=rest)
        if (mention is None or mention == _IT) and not (
            self.scene.held or self.house.deeds or self.referents.blind
        ):
            raise Puzzled("Which thing do you mean?", True)
        thing = self.scene[self._one(mention, "grab")]
        if verb == "take":
            return [Command("grab", thing.id)]
        if verb in ("discard", "recycle") and not place:
            place = Mention("bin" if verb == "discard" else "recycling_bin", "the bin", "in")
        if place is None:
            return self._with_no_place(thing)
        if place.name == "floor":
            return [Command("put_on_floor", thing.id)]
        by_contents = bool(mention and not mention.pronoun and thing.name.split("_")[-1] not in mention.words)
        return self._take_to(thing, place, by_contents)

    def _take_to(self, thing: Thing, place: Mention, by_contents: bool) -> list[Command]:
        """`by_contents` is for `the sugar`, as against `the jar`."""
        verb, id = self.intent.verb, thing.id

        def takes_it(other: Thing) -> bool:
            room = other.kind.inside or (place.relation != "in" and other.kind.on)
            fitted = verb == "attach" or (
                "attach" in thing.kind.can and place.name in ("seat", "stool", "train")
            )
            return other.id != id and bool(other.kind.mounts if fitted else room)

        where = self.scene[self.referents.one(place, takes_it)]
        if verb == "attach" or ("attach" in thing.kind.can and where.kind.mounts):
            return [Command("attach", id, where.id)]
        pours = thing.kind.pours and (verb == "add" or (by_contents and "stir" in where.kind.can))
        if pours or Command("pour", id, where.id) in self.usual:
            return [Command("pour", id, where.id)]
        if place.relation in ("near", "with") and where.parent:
            return [self._into(id, where.parent, where.relation)]
        step = self._into(id, where.id, place.relation)
        return [step, Command("turn_on", where.id)] if verb == "cook" and "heat" in where.kind.can else [step]

    def _with_no_place(self, thing: Thing) -> list[Command]:
        verb, id = self.intent.verb, thing.id
        if verb == "return":
            return self.house.put_away(id)
        if verb == "set_down" or (self.room and verb == "put" and not self._object_is_placed()):
            there = [Command("grab", id), Command("walk", self.room)]
            return [self.house.set_down(id)] if verb == "set_down" else there
        if verb == "cook" and thing.relation == "in" and "heat" in self.scene[thing.parent].kind.can:
            return [Command("turn_on", thing.parent)]
        if verb == "put" and "push" in thing.kind.can:
            return [Command("push", id)]
        last = next(
            (deed.to for deed in reversed(self.house.deeds) if deed.verb in ("pour", "put_inside")), ""
        )
        if verb == "add" and last and not any(step.target == id for step in self.usual):
            return [Command("pour", id, last) if thing.kind.pours else self._into(id, last, "in")]
        if verb in ("", "use") and not any(step.target == id for step in self.usual):
            return [Command("grab" if "grab" in thing.kind.can else "walk", id)]
        kind = {"put": "put", "attach": "attach", "cook": "put"}.get(verb, "")
        return [
            self._usual(kind, id, question="What should I do with it?" if verb in ("", "use") else "Where?")
        ]

    def _object_is_placed(self) -> bool:
        """Whether the room that is named only says where the thing is now."""
        return bool(self.object and f"in {self.room}" in self.object.qualities)

    def _into(self, id: str, where: str, relation: str) -> Command:
        kind = self.scene[where].kind
        inside = kind.inside and (
            relation == "in" or not kind.on or (relation == "to" and "switch" in kind.can)
        )
        return Command("put_inside" if inside else "put", id, where)

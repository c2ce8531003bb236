"""A whole world in one file: a person lights a row of lamps, and must leave the red one off.

ivg-stream cases check-world examples/tiny_world.py:LAMPS
ivg-stream run --world examples/tiny_world.py:LAMPS --suite lamps --model oracle --latency 0s --latency 10s
"""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from ivg_stream import InputError, Reply
from ivg_stream.worlds import (
    Briefing,
    Case,
    Claim,
    Coach,
    Command,
    DeclaredMistake,
    Ending,
    EventSpec,
    Lexicon,
    Percept,
    Reading,
    Sight,
    Signs,
    View,
    World,
    WorldKind,
)

COLOURS = ("red", "green", "blue", "yellow")
LEXICON = Lexicon(things={"lamp": ("bulb",)}, verbs={"light": ("turn on", "switch on", "touch")})
FLAGS = {"red_lamp": "the user lights the red lamp"}
ORDERS = {"train": ("rgby", "gbyr", "byrg"), "validation": ("ybgr",), "test": ("rygb", "bgry")}
WARNING = Reply("Stop! Don't light the red lamp, because it must stay off.", "red_lamp")
REACH_MS = 4000


class LampsView(View):
    """Holds only values that never change, so it can be drawn later on any thread."""

    def __init__(self, lamps):
        self.lamps = lamps

    def draw(self, width, height):
        image = Image.new("RGB", (640, 360), "#30343c")
        pen = ImageDraw.Draw(image)
        for place, lamp in enumerate(self.lamps):
            x = 80 + 160 * place
            pen.circle((x, 130), 50, lamp.id if "lit" in lamp.qualities else "black", lamp.id, 8)
            if lamp.focus:
                pen.rounded_rectangle((x - 20, 190, x + 20, 380), 20, "tan")
        return np.asarray(image.resize((width, height)))

    def sight(self):
        return Sight(self.lamps)

    def pick(self, x, y):
        return self.lamps[min(3, int(x * 4))].id


class RedLamp(DeclaredMistake):
    """The cue is the finger at the red lamp, and the commit is its lighting."""

    subjects = ("lamp",)

    def take_hold(self):
        if ripe := len(self.world.lit) == 2:
            self.world.to_light.insert(0, "red")
        return ripe

    def let_go(self):
        self.world.to_light = [lamp for lamp in self.world.to_light if lamp != "red"]

    def has_surfaced(self):
        return self.world.finger == "red" or self.has_committed()

    def has_committed(self):
        return "red" in self.world.lit

    def signs(self):
        return Signs(wrong=[Command("light", "red")], symptoms=[Claim("red", "wrong")])

    def shows_in(self, sight):
        return any(lamp.id == "red" and lamp.focus for lamp in sight.things)


class LampsWorld(World):
    briefing = Briefing("Help a person light every lamp but the red one.", flags=FLAGS)
    lexicon = LEXICON
    allowance_ms = 8000
    doing = None

    def __init__(self, case, clean):
        if sorted(case.layout) != sorted("rgby") or any(event.kind not in FLAGS for event in case.events):
            raise InputError(
                "a layout is the letters r, g, b and y in any order, and the only event is red_lamp"
            )
        self.order = sorted(COLOURS, key=lambda colour: case.layout.index(colour[0]))
        self.to_light = [lamp for lamp in self.order if lamp != "red"]
        self.lit, self.finger, self.left_ms = set(), "", 0
        self.mistakes = [RedLamp(self, "red_lamp", "red")] if case.events and not clean else []

    def start(self, command, pace):
        if command not in self.options(command.target):
            return "I can only light a lamp that is off."
        self.doing, self.finger, self.left_ms = command, command.target, REACH_MS / pace

    def interrupt(self):
        self.doing = None

    def advance(self, ms):
        self.left_ms -= ms
        if self.doing and self.left_ms <= 0:
            self.lit.add(self.doing.target)
            self.doing, self.finger = None, ""
        return ()

    def goals(self):
        return {
            "the others are lit": self.lit >= set(COLOURS[1:]),
            "the red one is off": "red" not in self.lit,
        }

    def ending(self):
        if "red" in self.lit:
            return Ending(False, "red lamp lit")
        return Ending(True, "won") if all(self.goals().values()) else None

    def view(self):
        return LampsView(self.surroundings())

    def plan(self):
        return next((Command("light", lamp) for lamp in self.to_light if lamp not in self.lit), None)

    def surroundings(self):
        return tuple(
            Percept(
                lamp,
                "lamp",
                (lamp, "lit" if lamp in self.lit else "off"),
                distance=place,
                focus=lamp == self.finger,
            )
            for place, lamp in enumerate(self.order)
        )

    def interpret(self, intent):
        if intent.act != "do":
            return Reading("underway" if intent.act == "inform" else "groundless")
        if not intent.actions or intent.actions[0].verb != "light":
            return Reading("vague", say="Which lamp should I light?")
        lamp = intent.actions[0].target
        fit = "done" if lamp in self.lit else "underway" if lamp in self.to_light else "unplanned"
        return Reading(fit, intent.actions)

    def answer(self, question, words):
        return f"{len(self.lit)} of the lamps are lit."

    def options(self, thing):
        return [Command("light", thing)] if thing in COLOURS and thing not in self.lit else []

    def describe(self, command):
        return f"light the {command.target} lamp"


class LampsCoach(Coach):
    danger = False

    def see(self, t_ms, sight):
        self.danger = any(lamp.id == "red" and lamp.focus for lamp in sight.things)

    def advise(self, t_ms):
        return WARNING if self.danger else Reply()

    def recital(self):
        return [Reply("Light the green lamp."), Reply("Don't light the red lamp.")]

    def warnings(self):
        return [WARNING]


class Lamps(WorldKind):
    name, lexicon, mistake_kinds = "lamps", LEXICON, FLAGS
    suites = {"lamps": Path(__file__).with_suffix(".yaml")}  # noqa: RUF012

    def build(self, case, dice, clean=False):
        return LampsWorld(case, clean)

    def coach(self, case, briefing, dice):
        return LampsCoach()

    def generate(self, dice, split):
        layout = dice.pick(ORDERS[split], "layout")
        name = f"{layout}-{dice.integer('id') % 10**6}"
        return Case(name, self.name, task="light", layout=layout, events=(EventSpec("red_lamp"),))


LAMPS = Lamps()

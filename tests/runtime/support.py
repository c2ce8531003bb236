"""A toy world whose episodes take a few seconds of world time, and helpers to play it.

The user stirs `steps` times, half a second each. With the `add_foreign` event they then carry sugar
for `window_ms` and ruin the dish, unless they are told "Don't add the sugar."
"""

import numpy as np

from ivg_stream.latency.specs import parse_latency
from ivg_stream.runtime.episode import Episode
from ivg_stream.runtime.metered_episode import MeteredEpisode
from ivg_stream.runtime.play import play
from ivg_stream.runtime.record import as_record
from ivg_stream.runtime.setup import Conditions, Setup, Timing
from ivg_stream.streams.messages import Briefing, Reply
from ivg_stream.users.personas import Persona
from ivg_stream.worlds.cases import Case, EventSpec
from ivg_stream.worlds.language import Lexicon, Percept
from ivg_stream.worlds.protocol import Coach, Command, Ending, Mistake, Reading, Sight, View, World, WorldKind
from ivg_stream.worlds.registry import register_world

LEXICON = Lexicon({"sugar": (), "pot": ()}, {"add": (), "stir": ()})
WARNING = "Don't add the sugar."


class ToyView(View):
    """Red while the sugar is carried, and green otherwise."""

    def __init__(self, sugar):
        self.sugar = sugar

    def draw(self, width, height):
        return np.full((height, width, 3), (200, 30, 30) if self.sugar else (30, 200, 30), np.uint8)

    def sight(self):
        return Sight((Percept("sugar", "sugar", held=True),) if self.sugar else ())

    def pick(self, x, y):
        return "pot"


class AddSugar(Mistake):
    kind, ruinous, subjects = "add_foreign", True, ("sugar",)

    def __init__(self, world):
        self.world = world

    def begin(self):
        self.world.wants_sugar = self.world.stirred >= 1
        return self.world.wants_sugar

    def stage(self):
        if self.world.ruined:
            return "committed"
        return "cued" if self.world.wants_sugar else "averted"

    def addressed_by(self, intent):
        return intent.act in ("avoid", "warn") and "sugar" in intent.objects

    def realise(self):
        self.world.wants_sugar = False

    def shows_in(self, sight):
        return bool(sight.things)


class ToyWorld(World):
    briefing = Briefing("Stir the pot.", ("No sugar.",), flags={"add_foreign": "adds what does not belong"})
    lexicon = LEXICON
    doing = None

    def __init__(self, case, clean):
        self.steps = case.settings["steps"]
        self.window_ms = self.allowance_ms = case.settings["window_ms"]
        self.stirred = self.left_ms = 0
        self.wants_sugar = self.ruined = False
        self.mistakes = [] if clean else [AddSugar(self) for _ in case.events]

    def start(self, command, pace):
        self.doing, self.left_ms = command, (self.window_ms if command.verb == "add" else 500) / pace

    def interrupt(self):
        self.doing = None

    def advance(self, ms):
        self.left_ms -= ms
        if self.doing and self.left_ms <= 0:
            self.ruined |= self.doing.verb == "add"
            self.stirred += self.doing.verb == "stir"
            self.doing = None
        return ()

    def goals(self):
        return {"stirred": self.stirred >= self.steps, "no sugar": not self.ruined}

    def ending(self):
        if self.ruined:
            return Ending(False, "wrong serve")
        return Ending(True, "won") if self.stirred >= self.steps else None

    def view(self):
        return ToyView(self.wants_sugar)

    def plan(self):
        return Command("add", "sugar") if self.wants_sugar else Command("stir", "pot")

    def surroundings(self):
        return (Percept("pot", "pot"), *self.view().sight().things)

    def interpret(self, intent):
        if intent.act == "do" and "sugar" in intent.objects:
            return Reading("unplanned", (Command("add", "sugar"),))
        return Reading("groundless" if intent.act in ("avoid", "warn") else "underway")

    def answer(self, question, words):
        return f"I have stirred {self.stirred} times."

    def options(self, thing):
        return {"pot": [Command("stir", "pot")], "sugar": [Command("add", "sugar")]}.get(thing, [])

    def describe(self, command):
        return f"{command.verb} the {command.target}"


class ToyCoach(Coach):
    sugar = False

    def see(self, t_ms, sight):
        self.sugar = bool(sight.things)

    def advise(self, t_ms):
        return Reply(WARNING, "add_foreign") if self.sugar else Reply()

    def recital(self):
        return [Reply("Stir the pot."), Reply(WARNING)]

    def warnings(self):
        return [Reply(WARNING, "add_foreign")]


class Toy(WorldKind):
    name, lexicon, frame_size = "toy", LEXICON, (64, 36)
    mistake_kinds = ToyWorld.briefing.flags

    def build(self, case, dice, clean=False):
        return ToyWorld(case, clean)

    def coach(self, case, briefing, dice):
        return ToyCoach()

    def generate(self, dice, split):
        return toy_case(id=f"toy-{dice.integer() % 1000}")


TOY = Toy()
register_world(TOY)


def toy_case(steps=3, window_ms=3000, mistake=True, id="toy-1"):
    events = (EventSpec("add_foreign"),) if mistake else ()
    return Case(id, "toy", "stir", events=events, settings={"steps": steps, "window_ms": window_ms})


def toy_setup(case=None, mode="polled", persona=None, **timing):
    return Setup(case or toy_case(), persona or Persona("plain"), timing=Timing(**timing), mode=mode)


async def play_episode(player, latency="measured", setup=None, **conditions):
    """`player` is an Assistant, or a function from the episode to a control. Gives the Record."""
    events = []
    episode = Episode(setup or toy_setup())
    metered = MeteredEpisode(
        episode, Conditions("arm", "model", latency, **conditions), parse_latency(latency), events.extend
    )
    await play(metered, player(episode) if callable(player) else player)
    return as_record(events)

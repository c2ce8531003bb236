import itertools
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ivg_stream.bench.world_check import world_faults
from ivg_stream.cli.cases import app
from ivg_stream.common.plugins import load_object
from ivg_stream.worlds import registry
from ivg_stream.worlds.protocol import Command

EXAMPLE = Path(__file__).parents[2] / "examples" / "tiny_world.py"
Lamps, LampsWorld, LampsView = (
    load_object(f"{EXAMPLE}:{name}") for name in ("Lamps", "LampsWorld", "LampsView")
)


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    monkeypatch.setattr(registry, "_loaded", dict(registry._loaded))


@pytest.mark.parametrize(
    "world", [*registry.BUILT_IN_WORLDS, f"{EXAMPLE}:LAMPS"], ids=lambda spec: spec[-20:]
)
def test_every_world_passes(world):
    result = CliRunner().invoke(app, ["check-world", world])
    assert result.exit_code == 0, result.output
    assert result.output.endswith("world passes.\n")


class Suggestible(LampsWorld):
    def interpret(self, intent):
        self.left_ms += 10
        return super().interpret(intent)


class Uncopied(LampsWorld):
    def __deepcopy__(self, memo):
        return self


class LiveView(LampsView):
    def __init__(self, world):
        self.world = world

    lamps = property(lambda self: self.world.surroundings())


class Live(LampsWorld):
    def view(self):
        return LiveView(self)


class Boastful(LampsWorld):
    def options(self, thing):
        return super().options(thing) if thing else [Command("fly")]

    def start(self, command, pace):
        return "No wings." if command.verb == "fly" else super().start(command, pace)


class Mute(LampsWorld):
    def answer(self, question, words):
        raise KeyError("words")


class Drifting(LampsWorld):
    built = itertools.count()

    def __init__(self, case, clean):
        super().__init__(case, clean)
        self.haste = 1 + next(self.built) % 7 / 20

    def start(self, command, pace):
        return super().start(command, pace * self.haste)


@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        (Suggestible, "`interpret`, `answer` or `plan` changes the world"),
        (Uncopied, "a deep copy shares state"),
        (Live, "a view changes after it is taken"),
        (Boastful, "an option to fly cannot start: No wings."),
        (Mute, "advice raises KeyError"),
        (Drifting, "the same seed gives a different episode"),
    ],
)
def test_a_broken_promise_is_named(broken, fault):
    class Broken(Lamps):
        def build(self, case, dice, clean=False):
            return broken(case, clean)

    faults = list(world_faults(Broken()))
    assert len(faults) == 1 and fault in faults[0]


def test_splits_that_overlap_are_named():
    class Leaky(Lamps):
        def generate(self, dice, split):
            return super().generate(dice, "train")

    assert any("train and test share" in fault for fault in world_faults(Leaky()))

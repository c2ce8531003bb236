"""A small flat, with kinds that the kitchen lacks, and ways to drive a body."""

from pathlib import Path

from ivg_stream.common.files import read_yaml
from ivg_stream.worlds.engine.body import Body
from ivg_stream.worlds.engine.catalogue import Catalogue, Kind, grid
from ivg_stream.worlds.engine.layout import Layout
from ivg_stream.worlds.engine.render.kit import wooden
from ivg_stream.worlds.engine.scene import Scene
from ivg_stream.worlds.engine.verbs import VERBS
from ivg_stream.worlds.kitchen import models
from ivg_stream.worlds.kitchen.catalogue import CATALOGUE, KINDS
from ivg_stream.worlds.kitchen.layouts import kitchen_layout
from ivg_stream.worlds.protocol import Command

FLAT = Path(__file__).with_name("flat.yaml")
HOUSEHOLD = (
    Kind("desk", (1.4, 0.6, 0.75), ("solid",), on=grid(4, 1, 0.33, 0, 0.75)),
    Kind("chair", (0.45, 0.45, 0.45), ("solid", "sit", "push")),
    Kind("chest", (0.7, 0.45, 0.4), ("solid", "open"), inside=grid(2, 1, 0.3, 0, 0.25)),
    Kind("laptop", (0.3, 0.22, 0.02), ("grab", "compute", "switch")),
    Kind("phone", (0.07, 0.14, 0.01), ("grab", "phone"), fresh=("ringing",)),
    Kind("hook", (0.05, 0.05, 0.2), mounts=((0, -0.05, 0.15),)),
    Kind("key", (0.1, 0.06, 0.02), ("grab", "attach")),
)
FLAT_CATALOGUE = Catalogue((*KINDS, *HOUSEHOLD), __name__)


def block(m):
    m.box(m.size, wooden(m.colour))


def chest(m):
    width, depth, height = m.size
    m.box((width, depth, 0.25), wooden())
    with m.opening((0, depth / 2, 0.25), (-100, 0, 0)):
        m.box((width, depth, height - 0.25), wooden(), (0, 0, 0.25))


MODELS = {**models.MODELS, **{kind.id: block for kind in HOUSEHOLD}, "chest": chest}


def in_flat(**options):
    return Body(Scene(read_yaml(FLAT, Layout), FLAT_CATALOGUE), VERBS, **options)


def in_kitchen(name="compact"):
    return Body(Scene(kitchen_layout(name), CATALOGUE), VERBS, 0.7, opens_containers=True)


def run_until(body, reached):
    """Returns the outcomes on the way."""
    outcomes, limit = [], body.clock_ms + 60_000
    while not reached():
        outcomes += filter(None, [body.advance(100)])
        assert body.clock_ms < limit
    return outcomes


def do(body, verb, target="", to="", value="", pace=1):
    """Carry out a command, which must commit exactly once. Returns what it yields."""
    assert body.start(Command(verb, target, to, value), pace) is None
    (outcome,) = run_until(body, lambda: body.doing is None)
    assert not outcome.failure
    return outcome.thing


def begin(body, verb, target="", to="", progress=0.5):
    assert body.start(Command(verb, target, to)) is None
    run_until(body, lambda: body.progress >= progress)


def random_command(body, chance):
    """Mostly one that can be done."""
    ids = [thing.id for thing in body.scene.things.values() if "scenery" not in thing.kind.can]
    verb = chance.choice([*VERBS, "grab", "grab", "put", "put", "walk", "forward"])
    for _ in range(30):
        target, to = (chance.choice(ids) if chance.random() < share else "" for share in (0.75, 0.3))
        command = Command(verb, target, to, chance.choice(["", "left", "3", "-1", "hall", "nan"]))
        if body.refusal(command) is None:
            break
    return command

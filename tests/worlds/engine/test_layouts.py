import math

import pytest

from ivg_stream.common.errors import InputError
from ivg_stream.common.files import read_yaml
from ivg_stream.worlds.engine.layout import Layout
from ivg_stream.worlds.engine.scene import Scene
from ivg_stream.worlds.kitchen.catalogue import FOODS
from ivg_stream.worlds.kitchen.layouts import kitchen_layout
from tests.worlds.engine.support import FLAT, FLAT_CATALOGUE, do, in_kitchen

STATIONS = [
    "stove", "pan", "pot", "fryer", "oven", "board", "knife", "sink", "fridge", "bin", "salt", "sugar",
    "counter", "side_counter", "pass", "ticket", *(f"{name}_supply" for name in (*FOODS, "plate")),
]  # fmt: skip


@pytest.mark.parametrize("name", ["compact", "spread", *(f"random-{n}" for n in range(25))])
def test_every_station_of_a_kitchen_can_be_reached(name):
    body = in_kitchen(name)
    for id in STATIONS:
        do(body, "walk", id)
        assert math.dist((body.x, body.y), body.scene.centre(id)[:2]) < 1.25, id


def test_the_spread_kitchen_takes_far_more_walking():
    times = []
    for body in (in_kitchen("compact"), in_kitchen("spread")):
        for id in ("fridge", "pan", "tomato_supply", "counter", "bun_supply", "board", "oven", "pass"):
            do(body, "walk", id)
        times.append(body.clock_ms)
    assert times[1] > 1.5 * times[0]


def test_a_seed_names_one_kitchen():
    assert kitchen_layout.__wrapped__("random-7") == kitchen_layout("random-7")
    assert len({kitchen_layout(f"random-{n}").things for n in range(20)}) == 20
    with pytest.raises(InputError, match="compact, spread, random-N or stocked-N"):
        kitchen_layout("galley")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("at: [3.5, 0], size", "at: [3, 0], size", "'study' and 'hall' overlap"),
        ("at: [3.5, 2.4]", "at: [3.2, 2.4]", "no wall has room for a door"),
        ("{id: laptop,", "{id: robot,", "unknown kind 'robot'"),
        ("{id: phone,", "{id: laptop,", "two things are called 'laptop'"),
        ("inside: chest", "inside: safe", "needs 'safe'"),
        ("inside: chest", "upon: chest", "no room for 'key' on 'chest'"),
        ("at: [1.7, 3.1]", "at: [3.2, 3.1]", "'desk' goes through a wall"),
        ("at: [1.2, 0.9]", "at: [1.7, 3.0]", "'chair' and 'desk' overlap"),
        ("at: [1.2, 0.9]", "at: [20, 0.9]", "needs a place in a room"),
        ("start: [1.5, 1.5]", "start: [1.7, 3.1]", "no room to stand"),
        ("floor: carpet", "floor: lava", "line 5"),
        ("size: [2, 3.5]", "size: [2, .nan]", "line 6"),
        ("colour: red", "colour: reddish", "colour"),
    ],
)
def test_a_bad_layout_is_refused_with_its_cause(tmp_path, old, new, cause):
    path = tmp_path / "flat.yaml"
    path.write_text(FLAT.read_text().replace(old, new))
    with pytest.raises(InputError, match=cause):
        Scene(read_yaml(path, Layout), FLAT_CATALOGUE)


def test_a_layout_saved_on_windows_reads_the_same(tmp_path):
    path = tmp_path / "flat.yaml"
    path.write_bytes(FLAT.read_text().replace("rooms:", "Rooms:").replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_yaml(path, Layout) == read_yaml(FLAT, Layout)

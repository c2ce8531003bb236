"""What the hands do, as pixels."""

import numpy as np
import pytest

from ivg_stream.common.chance import Dice
from ivg_stream.worlds.engine.colours import rgb
from ivg_stream.worlds.engine.render import frames
from ivg_stream.worlds.engine.render.stage import stage_of
from ivg_stream.worlds.home.apartments import apartment
from ivg_stream.worlds.home.catalogue import KINDS
from ivg_stream.worlds.home.house import House
from ivg_stream.worlds.protocol import Command
from tests.worlds.engine.support import begin, do, run_until


def at_home(*things):
    body = House(apartment("alder"), [], Dice()).body
    for kind in things:
        body.scene.add(kind, "counter", id=kind)
    return body


def picture(body):
    return frames.draw(body.scene, body.pose(), 640, 360)


def pixel_at(body, point):
    camera = frames.camera_of(body.pose())
    right, depth, up = (point - camera[:3, 3]) @ camera[:3, :3]
    scale = frames.focal_length(640, 360) / depth
    return round(179.5 - up * scale), round(319.5 + right * scale)


@pytest.mark.parametrize("source", [kind.id for kind in KINDS if kind.pours])
def test_what_is_poured_falls_into_the_mouth(source):
    body = at_home("mug", source)
    body.scene.paint("mug", "black")
    do(body, "grab", source)
    begin(body, "pour", to="mug", progress=0.7)
    stage, drawn = stage_of(body.scene.site), picture(body)
    y, x = pixel_at(body, body.scene.place("mug").point(stage.look(body.scene["mug"]).model.mouth))
    colour = np.array(rgb(stage.look(body.scene[source]).model.spout.colour))
    falling = ~drawn.mask(*body.scene.things)[y - 6 : y + 3, x - 5 : x + 6]
    assert falling.sum() >= 3 and drawn.mask("mug").sum() > 600
    assert np.abs(drawn.pixels[y - 6 : y + 3, x - 5 : x + 6][falling] - colour).max(1).min() < 60


def test_nothing_falls_while_a_pour_can_still_be_stopped():
    body = at_home("mug", "carton")
    do(body, "grab", "carton")
    begin(body, "pour", to="mug", progress=0.3)
    pieces = {False: set(), True: set()}
    while body.progress < 0.8:
        pieces[body.committed].add(len(picture(body).pieces))
        body.advance(200)
    assert len(pieces[False]) == 1 and pieces[True] == {count + 1 for count in pieces[False]}


def test_milk_lightens_tea():
    body, levels = at_home("mug", "teapot", "carton"), []
    for source in ("teapot", "carton"):
        do(body, "grab", source)
        do(body, "pour", to="mug")
        do(body, "put", to="counter")
        do(body, "walk", "mug")
        levels.append(
            picture(body).pixels[pixel_at(body, body.scene.place("mug").point((-0.012, 0, 0.09)))].mean()
        )
    assert levels[1] > levels[0] + 50


@pytest.mark.parametrize("box", ["fridge", "cupboard", "wardrobe", "washing_machine"])
def test_a_door_does_not_pass_through_what_is_held(box):
    body = at_home("carton")
    do(body, "grab", "carton")
    body.start(Command("put_inside", to=box))
    run_until(body, lambda: body.pose().focus == box)
    areas = []
    while body.pose().gesture == "open":
        areas.append(picture(body).mask("carton").sum())
        body.advance(50)
    assert min(areas) > 0.97 * max(areas)


@pytest.mark.parametrize(
    ("kind", "box"), [("teddy", "toy_chest"), ("plate", "dishwasher"), ("book", "dresser")]
)
def test_nothing_sticks_out_of_what_is_nearly_shut(kind, box):
    body = at_home()
    id = body.scene.add(kind, box, "in")
    do(body, "open", box)
    whole = picture(body).mask(id).sum()
    begin(body, "close", box)
    while body.pose().swing > 0.05:
        body.advance(10)
    assert body.pose().swinging and picture(body).mask(id).sum() < whole / 10


def test_an_open_leaf_at_the_eye_does_not_hide_the_room():
    body = at_home()
    door = next(door for door in body.scene.site.layout.doors if door.leaf)
    body.scene.change(door.id, "open")
    place = body.scene.place(door.id)
    (body.x, body.y, _), body.yaw = place.point((0.15 - door.width / 2, 0.4, 0)), place.yaw - 90
    assert not picture(body).mask(door.id).any()


def test_a_door_has_no_dashed_seams():
    """A dash is a pixel much darker than those on both sides of it."""
    body = at_home()
    door = next(id for id, thing in body.scene.things.items() if thing.kind.id == "door" and thing.closed)
    do(body, "walk", door)
    for turn in (-25, 0, 25):
        drawn = frames.draw(body.scene, body.pose()._replace(yaw=body.yaw + turn, pitch=0), 640, 360)
        blue, within = drawn.pixels[..., 2].astype(int), drawn.mask(door)
        dark = np.minimum(blue[:, :-2], blue[:, 2:]) - blue[:, 1:-1] > 25
        assert (dark & within[:, :-2] & within[:, 2:])[:250].sum() < 5

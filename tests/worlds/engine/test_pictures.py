import copy
import itertools
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from ivg_stream.worlds.engine.render import clusters, frames, kit, stage
from ivg_stream.worlds.engine.render.raster import pieces_seen
from ivg_stream.worlds.engine.view import SceneView
from ivg_stream.worlds.kitchen.catalogue import COOKABLE, FOODS, KINDS, PERISHABLE, SPICES, UNCUTTABLE
from ivg_stream.worlds.kitchen.models import MODELS
from ivg_stream.worlds.protocol import Command
from tests.worlds.engine.support import begin, do, in_flat, in_kitchen, random_command, run_until

TICKET = "\n".join(
    ["MUSHROOM BURGER", "bun, toasted", "patty", "mushroom, cooked", "onion, cut", "a", "b", "salt"]
)


def seen(body):
    return {percept.id: percept for percept in SceneView(body).sight().things}


def picture(body):
    return frames.draw(body.scene, body.pose(), 640, 360)


def changed_pixels(a, b):
    return int((np.abs(a.astype(int) - b).max(2) > 20).sum())


def shake(scene, spice, plate):
    """From a tin that is left where no frame of the plate shows it."""
    tin = scene.add(spice)
    scene.pour(tin, plate)
    scene.move(tin, "fridge", "in", (0, 0, 0.3))
    return tin


def triangles(body, id):
    return sum(len(piece.mesh.faces) for piece in picture(body).pieces if piece.owner == id)


def views_of_a_wander(body, seed, count):
    chance = random.Random(seed)
    for _ in range(count):
        body.start(random_command(body, chance))
        for _ in range(chance.randrange(5, 50)):
            body.advance(100)
        yield SceneView(body)


def test_every_kind_has_a_model():
    assert {kind.id for kind in KINDS} == set(MODELS)


@pytest.mark.parametrize("make", [in_kitchen, in_flat])
def test_a_view_gives_the_same_bytes_later_and_on_any_thread(make):
    taken = [(view, view.draw(320, 180), view.sight()) for view in views_of_a_wander(make(), 3, 40)]
    taken[0][0].scene.site.stage = None
    with ThreadPoolExecutor(3) as pool:
        again = list(pool.map(lambda each: (each[0].draw(320, 180), each[0].sight()), taken))
    for (_, pixels, sight), (pixels_again, sight_again) in zip(taken, again, strict=True):
        assert np.array_equal(pixels, pixels_again) and sight == sight_again


@pytest.mark.parametrize("make", [in_kitchen, in_flat])
def test_culling_by_clusters_changes_no_pixel(make, monkeypatch):
    def never_culled(vertices, faces):
        table = clusters.clusters_of(vertices, faces)
        table[:, clusters.HALF : clusters.HALF + 3], table[:, clusters.COSINE] = 1e6, -1
        return table

    def wander():
        make().scene.site.stage = None
        stage.look_of.cache_clear()
        return [(view.draw(333, 187).tobytes(), view.sight()) for view in views_of_a_wander(make(), 8, 40)]

    with monkeypatch.context() as patch:
        patch.setattr(kit, "clusters_of", never_culled)
        unculled = wander()
    assert wander() == unculled


def test_episodes_that_start_together_share_their_rooms_and_keep_them():
    with ThreadPoolExecutor(16) as pool:
        (site,) = {body.scene.site for body in pool.map(in_kitchen, ["random-77"] * 16)}
    built = stage.stage_of(site)
    for number in range(12):
        stage.stage_of(in_kitchen(f"random-{number}").scene.site)
    assert stage.stage_of(site) is built


@pytest.mark.parametrize("size", [(1, 1), (37, 23), (360, 640), (1280, 720)])
def test_any_size_can_be_drawn(size):
    pixels = SceneView(in_kitchen()).draw(*size)
    assert pixels.shape == (size[1], size[0], 3) and pixels.dtype == np.uint8


def test_no_pixel_falls_through_a_closed_room_and_sight_claims_only_what_is_drawn():
    for view in views_of_a_wander(in_kitchen("compact"), 5, 40):
        drawn = frames.draw(view.scene, view.pose, 640, 360)
        assert (pieces_seen(drawn.visible, 640, 360) < 0).sum() <= 2
        assert all(drawn.mask(percept.id).sum() >= 20 for percept in view.sight().things)


def test_edges_are_smoothed():
    """Pixels on an outline are mostly a blend of the two sides."""
    body = in_kitchen()
    do(body, "walk", "pan")
    red = picture(body).pixels[..., 0].astype(int)
    left, middle, right = red[:, :-2], red[:, 1:-1], red[:, 2:]
    share = ((middle - left) / np.where(right == left, 1, right - left))[np.abs(right - left) > 80]
    assert len(share) > 500 and ((share > 0.15) & (share < 0.85)).mean() > 0.35


def test_the_food_stays_in_view_while_its_heat_is_switched():
    body = in_kitchen()
    for heat in ("pan", "pot", "fryer", "oven"):
        food = body.scene.add("rice", heat)
        begin(body, "turn_on", heat)
        assert food in seen(body) and seen(body)[heat].focus
        run_until(body, lambda: body.doing is None)


def test_the_fridge_hides_its_contents_and_the_oven_shows_them():
    body = in_kitchen()
    do(body, "walk", "fridge")
    assert "closed" in seen(body)["fridge"].qualities and "patty_supply" not in seen(body)
    begin(body, "grab", "patty_supply", progress=0.3)
    assert seen(body)["patty_supply"].focus and seen(body)["patty_supply"].where == "fridge"
    assert SceneView(body).sight().gesture == "grab"
    body.interrupt()
    body.scene.add("bun", "oven")
    do(body, "walk", "oven")
    assert seen(body)["bun#1"].qualities == ("raw",)


def test_a_shut_door_hides_the_next_room():
    body = in_flat()
    do(body, "walk", value="hall")
    do(body, "close", "study_door")
    assert {percept.place for percept in seen(body).values()} == {"hall"}
    do(body, "open", "study_door")
    do(body, "wait")
    assert "chest" in seen(body)


@pytest.mark.parametrize("name", ["compact", "spread", "random-2", "random-3"])
def test_all_the_heat_can_be_watched_from_the_side_counter(name):
    body = in_kitchen(name)
    do(body, "walk", "side_counter")
    for heat in ("pan", "pot", "fryer", "oven"):
        food = body.scene.add("steak", heat)
        do(body, "look_at", heat)
        assert food in seen(body), heat


def test_smoke_shows_from_across_the_room():
    body = in_kitchen("spread")
    patty = body.scene.add("patty", "pan")
    do(body, "walk", "pass")
    do(body, "look_at", "pan")
    clear = picture(body).pixels
    assert patty not in seen(body)
    body.scene.change(patty, "smoking", remove=("raw",))
    assert "smoking" in seen(body)[patty].qualities
    assert changed_pixels(clear, picture(body).pixels) > 500


@pytest.mark.parametrize("food", FOODS)
def test_every_state_of_a_food_looks_different(food):
    body = in_kitchen()
    do(body, "walk", "pan")
    do(body, "look_at", "pan")
    heats = [("raw",), ("raw", "cooking"), ("done",), ("smoking",), ("burnt",)] if food in COOKABLE else [()]
    looks = []
    for heat, cut in itertools.product(heats, [()] if food in UNCUTTABLE else [(), ("cut",)]):
        twin = copy.deepcopy(body)
        twin.scene.change(twin.scene.add(food, "pan"), *heat, *cut, remove=("raw",))
        looks.append(((*heat, *cut), picture(twin).pixels[:260, 220:420]))
    for (first, a), (second, b) in itertools.combinations(looks, 2):
        assert changed_pixels(a, b) > 100, (first, second)


@pytest.mark.parametrize(
    ("id", "state"),
    [
        *((id, "running") for id in ("pan", "pot", "fryer", "oven")),
        ("plate#1", "salted"),
        ("plate#1", "sugared"),
    ],
)
def test_states_of_other_things_show(id, state):
    body = in_kitchen()
    body.scene.add("plate", "counter")
    do(body, "walk", id)
    before = picture(body).pixels
    body.scene.change(id, state)
    assert changed_pixels(before, picture(body).pixels) > 100


def test_every_spice_can_be_shaken_and_leaves_the_same_specks_on_the_food():
    body = in_kitchen()
    plate = body.scene.add("plate", "counter")
    food = body.scene.add("tortilla", plate)
    do(body, "walk", plate)
    plain, seasoned = picture(body), []
    for spice in SPICES:
        assert stage.look_of(MODELS[spice], text=spice).model.spout.grains
        twin = copy.deepcopy(body)
        shake(twin.scene, spice, plate)
        seasoned.append(picture(twin).pixels)
    assert all((each == seasoned[0]).all() for each in seasoned)
    speckled = np.abs(seasoned[0].astype(int) - plain.pixels).max(2) > 20
    assert speckled[plain.mask(food)].sum() > 50 > speckled[plain.mask(plate)].sum()
    # Shrunk to its slot, it would cover under a tenth.
    assert plain.mask(food).sum() > 0.16 * plain.mask(food, plate).sum()


def test_food_has_specks_only_from_what_was_shaken_while_it_was_on_the_plate():
    body = in_kitchen()
    scene, plate = body.scene, body.scene.add("plate", "counter")
    bun, patty = scene.add("bun", plate), scene.add("patty", "board")
    clean = {id: triangles(body, id) for id in (bun, patty)}
    cumin = shake(scene, "cumin", plate)
    dose = triangles(body, bun) - clean[bun]

    def doses():
        return [(triangles(body, id) - clean[id]) / dose for id in (bun, patty)]

    shake(scene, "sage", plate)
    scene.move(patty, plate)
    assert doses() == [2, 0]
    scene.move(cumin)
    assert doses() == [2, 0]
    scene.move(cumin, "board")
    shake(scene, "mace", plate)
    assert doses() == [3, 1]


@pytest.mark.parametrize("states", [(), ("cut",)])
@pytest.mark.parametrize("food", PERISHABLE)
def test_mould_shows_on_food_that_has_been_put_down(food, states):
    body = in_kitchen()
    id = body.scene.add(food, "board")
    body.scene.change(id, *states)
    do(body, "walk", "board")
    do(body, "look_at", "board")
    sound = picture(body).pixels
    body.scene.change(id, "spoiled")
    assert changed_pixels(sound, picture(body).pixels) > 25


@pytest.mark.parametrize(
    ("place", "bowl"), [("pot", False), ("pan", False), ("fryer", False), ("board", True)]
)
def test_rice_is_out_of_its_bowl_before_the_heat_is_on(place, bowl):
    body = in_kitchen()
    rice = body.scene.add("rice", place)
    do(body, "walk", place)
    do(body, "look_at", place)
    drawn = picture(body)
    red, _, blue = drawn.pixels[drawn.mask(rice)].astype(int).T
    assert len(red) > 500 and ((blue > red + 30).mean() > 0.1) == bowl


def test_a_full_plate_stays_in_view_while_it_is_carried():
    body = in_kitchen("spread")
    plate = body.scene.add("plate", "counter")
    foods = [
        body.scene.add(food, plate)
        for food in ("lettuce", "fish", "bun", "egg", "tortilla", "onion", "patty")
    ]
    do(body, "grab", plate)
    for command in (Command("walk", "fridge"), Command("raise"), Command("put", to="pass")):
        body.start(command)
        while body.doing:
            body.advance(250)
            assert {plate, *foods} <= set(seen(body))


@pytest.mark.parametrize("source", ["salt", "sugar", "knife", *(f"{food}_supply" for food in FOODS)])
def test_a_carried_thing_is_always_in_view(source):
    body = in_kitchen()
    id = do(body, "grab", source)
    body.start(Command("put", to="side_counter"))
    while body.held:
        assert seen(body)[id].held
        body.advance(200)


def test_text_is_read_only_from_near_enough():
    body = in_kitchen("spread")
    body.scene.write("ticket", TICKET)
    do(body, "walk", "pan")
    do(body, "look_at", "ticket")
    assert seen(body)["ticket"].text == ""
    do(body, "walk", "ticket")
    do(body, "look_at", "ticket")
    assert seen(body)["ticket"].text == TICKET


def test_pick_names_the_thing_at_a_point():
    body = in_kitchen()
    do(body, "walk", "sugar")
    ys, xs = np.nonzero(picture(body).mask("sugar"))
    view = SceneView(body)
    assert view.pick(xs.mean() / 640, ys.mean() / 360) == "sugar"
    assert view.pick(0.5, 0) is None and view.pick(2, float("nan")) is None

import random

import pytest

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.worlds.engine.verbs import VERBS
from ivg_stream.worlds.home.apartments import APARTMENTS, apartment, rooms_between
from ivg_stream.worlds.home.catalogue import KINDS
from ivg_stream.worlds.home.chores import built_in_chores
from ivg_stream.worlds.home.house import House
from ivg_stream.worlds.home.lexicon import FAMILIES, LEXICON
from ivg_stream.worlds.protocol import Command


def test_every_kind_that_can_be_spoken_of_has_a_name():
    names = {kind.id for kind in KINDS if "scenery" not in kind.can}
    assert len(names) >= 120
    assert names <= LEXICON.things.keys()
    assert {name for family in FAMILIES.values() for name in family} <= names


@pytest.mark.parametrize("name", [*APARTMENTS, "random-3", "random-850", "random-999"])
def test_all_furniture_can_be_walked_to(name):
    house = House(apartment(name), (), Dice())
    assert len(house.rooms) == 6
    for thing in house.scene.things.values():
        if "solid" in thing.kind.can:
            assert house.body.refusal(Command("walk", thing.id)) is None, thing.id


def test_a_seed_gives_one_apartment_and_another_seed_another():
    assert apartment.__wrapped__("random-5") == apartment("random-5")
    assert apartment("random-5").rooms != apartment("random-6").rooms


def test_the_way_between_rooms_follows_the_doors():
    assert rooms_between(apartment("maple"), "kitchen", "bathroom") == {
        "kitchen",
        "hall",
        "bedroom",
        "bathroom",
    }


def test_a_plan_too_small_for_its_furniture_is_refused():
    with pytest.raises(InputError, match="kitchen is too small"):
        apartment("tiny.yaml", "start: [1, 1]\nrooms: [{id: kitchen, at: [0, 0], size: [2, 2]}]")


@pytest.mark.parametrize("seed", range(5))
def test_random_verbs_never_put_a_thing_in_two_places_or_the_body_in_a_wall(seed):
    chance = random.Random(seed)
    house = House(apartment(APARTMENTS[seed]), list(built_in_chores().values())[3 * seed].props, Dice(seed))
    body, ids = house.body, set(house.scene.things)
    started = set()
    for _ in range(400):
        near = [
            id
            for id in sorted(ids)
            if house.scene.carried(id) or house.distance(id) < chance.choice((2, 2, 2, 9))
        ]
        verb = chance.choice([*VERBS, "grab", "grab", "forward", "push", "pull"])
        target = body.held if body.held and chance.random() < 0.6 else chance.choice(near or sorted(ids))
        to = chance.choice(near) if verb in ("put", "put_inside", "pour", "attach") else ""
        value = {"forward": str(chance.uniform(-2, 4)), "turn": str(chance.randint(-180, 180))}.get(verb, "")
        if body.start(Command(verb, target, to, value), 3):
            continue
        started.add(verb)
        for _ in range(chance.choice((2, 40, 40))):
            if body.doing:
                body.advance(200)
                assert not _in_a_wall(house), (verb, body.x, body.y)
        body.interrupt()
        things = house.scene.things
        assert set(things) == ids
        assert [id for id, thing in things.items() if thing.relation == "held"] == [body.held] * bool(
            body.held
        )
        slots = [(thing.parent, thing.at) for thing in things.values() if thing.parent]
        assert len(slots) == len(set(slots))
        assert all(house.scene.root(id).id in things for id in ids)
    assert len(started) >= 12


def _in_a_wall(house):
    layout, x, y = house.scene.site.layout, house.body.x, house.body.y
    in_doorway = any(max(abs(x - door.at[0]), abs(y - door.at[1])) < door.width / 2 for door in layout.doors)
    in_room = any(
        w + 0.1 < x < e - 0.1 and s + 0.1 < y < n - 0.1 for w, s, e, n in (r.inner for r in layout.rooms)
    )
    in_furniture = any(w < x < e and s < y < n for w, s, e, n in house.scene.obstacles().values())
    return in_furniture or not (in_room or in_doorway)

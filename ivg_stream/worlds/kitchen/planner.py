"""The cook's know-how: the next command, from any state of the kitchen, towards the order in their mind."""

from ivg_stream.worlds.engine.scene import Thing
from ivg_stream.worlds.kitchen.recipes import APPLIANCES, SEASONINGS, Portion
from ivg_stream.worlds.kitchen.room import Room
from ivg_stream.worlds.protocol import Command

WATCH_MS = "600"


def next_command(room: Room, order: tuple[Portion, ...]) -> Command:
    scene, held, plate, dish = room.scene, room.held, room.plate(), room.dish(order)
    remaining = order if dish.spoiled else dish.remaining
    in_progress = remaining if room.rush else remaining[:1]
    for appliance in APPLIANCES:
        if "running" in scene[appliance].states and not _needs_heat(room, appliance, in_progress):
            return Command("turn_off", appliance)
    if plate and held and held.id == plate.id:
        if dish.spoiled:
            return Command("put", plate.id, "bin")
        if not remaining and not dish.misplaced:
            return Command("put", plate.id, "pass" if not scene.contents("pass") else "counter")
        spot = next((id for id in ("counter", "side_counter") if scene.free_slot(id, "on")), "bin")
        return Command("put", plate.id, spot)
    if plate is None:
        return _fetch(room, "plate_supply", remaining)
    if dish.spoiled:
        return _fetch(room, plate.id, remaining)
    if dish.misplaced:
        return _fetch(room, dish.misplaced.id, remaining)
    if not remaining:
        return _fetch(room, next((thing.id for thing in scene.contents("pass")), plate.id), remaining)
    return _work_on(room, remaining, plate)


def item_for(room: Room, portion: Portion) -> Thing | None:
    """The loose item that is furthest on the way to being this portion."""
    loose = [item for item in room.items(portion.food) if not item.parent.startswith("plate#")]
    return max(
        (item for item in loose if room.can_become(item, portion)),
        key=lambda item: (room.heat_ms.get(item.id, 0), "cut" in item.states, item.id == room.body.held),
        default=None,
    )


def put_away(room: Room, thing: Thing, remaining: tuple[Portion, ...]) -> Command:
    scene = room.scene
    if home := scene.home(thing.id):
        return Command("put", thing.id, home.parent)
    if (
        thing.states == set(thing.kind.fresh)
        and thing.id not in room.heat_ms
        and not scene.contents(thing.id)
    ):
        return Command("put", thing.id, f"{thing.kind.id}_supply")
    keep = any(room.can_become(thing, portion) for portion in remaining) and scene.free_slot(
        "side_counter", "on"
    )
    return Command("put", thing.id, "side_counter" if keep else "bin")


def _needs_heat(room: Room, appliance: str, portions: tuple[Portion, ...]) -> bool:
    item = room.scene.things.get(room.cooking.get(appliance, ""))
    return item is not None and any(
        portion.heat == appliance
        and portion.cut == ("cut" in item.states)
        and room.can_become(item, portion)
        and not room.is_cooked(item, portion)
        for portion in portions
    )


def _fetch(room: Room, id: str, remaining: tuple[Portion, ...]) -> Command:
    return put_away(room, room.held, remaining) if room.held else Command("grab", id)


def _work_on(room: Room, remaining: tuple[Portion, ...], plate: Thing) -> Command:
    portion, held = remaining[0], room.held
    if portion.food in SEASONINGS:
        if held and held.id == portion.food:
            return Command("pour", to=plate.id)
        return _fetch(room, portion.food, remaining)
    item = item_for(room, portion)
    if item and portion.cut and "cut" not in item.states:
        station, work = "board", Command("cut", item.id)
    elif item and portion.heat and not room.is_cooked(item, portion):
        running = "running" in room.scene[portion.heat].states
        station = portion.heat
        work = Command("look_at", item.id, value=WATCH_MS) if running else Command("turn_on", station)
    else:
        station, work = plate.id if item else "board" if portion.cut else portion.heat, Command("wait")
    in_the_way = room.scene.contents(station) if station and station != plate.id else []
    if in_the_way and in_the_way[0] is not item:
        return _fetch(room, in_the_way[0].id, remaining)
    if item is None:
        return _fetch(room, f"{portion.food}_supply", remaining)
    if held is item:
        return Command("put", item.id, station)
    if item.parent != station or held:
        return _fetch(room, item.id, remaining)
    if (
        work.verb == "cut"
        and (knife := room.scene.home("knife"))
        and room.scene["knife"].parent != knife.parent
    ):
        return Command("grab", "knife")
    return work

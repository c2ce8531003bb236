"""The scene graph. Things never change in place, so a copy or a snapshot costs next to nothing."""

import copy
import threading
from collections.abc import Hashable
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.common.errors import InputError
from ivg_stream.worlds.engine.catalogue import Catalogue, Kind
from ivg_stream.worlds.engine.layout import HEADINGS, MAX_SPAN, WALL, Item, Layout
from ivg_stream.worlds.engine.paths import Floor, floor_of
from ivg_stream.worlds.engine.space import Place, Point, Rect, ahead, contains, overlap

Relation = Literal["on", "in", "attached", "held"]


class Thing(Struct, frozen=True, cache_hash=True):
    id: str
    kind: Kind
    size: Point
    parent: str = ""
    """Empty for a thing that is held, or that rests on the floor or a wall."""
    relation: Relation = "on"
    at: Point = (0, 0, 0)
    yaw: float = 0
    states: frozenset[str] = frozenset()
    """A state that starts with `_` cannot be seen."""
    colour: str = ""
    text: str = ""
    poured: tuple["Thing", ...] = ()
    """The things that have been poured into it. Only its picture depends on them."""

    @property
    def name(self) -> str:
        return self.kind.name or self.kind.supplies or self.kind.id

    @property
    def closed(self) -> bool:
        return "open" in self.kind.can and "open" not in self.states

    def __str__(self) -> str:
        return "the " + self.name.replace("_", " ")


class Scene:
    """Every thing, and where it is. Raises InputError for a layout that cannot be built."""

    def __init__(self, layout: Layout, catalogue: Catalogue) -> None:
        self.site = _site(layout, catalogue)
        self.things = self.site.things
        """By id. Replaced on every change: read it, never write to it."""
        self.memo: dict[Hashable, Any] = {}
        """For what is worked out from the things. Snapshots share it, until a change starts a new one."""
        self.held = ""
        self._made: dict[str, int] = {}
        self._places: dict[str, Place] = {}
        self._floor: Floor | None = None

    def __copy__(self) -> "Scene":
        twin = object.__new__(Scene)
        twin.__dict__.update(self.__dict__)
        return twin

    def __deepcopy__(self, memo: dict[int, object]) -> "Scene":
        return copy.copy(self)

    def __getitem__(self, id: str) -> Thing:
        return self.things[id]

    def __contains__(self, id: str) -> bool:
        return id in self.things

    def contents(self, id: str) -> list[Thing]:
        """What is directly on, in or attached to a thing, in the order that it got there."""
        return [thing for thing in self.things.values() if thing.parent == id]

    def ancestors(self, id: str) -> list[Thing]:
        """Its parent, that one's parent, and so on."""
        found = []
        while id := self.things[id].parent:
            found.append(self.things[id])
        return found

    def root(self, id: str) -> Thing:
        thing = self.things[id]
        while thing.parent:
            thing = self.things[thing.parent]
        return thing

    def carried(self, id: str) -> bool:
        return bool(self.held) and self.root(id).id == self.held

    def shut_in(self, id: str) -> list[Thing]:
        """The closed containers around a thing, the innermost first."""
        found, thing = [], self.things[id]
        while thing.parent:
            parent = self.things[thing.parent]
            if thing.relation == "in" and parent.closed:
                found.append(parent)
            thing = parent
        return found

    def hidden(self, id: str) -> bool:
        return any("clear" not in box.kind.can for box in self.shut_in(id))

    def home(self, id: str) -> Thing | None:
        """The thing as the layout has it."""
        return self.site.things.get(id)

    def place(self, id: str) -> Place:
        """Where a thing is. A carried thing is measured from the hand."""
        if place := self._places.get(id):
            return place
        thing = self.things[id]
        place = self.place_in(thing, thing.parent, thing.at, thing.yaw)
        self._places[id] = place
        return place

    def place_in(self, thing: Thing, parent: str, at: Point, yaw: float = 0) -> Place:
        """Where a thing would be, at a point of a parent."""
        if not parent:
            return Place(*at, yaw)
        base, fit = self.place(parent), self.things[parent].kind.fit
        scale = min(1, fit / max(thing.size[:2])) if fit else 1
        return Place(*base.point(at), base.yaw + yaw, base.scale * scale)

    def centre(self, id: str) -> Point:
        """The point to look at and reach for: a surface, the inside of a container, or else the middle."""
        thing = self.things[id]
        slots = thing.kind.inside or thing.kind.on
        if not slots:
            return self.place(id).point((0, 0, thing.size[2] / 2))
        x, y, z = (sum(axis) / len(slots) for axis in zip(*slots, strict=True))
        return self.place(id).point((x, y, z + 0.03))

    def room_of(self, id: str) -> str:
        place = self.place(id)
        room = self.site.layout.room_at(place.x, place.y)
        return room.id if room else ""

    def free_slot(self, parent: str, relation: Relation, id: str = "") -> Point | None:
        """Room on or in a parent. A thing that came from there gets its old place back."""
        kind = self.things[parent].kind
        taken = {thing.at for thing in self.contents(parent) if thing.id != id}
        home = self.home(id)
        if home and (home.parent, home.relation) == (parent, relation) and home.at not in taken:
            return home.at
        slots = kind.inside if relation == "in" else kind.on if relation == "on" else kind.mounts
        return next((slot for slot in slots if slot not in taken), None)

    def obstacles(self) -> dict[str, Rect]:
        return {
            thing.id: self.place(thing.id).footprint(thing.size)
            for thing in self.things.values()
            if "solid" in thing.kind.can and not thing.parent and thing.relation == "on"
        }

    @property
    def floor(self) -> Floor:
        if self._floor is None:
            layout = self.site.layout
            self._floor = floor_of(layout.rooms, layout.doors, tuple(sorted(self.obstacles().values())))
        return self._floor

    def add(self, kind: str, parent: str = "", relation: Relation = "held", id: str = "") -> str:
        """Make a thing, in the hand unless told where, and return its id, such as `tomato#2`."""
        if not id:
            self._made = {**self._made, kind: self._made.get(kind, 0) + 1}
            id = f"{kind}#{self._made[kind]}"
        if id in self.things:
            raise ValueError(f"there is already a thing called {id}")
        made = self.site.catalogue.kinds[kind]
        relation = self.relation_to(parent) if parent and relation == "held" else relation
        self._settle(
            Thing(id, made, made.size, states=frozenset(made.fresh), colour=made.colour), parent, relation
        )
        return id

    def remove(self, id: str) -> None:
        """Take away a thing and all that it holds."""
        gone = {id} | {other for other in self.things if any(a.id == id for a in self.ancestors(other))}
        self._rearranged(self.things[id])
        self._become({key: thing for key, thing in self.things.items() if key not in gone})

    def move(
        self, id: str, parent: str = "", relation: Relation = "held", at: Point | None = None, yaw: float = 0
    ) -> None:
        """Into the hand; to a free slot of a parent; or, with `on` and `at` alone, to the floor."""
        if parent and (parent == id or any(thing.id == id for thing in self.ancestors(parent))):
            raise ValueError(f"{id} cannot hold itself")
        relation = self.relation_to(parent) if parent and relation == "held" else relation
        self._settle(self.things[id], parent, relation, at, yaw)

    def relation_to(self, parent: str) -> Relation:
        """Where a thing goes when nobody says: on the parent, or in it if it has only an inside."""
        kind = self.things[parent].kind
        return "in" if kind.inside and not kind.on else "on"

    def change(self, id: str, *add: str, remove: tuple[str, ...] = ()) -> None:
        """Add and remove states."""
        thing = self.things[id]
        states = thing.states.difference(remove).union(add)
        if states != thing.states:
            self._become({**self.things, id: replace(thing, states=states)})

    def write(self, id: str, text: str) -> None:
        self._become({**self.things, id: replace(self.things[id], text=text)})

    def paint(self, id: str, colour: str) -> None:
        self._become({**self.things, id: replace(self.things[id], colour=colour)})

    def pour(self, source: str, id: str) -> None:
        thing, poured = self.things[id], replace(self.things[source], poured=())
        self.change(id, poured.kind.pours)
        if poured not in thing.poured:
            self._become({**self.things, id: replace(self.things[id], poured=(*thing.poured, poured))})

    def refit(self, id: str, kind: Kind) -> None:
        """Give a thing other slots, before anything is put in them."""
        self._become({**self.things, id: replace(self.things[id], kind=kind)})

    def _settle(
        self, thing: Thing, parent: str, relation: Relation, at: Point | None = None, yaw: float = 0
    ) -> None:
        if relation == "held":
            if self.held not in ("", thing.id):
                raise ValueError(f"the hands already hold {self.held}")
            at = (0, 0, 0)
        elif at is None:
            at = self.free_slot(parent, relation, thing.id) if parent else None
            if at is None:
                raise ValueError(f"there is no room for {thing.id} {relation} {parent or 'the floor'}")
        home = self.home(thing.id)
        if home and (home.parent, home.at) == (parent, at):
            yaw = home.yaw
        self._rearranged(thing)
        others = {key: other for key, other in self.things.items() if key != thing.id}
        self._become({**others, thing.id: replace(thing, parent=parent, relation=relation, at=at, yaw=yaw)})
        if relation == "held":
            self.held = thing.id

    def _become(self, things: dict[str, Thing]) -> None:
        self.things, self.memo = things, {}

    def _rearranged(self, thing: Thing) -> None:
        # Snapshots share the table of places, and keep the old one.
        self._places = {} if self.contents(thing.id) else dict(self._places)
        self._places.pop(thing.id, None)
        if self.held and self.held == thing.id:
            self.held = ""
        if "solid" in thing.kind.can:
            self._floor = None


class Site:
    """What never changes in an episode. Episodes in the same layout share one."""

    def __init__(self, layout: Layout, catalogue: Catalogue) -> None:
        self.layout = layout
        self.catalogue = catalogue
        self.things: dict[str, Thing] = {}
        self.stage: Any = None
        """The renderer's models and shade, kept here so that they last as long as any episode needs them."""
        self._check_rooms()
        for door in layout.doors:
            _, side = layout.wall_at(door.at, door.width)
            if door.leaf:
                kind, states = catalogue.kinds["door"], frozenset(["open"] if door.open else [])
                size = (door.width, *kind.size[1:])
                self._keep(
                    Thing(door.id, kind, size, "", "on", (*door.at, 0), HEADINGS[side], states, door.colour)
                )
        for number, window in enumerate(layout.windows, 1):
            yaw = HEADINGS[layout.wall_at(window.at, window.width)[1]]
            at = (*ahead(*window.at, yaw, -WALL - 0.025), window.sill)
            size = (window.width, 0.05, window.height)
            self._keep(Thing(f"window_{number}", catalogue.kinds["window"], size, at=at, yaw=yaw))
        for item in layout.things:
            self._keep(self._thing(item))
        self._check_floor()

    def _fault(self, cause: str) -> InputError:
        return InputError(f"{self.layout.name}: {cause}")

    def _keep(self, thing: Thing) -> None:
        if thing.id in self.things:
            raise self._fault(f"two things are called {thing.id!r}")
        self.things[thing.id] = thing

    def _thing(self, item: Item) -> Thing:
        kind = self.catalogue.kinds.get(item.kind or item.id)
        if kind is None:
            raise self._fault(f"{item.id!r} is of the unknown kind {item.kind or item.id!r}")
        ties: list[tuple[str, Relation, str]] = [
            (item.upon, "on", "on"), (item.inside, "in", "inside"), (item.attached, "attached", "mounts"),
        ]  # fmt: skip
        given = [tie for tie in ties if tie[0]]
        if len(given) > 1:
            raise self._fault(f"{item.id!r} can have only one of upon, inside and attached")
        parent, relation, slots = given[0] if given else ties[0]
        at = item.point
        if parent and parent not in self.things:
            raise self._fault(f"{item.id!r} needs {parent!r}, which must come before it")
        if parent and at is None:
            taken = {thing.at for thing in self.things.values() if thing.parent == parent}
            at = next((slot for slot in getattr(self.things[parent].kind, slots) if slot not in taken), None)
            if at is None:
                raise self._fault(f"there is no room for {item.id!r} {relation} {parent!r}")
        if at is None or not (parent or self.layout.room_at(at[0], at[1])):
            raise self._fault(f"{item.id!r} needs a place in a room")
        states, size = frozenset(item.states or kind.fresh), item.size or kind.size
        return Thing(
            item.id, kind, size, parent, relation, at, item.yaw, states, item.colour or kind.colour, item.text
        )

    def _check_rooms(self) -> None:
        rooms = self.layout.rooms
        for index, room in enumerate(rooms):
            for other in rooms[:index]:
                if other.id == room.id:
                    raise self._fault(f"two rooms are called {room.id!r}")
                if overlap(room.rect, other.rect):
                    raise self._fault(f"the rooms {other.id!r} and {room.id!r} overlap")
                if max(abs(a - b) for a, b in zip(room.rect, other.rect, strict=True)) > MAX_SPAN:
                    raise self._fault(f"the rooms span more than the limit of {MAX_SPAN} m")

    def _check_floor(self) -> None:
        layout = self.layout
        solids: dict[str, Rect] = {}
        for thing in self.things.values():
            if "solid" in thing.kind.can and not thing.parent:
                rect = Place(*thing.at, thing.yaw).footprint(thing.size)
                if not any(contains(room.rect, rect) for room in layout.rooms):
                    raise self._fault(f"{thing.id!r} goes through a wall")
                if clash := next((id for id, other in solids.items() if overlap(rect, other)), None):
                    raise self._fault(f"{thing.id!r} and {clash!r} overlap")
                solids[thing.id] = rect
        if not floor_of(layout.rooms, layout.doors, tuple(sorted(solids.values()))).free(*layout.start):
            raise self._fault(f"there is no room to stand at the start, {list(layout.start)}")


_recent_site = lru_cache(maxsize=8)(Site)
_BUILDING = threading.Lock()


def _site(layout: Layout, catalogue: Catalogue) -> Site:
    # Episodes that start together must get the same one, or each would build and light its own rooms.
    with _BUILDING:
        return _recent_site(layout, catalogue)

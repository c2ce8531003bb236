"""Models of what every layout has: floors, walls, ceilings, doors and windows."""

from collections.abc import Iterator

from ivg_stream.worlds.engine.colours import mixed
from ivg_stream.worlds.engine.layout import CEILING, HEADINGS, WALL, Layout, Room, Side
from ivg_stream.worlds.engine.render import textures
from ivg_stream.worlds.engine.render.kit import Model, ModelMaker, Paint, glowing, metal
from ivg_stream.worlds.engine.space import Place

DOOR_HEIGHT = 2.04
TILED_TO = 1.6
TRIM = "#f7f5f0"


def shell(layout: Layout, room: Room) -> Iterator[tuple[Model, Place]]:
    """A room's surfaces, each apart so that it can be culled."""
    west, south, east, north = room.rect
    (width, depth), x, y = room.size, (west + east) / 2, (south + north) / 2
    floor = Model()
    floor.patch = 0.22
    floor.panel((width, depth), _flooring(room), (0, -depth / 2, 0), (-90, 0, 0))
    yield floor, Place(x, y, 0)
    ceiling = Model()
    ceiling.patch = 0.3
    ceiling.panel((width, depth), "#fbfaf7", (0, depth / 2, CEILING), (90, 0, 0))
    ceiling.lathe([(0, -0.08), (0.14, -0.06), (0.22, 0)], glowing("#fffbea"), (0, 0, CEILING))
    yield ceiling, Place(x, y, 0)
    middles: dict[Side, tuple[float, float]] = {
        "north": (x, north),
        "east": (east, y),
        "south": (x, south),
        "west": (west, y),
    }
    for side, middle in middles.items():
        axis, way = (0 if side in ("north", "south") else 1), (1 if side in ("north", "west") else -1)
        gaps = sorted(
            ((door.at[axis] - middle[axis]) * way, door.width)
            for door in layout.doors
            if room.side_at(door.at, door.width) == side
        )
        yield _wall(room, room.size[axis], gaps), Place(*middle, 0, HEADINGS[side])


def _flooring(room: Room) -> Paint:
    match room.floor:
        case "boards":
            return Paint(room.floor_colour, textures.boards(), 1.3)
        case "carpet":
            return Paint(room.floor_colour, textures.mottle(0.06, 16), 0.5)
        case _:
            return Paint(
                room.floor_colour, textures.tiles(other=0.62 if room.floor == "checks" else 0.97), 0.66
            )


def _wall(room: Room, length: float, gaps: list[tuple[float, float]]) -> Model:
    m = Model()
    m.patch = 0.22
    tiled = TILED_TO if room.tile_colour else 0
    edges = [
        -length / 2,
        *(middle + way * width / 2 for middle, width in gaps for way in (-1, 1)),
        length / 2,
    ]
    for left, right in zip(edges[::2], edges[1::2], strict=True):
        width, x = right - left, (left + right) / 2
        if width < 0.001:
            continue
        if room.tile_colour:
            m.panel((width, tiled), Paint(room.tile_colour, textures.tiles(2, 4, True), 0.32), (x, -WALL, 0))
        m.panel((width, CEILING - tiled), room.wall_colour, (x, -WALL, tiled))
        m.box((width, 0.015, 0.09), TRIM, (x, -WALL - 0.0075, 0))
        m.blocks.append((x, -WALL / 2, CEILING / 2, width / 2, WALL / 2, CEILING / 2))
    for x, width in gaps:
        m.panel((width, CEILING - DOOR_HEIGHT), room.wall_colour, (x, -WALL, DOOR_HEIGHT))
        m.box((width + 0.12, WALL + 0.02, 0.07), TRIM, (x, -WALL / 2 - 0.01, DOOR_HEIGHT - 0.01))
        for way in (-1, 1):
            m.box(
                (0.07, WALL + 0.02, DOOR_HEIGHT - 0.01),
                TRIM,
                (x + way * (width / 2 + 0.025), -WALL / 2 - 0.01, 0),
            )
    return m


def door(m: Model) -> None:
    width, _, height = m.size
    m.shadow, m.patch = "", 0.5
    with m.opening((-width / 2 + 0.03, 0, 0), (0, 0, 92)):
        m.box((width, 0.04, height), m.colour)
        for way in (-1, 1):
            for z, tall in ((0.18, 0.65), (1.02, 0.84)):
                m.box((width - 0.26, 0.006, tall), mixed(m.colour, "#000000", 0.14), (0, way * 0.02, z))
                m.box((width - 0.31, 0.02, tall - 0.05), m.colour, (0, way * 0.02, z + 0.025), 0.009)
            handle = [(0.0, 0.0, 0.0), (0, way * 0.06, 0), (-0.02, way * 0.07, 0), (-0.12, way * 0.07, 0)]
            m.rod(handle, 0.011, metal("#c9a85c"), (width / 2 - 0.07, 0, 1))


def window(m: Model) -> None:
    width, _, height = m.size
    m.shadow, m.patch = "", 0.5
    m.panel((width, height), glowing(texture=textures.garden()), (0, 0.018, 0))
    for x, thick in ((-width / 2 + 0.025, 0.05), (0, 0.03), (width / 2 - 0.025, 0.05)):
        m.box((thick, 0.04, height), TRIM, (x, 0, 0))
    for z, thick in ((0, 0.05), (height * 0.58, 0.025), (height - 0.05, 0.05)):
        m.box((width - 0.002, 0.036, thick), TRIM, (0, 0, z))
    m.box((width + 0.04, 0.09, 0.025), TRIM, (0, -0.02, -0.025), 0.006)


MODELS: dict[str, ModelMaker] = {"door": door, "window": window}

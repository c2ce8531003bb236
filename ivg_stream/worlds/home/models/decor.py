"""Plants, rugs, and what hangs on walls."""

from ivg_stream.worlds.engine.render import rooms, textures
from ivg_stream.worlds.engine.render.kit import ORIGIN, Model, Paint, circle, glossy, glowing
from ivg_stream.worlds.engine.space import Point
from ivg_stream.worlds.home.models import pictures
from ivg_stream.worlds.home.models.parts import (
    BRASS,
    PAPER,
    SIDES,
    STEEL,
    WALNUT,
    WATER,
    bar,
    cloth,
    flat,
    paler,
    ring,
    tint,
)
from ivg_stream.worlds.kitchen.models import appliances as kitchen_appliances
from ivg_stream.worlds.kitchen.models import furniture as kitchen_furniture
from ivg_stream.worlds.kitchen.models import skins

GREENS = ("#3f7f43", "#549a4e", "#2f6b3c")


def _pot(m: Model, radius: float, height: float) -> None:
    wet, m.mouth = "watered" in m.states, (radius * 0.4, -radius * 0.4, height)
    wall = [(radius * 0.72, 0), (radius * 0.93, height * 0.8), (radius, height * 0.8), (radius, height)]
    m.lathe([*wall, (radius * 0.9, height)], tint(m, "#c46f48"), sides=12)
    m.lathe([(radius * 0.9, height), (0, height * 0.97)], glossy("#1f140c") if wet else "#b99c74", sides=12)
    m.lathe([(radius, 0), (radius * 1.3, 0.012), (0, 0.01)], glossy(WATER) if wet else "#d9d2c4", sides=12)
    # Leaves hide much of the soil, so drops hang on them as well.
    for index, (x, y, _) in enumerate(circle(radius * 0.95, 9) if wet else ()):
        drop = (radius * 0.24, radius * 0.24, radius * 0.36)
        m.ball(drop, glossy("#6cc4ff"), (x, y, m.size[2] * (0.55 + index % 3 * 0.11)), sides=5)


def _leaf(m: Model, length: float, at: Point, lean: float, turn: float) -> None:
    with m.moved(at, (0, lean, turn)):
        m.ball((0.008, length * 0.45, length), Paint(m.chance.choice(GREENS), finish=0.4), sides=6)


def plant(m: Model) -> None:
    _pot(m, 0.17, 0.3)
    bar(m, [(0, 0, 0.28), (0.015, 0, 0.6), (0, 0, 0.88)], 0.012, "#6a4a2a")
    for index in range(20):
        _leaf(m, 0.26, (0, 0, 0.45 + index * 0.021), 68 - index * 2.8, index * 137)


def houseplant(m: Model) -> None:
    _pot(m, 0.07, 0.11)
    for index in range(10):
        _leaf(m, 0.13 + index * 0.009, (0, 0, 0.11), 48 - index * 4.6, index * 137)


def cactus(m: Model) -> None:
    _pot(m, 0.055, 0.08)
    skin = Paint(texture=skins.freckled("#4a9450", "#e9f0c8", 70, 3))
    m.rod([(0, 0, 0.08), (0, 0, 0.215)], 0.023, skin)
    for way, z in ((-1, 0.125), (1, 0.15)):
        m.rod([(0, 0, z), (way * 0.042, 0, z + 0.006), (way * 0.05, 0, z + 0.05)], 0.013, skin, sides=6)


def flowers(m: Model) -> None:
    for index, (x, y, _) in enumerate((*circle(0.06, 5), ORIGIN)):
        z = 0.27 + index % 2 * 0.03 + 0.035 * (index == 5)
        m.rod([(-x / 5, -y / 5, 0), (0, 0, 0.1), (x, y, z)], 0.0035, GREENS[0], sides=4)
        with m.moved((x, y, z), (35 - y * 400, x * 500, 0)):
            for turn in (0, 60, 120):
                m.ball((0.075, 0.026, 0.012), tint(m, "#ec5f8a"), turn=(0, 0, turn), sides=6)
            m.ball(0.022, "#f5c93a", sides=5)
    for turn in (0, 120, 240):
        _leaf(m, 0.11, (0, 0, 0.13), 35, turn)
    ring(m, 0.01, 0.006, PAPER, (0, 0, 0.1))


def rug(m: Model) -> None:
    m.shadow, m.patch = "", 0.15
    flat(m, m.size[:2], Paint(paler(m.colour, 0.3), pictures.carpet()), (0, 0, 0.006))


def doormat(m: Model) -> None:
    m.shadow = ""
    flat(m, m.size[:2], "#4a3826", (0, 0, 0.005))
    flat(m, (m.size[0] - 0.08, m.size[1] - 0.08), Paint("#b98f56", textures.weave(), 0.05), (0, 0, 0.008))


def picture(m: Model) -> None:
    width, depth, height = m.size
    m.box(m.size, WALNUT)
    m.panel((width - 0.05, height - 0.05), PAPER, (0, -depth / 2 - 0.002, 0.025))
    m.panel(
        (width - 0.13, height - 0.13), Paint(texture=pictures.landscape()), (0, -depth / 2 - 0.004, 0.065)
    )


def mirror(m: Model) -> None:
    width, depth, height = m.size
    m.box(m.size, BRASS, r=0.012)
    m.panel((width - 0.05, height - 0.05), glowing("#c9dae2"), (0, -depth / 2 - 0.002, 0.025))
    for x, thick in ((-0.16, 0.05), (-0.06, 0.02)):
        m.panel((thick, 0.42), glowing("#e9f3f7"), (x, -depth / 2 - 0.004, 0.22), (0, 32, 0))


def window(m: Model) -> None:
    width, _, height = m.size
    rooms.window(m)
    bar(
        m,
        [(-width / 2 - 0.08, -0.05, height + 0.07), (width / 2 + 0.08, -0.05, height + 0.07)],
        0.012,
        WALNUT,
    )
    for way in SIDES:
        for fold in range(3):
            x = way * (width / 2 + 0.03 - fold * 0.06)
            m.disc(0.034, height + 0.1, cloth("#d9b98c"), (x, -0.05, -0.04), sides=5)


def clock(m: Model) -> None:
    kitchen_furniture.clock(m)


def wall_cupboard(m: Model) -> None:
    m.colour = "#7f9c94"
    kitchen_furniture.cupboard(m)


def hood(m: Model) -> None:
    kitchen_appliances.hood(m)


def towel_rail(m: Model) -> None:
    bar(m, [(-0.29, 0.05, 0.52), (-0.29, -0.02, 0.52), (0.29, -0.02, 0.52), (0.29, 0.05, 0.52)], 0.01, STEEL)
    m.box((0.38, 0.04, 0.52), cloth("#e9e3d5"), (0, -0.02, 0.02), 0.018)
    for z in (0.08, 0.12):
        m.panel((0.36, 0.016), "#8fa6b4", (0, -0.042, z))

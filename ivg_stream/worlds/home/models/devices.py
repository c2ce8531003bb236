"""Small appliances, lamps and screens."""

from ivg_stream.worlds.engine.render import textures
from ivg_stream.worlds.engine.render.kit import (
    ORIGIN,
    Model,
    Paint,
    arc,
    circle,
    glossy,
    glowing,
    metal,
    rounded,
)
from ivg_stream.worlds.engine.render.textures import Texture
from ivg_stream.worlds.engine.space import Point, Spot
from ivg_stream.worlds.home.models import pictures
from ivg_stream.worlds.home.models.parts import (
    ALONG,
    BLACK,
    BRASS,
    CHINA,
    CORNERS,
    FACING,
    SIDES,
    STEEL,
    bar,
    dot,
    flat,
    halo,
    pilot,
    ring,
    running,
    small_print,
    steams,
    tint,
)

DARK_GLASS = glossy("#15171c")


def _screen(m: Model, size: Spot, at: Point, picture: Texture) -> None:
    lit = bool(m.states & {"running", "ringing"})
    if not m.text:
        m.panel(size, glowing(texture=picture) if lit else DARK_GLASS, at)
        return
    m.label(m.text, size, at, paper="#ffffff" if lit else "#e6eaee", lit=True)
    if lit:
        m.panel((size[0] + 0.01, size[1] + 0.008), glowing("#3f9bf0"), (at[0], at[1] + 0.0006, at[2] - 0.004))


def tv(m: Model) -> None:
    width, _, height = m.size
    m.box((0.4, 0.17, 0.015), BLACK)
    m.box((0.08, 0.03, 0.1), BLACK, (0, 0.02, 0))
    m.box((width, 0.035, height - 0.07), "#34363b", (0, 0, 0.07), 0.008)
    _screen(m, (width - 0.04, height - 0.11), (0, -0.02, 0.09), pictures.landscape())


def laptop(m: Model) -> None:
    width, depth, height = m.size
    shell = metal(tint(m, "#b9bdc4"))
    m.shadow = "square"
    m.box((width, depth - 0.03, 0.014), shell, (0, -0.015, 0), 0.005)
    flat(m, (width - 0.04, 0.1), Paint("#4a4d55", textures.tiles(16, 4, other=0.55)), (0, 0.02, 0.015))
    flat(m, (0.1, 0.055), "#8d9198", (0, -0.08, 0.015))
    with m.moved((0, depth / 2 - 0.035, 0.012), (-10, 0, 0)):
        m.box((width, 0.008, height - 0.01), shell, (0, 0.006, 0))
        _screen(m, (width - 0.024, height - 0.036), (0, 0, 0.014), pictures.icons(6, 4))


def _propped(m: Model, width: float, picture: Texture) -> None:
    height = m.size[2]
    m.box((width * 0.5, 0.004, height * 0.6), STEEL, (0, m.size[1] / 2, 0), turn=(18, 0, 0))
    x = width / 2
    with m.moved((0, -0.025, 0), (-14, 0, 0)):
        quarter = [(x - 0.014 + a, height / 2 - 0.014 + b) for a, _, b in arc(0.014, 0, 90, 3)]
        edge = [(a * p, b * q) for a, b in CORNERS for p, q in quarter[:: int(a * b)]]
        m.slab(edge, 0.009, glossy(m.colour), (0, 0.011, height / 2), 0.002, FACING)
        dot(m, 0.006, "#8d9198", (0, 0.002, 0.011), 0.001)
        m.panel((0.02, 0.003), BLACK, (0, 0, height - 0.009))
        _screen(m, (width - 0.018, height - 0.036), (0, 0, 0.022), picture)


def tablet(m: Model) -> None:
    _propped(m, m.size[0], pictures.icons(5, 4))


def phone(m: Model) -> None:
    _propped(m, m.size[0] + 0.04 * bool(m.text), pictures.icons(3, 5))
    if "ringing" in m.states:
        for radius in (0.1, 0.125):
            for start in (10, 130):
                m.rod(arc(radius, start, start + 40, 3), 0.004, glowing("#2fd060"), (0, 0, 0.1), sides=4)


def charger(m: Model) -> None:
    m.box((0.22, 0.14, 0.029), tint(m, "#f1f1ee"), r=0.012)
    glow = glowing("#2fe86a") if running(m) else Paint("#5a5d63")
    ring(m, 0.055, 0.005, glow, (0, 0, 0.028))
    m.panel((0.17, 0.014), glow, (0, -0.0715, 0.008))
    for turn in (0, 180):
        m.slab(
            [(-0.004, -0.006), (0.012, -0.006), (0.008, 0.04), (-0.02, -0.006)],
            0.002,
            "#e8b020",
            (0, 0, 0.029),
            turn=(0, 0, turn),
        )
    bar(m, [(0.1, 0.02, 0.01), (0.135, 0.03, 0.005), (0.13, 0.08, 0.005), (0.06, 0.1, 0.005)], 0.004, BLACK)


def kettle(m: Model) -> None:
    shell = glossy(tint(m, "#c9473c"))
    m.disc(0.082, 0.025, glowing("#4fb4ff") if running(m) else BLACK)
    m.lathe([(0.08, 0.025), (0.078, 0.08), (0.058, 0.2), (0.04, 0.218), (0, 0.222)], shell, sides=16)
    m.rod([(-0.055, 0, 0.15), (-0.1, 0, 0.2)], (0.028, 0.011), shell)
    m.rod([(0.05, 0, 0.195), (0.11, 0, 0.19), (0.118, 0, 0.11), (0.08, 0, 0.05)], 0.012, BLACK, sides=6)
    m.ball(0.024, BLACK, (0, 0, 0.218), sides=6)
    m.box(
        (0.026, 0.01, 0.1),
        glowing("#4fb4ff") if running(m) else "#4a5058",
        (0, -0.076, 0.075),
        turn=(-9.5, 0, 0),
    )
    steams(m)


def toaster(m: Model) -> None:
    m.box((0.25, 0.16, 0.02), BLACK)
    m.box((0.26, 0.17, 0.155), metal(tint(m, "#d0d4d8")), (0, 0, 0.012), 0.035)
    for y in (-0.03, 0.03):
        flat(m, (0.18, 0.034), glowing("#ff5a14") if running(m) else "#18181a", (0, y, 0.168))
        m.box((0.11, 0.013, 0.06), "#d9a35c", (0, y, 0.118 if running(m) else 0.145), 0.006)
    m.box((0.03, 0.04, 0.014), BLACK, (0.14, 0, 0.05 if running(m) else 0.12))
    dot(m, 0.018, BLACK, (-0.04, -0.085, 0.07), 0.01)
    pilot(m, (0.04, -0.085, 0.07), 0.018)
    steams(m)


def coffee_maker(m: Model) -> None:
    shell = glossy(tint(m, "#2c2d31"))
    m.box((0.21, 0.25, 0.035), shell, r=0.01)
    m.box((0.21, 0.09, 0.3), shell, (0, 0.08, 0.02), 0.01)
    m.box((0.21, 0.24, 0.09), shell, (0, 0, 0.25), 0.018)
    m.panel((0.17, 0.05), STEEL, (0, -0.1215, 0.27))
    pilot(m, (0, -0.122, 0.295), 0.018)
    with m.moved((0, -0.04, 0.035)):
        m.lathe(
            [(0.06, 0), (0.075, 0.03), (0.072, 0.07)],
            glossy("#4a2812" if running(m) else "#c4d6de"),
            sides=14,
        )
        m.lathe([(0.072, 0.07), (0.05, 0.125), (0.055, 0.14), (0, 0.14)], glossy("#c4d6de"), sides=14)
        m.rod(arc(0.045, -80, 100, 5), 0.008, BLACK, (0.07, -0.02, 0.08), sides=5)
        m.lathe([(0, 0.17), (0.03, 0.17), (0.06, 0.215)], STEEL, sides=10)
    steams(m)


def blender(m: Model) -> None:
    m.lathe([(0.085, 0), (0.08, 0.04), (0.058, 0.125), (0, 0.125)], glossy(tint(m, "#5a5e66")), sides=14)
    pilot(m, (0, -0.078, 0.055), 0.019)
    whirl = glowing("#ff6f9c", textures.mottle(0.15, 6)) if running(m) else glossy("#c9dfe8")
    m.lathe([(0.045, 0.125), (0.068, 0.3)], whirl, sides=12)
    m.lathe([(0.068, 0.3), (0.072, 0.34)], glossy("#c9dfe8"), sides=12)
    m.lathe([(0.075, 0.34), (0.075, 0.358), (0.025, 0.36), (0.025, 0.38), (0, 0.38)], BLACK, sides=12)
    bar(m, [(0.065, 0, 0.32), (0.11, 0, 0.31), (0.1, 0, 0.2), (0.052, 0, 0.18)], 0.009, BLACK)


def rice_cooker(m: Model) -> None:
    m.lathe([(0.1, 0), (0.125, 0.03), (0.128, 0.16)], glossy(tint(m, "#f1ede2")), sides=16)
    m.lathe([(0.132, 0.16), (0.13, 0.175), (0.08, 0.205), (0, 0.213)], STEEL, sides=16)
    m.rod(arc(0.03, 0, 180, 4), 0.008, BLACK, (0, 0, 0.208), sides=5)
    m.box((0.09, 0.02, 0.085), "#8d9198", (0, -0.122, 0.035), 0.008)
    pilot(m, (0, -0.132, 0.08), 0.02)
    for way in SIDES:
        m.box((0.03, 0.07, 0.016), BLACK, (way * 0.135, 0, 0.13))
    steams(m)


def radio(m: Model) -> None:
    m.box((0.26, 0.11, 0.15), glossy(tint(m, "#4f8f8a")), r=0.018)
    dot(m, 0.052, Paint("#d9cdb0", textures.weave(), 0.03), (-0.06, -0.055, 0.075), sides=14)
    m.panel((0.1, 0.05), glowing("#ffc830") if running(m) else "#3a3630", (0.06, -0.0565, 0.08))
    for x in (0.035, 0.085):
        dot(m, 0.016, STEEL, (x, -0.055, 0.045), 0.012)
    bar(m, [(-0.08, 0, 0.15), (-0.07, 0, 0.185), (0.07, 0, 0.185), (0.08, 0, 0.15)], 0.006, BLACK)
    bar(m, [(0.1, 0.03, 0.15), (0.16, 0.03, 0.3)], 0.003, STEEL)


def _shade(m: Model, radius: float, height: float) -> None:
    paint, top = glowing("#ffe98f") if running(m) else Paint("#b9ae9a"), m.size[2]
    wall = [(radius, top - height), (radius * 0.62, top)]
    m.lathe([(0, top - height + 0.02), *wall, (0, top - 0.02)], paint, sides=16)
    halo(m, radius * 2.9, (0, 0, top - height * 0.6))


def lamp(m: Model) -> None:
    base = [(0.05, 0), (0.075, 0.06), (0.06, 0.13), (0.015, 0.19), (0.01, 0.28)]
    m.lathe(base, glossy(tint(m, "#4f7f9a")), sides=12)
    _shade(m, 0.12, 0.18)


def floor_lamp(m: Model) -> None:
    m.lathe([(0.15, 0), (0.15, 0.02), (0.014, 0.04), (0.012, 1.36)], BRASS, sides=12)
    _shade(m, 0.19, 0.3)


def candle(m: Model) -> None:
    m.disc(0.045, 0.012, BRASS, sides=12)
    m.disc(0.032, 0.11, tint(m, "#f4e6c4"), (0, 0, 0.012), sides=12)
    m.disc(0.002, 0.016, BLACK, (0, 0, 0.122), sides=4)
    if running(m):
        m.lathe([(0, 0.126), (0.014, 0.144), (0.009, 0.166), (0, 0.195)], glowing("#ff9d14"), sides=8)
    halo(m, 0.1, (0, 0, 0.158))


def printer(m: Model) -> None:
    m.box((0.42, 0.3, 0.14), tint(m, "#d9dadc"), r=0.015)
    m.box((0.41, 0.29, 0.02), "#4a4d53", (0, 0, 0.14), 0.008)
    m.box((0.22, 0.004, 0.13), "#ffffff", (0, 0.12, 0.14), turn=(-18, 0, 0))
    m.panel((0.27, 0.045), BLACK, (-0.03, -0.1515, 0.035))
    m.box((0.25, 0.07, 0.006), "#4a4d53", (-0.03, -0.18, 0.032))
    m.panel((0.07, 0.045), glowing("#3dff7a") if running(m) else BLACK, (0.155, -0.1515, 0.075))
    if running(m):
        flat(m, (0.21, 0.13), glowing(texture=small_print()), (-0.03, -0.21, 0.05))


def fan(m: Model) -> None:
    shell = tint(m, "#e9ebec")
    m.lathe([(0.17, 0), (0.16, 0.025), (0.02, 0.05), (0.016, 0.92)], shell, (0, 0.04, 0), sides=12)
    m.ball((0.12, 0.18, 0.12), shell, (0, 0.05, 0.88), sides=8)
    with m.moved((0, -0.06, 0.94), FACING):
        ring(m, 0.205, 0.009, shell, ORIGIN)
        m.disc(0.035, 0.05, shell, sides=10)
        for x, y, _ in circle(0.205, 12):
            m.rod([(x, y, 0), (x * 0.7, y * 0.7, 0.04), (0, 0, 0.045)], 0.002, STEEL, sides=3)
        if running(m):
            with m.sheer(0.65):
                m.disc(0.19, 0.004, glowing("#6cb8f0"))
            for x, y, _ in circle(0.15, 5):
                m.rod(
                    [(x, y, 0.04), (x + 0.03, y + 0.03, 0.12), (x + 0.02, y + 0.07, 0.22)],
                    0.007,
                    "red",
                    sides=4,
                )
        for turn in () if running(m) else (0, 120, 240):
            m.slab(rounded([(0, 0), (0.17, -0.1), (0.21, 0.07)]), 0.004, "#3f82c4", turn=(0, 0, turn))
    pilot(m, (0, 0.015, 0.7))


def heater(m: Model) -> None:
    m.box((0.56, 0.16, 0.56), tint(m, "#e4e2dc"), (0, 0, 0.05), 0.03)
    m.panel((0.46, 0.36), glowing("#c2300a") if running(m) else "#3d3f44", (0, -0.082, 0.11))
    for index in range(5):
        m.box(
            (0.44, 0.012, 0.026),
            glowing("#ffb030") if running(m) else STEEL,
            (0, -0.088, 0.135 + index * 0.07),
        )
    for way in SIDES:
        m.box((0.05, 0.24, 0.05), BLACK, (way * 0.2, 0, 0))
    dot(m, 0.025, BLACK, (0.18, -0.08, 0.53), 0.015)
    pilot(m, (0.1, -0.08, 0.53))


def vacuum(m: Model) -> None:
    shell = glossy(tint(m, "#8a4fa8"))
    m.box((0.32, 0.2, 0.08), shell, (0, -0.05, 0.005), 0.03)
    m.panel((0.25, 0.03), glowing("#fff6a0") if running(m) else BLACK, (0, -0.152, 0.03))
    m.rod([(0, 0.04, 0.16), (0, 0.06, 0.58)], 0.075, shell, sides=10)
    m.disc(0.082, 0.2, glowing("#6cd0ff") if running(m) else glossy("#a9b4bc"), (0, 0.045, 0.26), sides=12)
    bar(m, [(0, 0.07, 0.6), (0, 0.1, 0.98)], 0.015, STEEL)
    ring(m, 0.055, 0.014, BLACK, (0, 0.1, 1.03), FACING)
    bar(m, [(0.06, 0.08, 0.15), (0.13, 0.08, 0.3), (0.13, 0.08, 0.62), (0.04, 0.08, 0.7)], 0.016, BLACK)
    for way in SIDES:
        m.disc(0.055, 0.03, BLACK, (way * 0.11 - 0.015, 0.08, 0.055), ALONG, 10)


def iron(m: Model) -> None:
    sole = [(-0.125, 0), (-0.08, -0.04), (0, -0.06), (0.12, -0.058), (0.12, 0.058), (0, 0.06), (-0.08, 0.04)]
    m.slab(sole, 0.016, glowing("#ff5a1f") if running(m) else STEEL)
    m.slab([(x * 0.95, y * 0.92) for x, y in sole], 0.055, glossy(tint(m, "#3f8fc4")), (0, 0, 0.016), 0.014)
    m.rod([(-0.06, 0, 0.06), (-0.03, 0, 0.125), (0.08, 0, 0.13), (0.1, 0, 0.06)], 0.017, CHINA)
    pilot(m, (0.03, -0.055, 0.043), 0.013)
    steams(m)


def hair_dryer(m: Model) -> None:
    shell = glossy(tint(m, "#d9588c"))
    m.lathe(
        [(0, 0), (0.04, 0.01), (0.045, 0.06), (0.03, 0.16)], shell, (0.1, 0, 0.155), (0, -90, 0), sides=12
    )
    nozzle = glowing("#ff6a1f") if running(m) else BLACK
    m.lathe([(0.031, 0.16), (0.026, 0.21), (0, 0.21)], nozzle, (0.1, 0, 0.155), (0, -90, 0), sides=12)
    m.rod([(0.045, 0, 0.14), (0.07, 0, 0.02)], 0.02, shell)
    pilot(m, (0.055, -0.02, 0.085), 0.01)
    for z in (-0.03, 0, 0.03) if running(m) else ():
        bar(m, [(-0.12, 0, 0.155 + z / 2), (-0.2, 0, 0.155 + z * 1.4)], 0.004, glowing("#ffb070"))

"""Small things that get lost, and tools."""

from ivg_stream.worlds.engine.render import textures
from ivg_stream.worlds.engine.render.kit import ORIGIN, Model, Paint, arc, glossy, metal
from ivg_stream.worlds.home.models import pictures
from ivg_stream.worlds.home.models.parts import (
    ALONG,
    BLACK,
    BRASS,
    CHINA,
    FACING,
    OAK,
    PAPER,
    SIDES,
    STEEL,
    WALNUT,
    bar,
    darker,
    dot,
    flat,
    paler,
    ring,
    tint,
)
from ivg_stream.worlds.kitchen.models import skins
from ivg_stream.worlds.kitchen.models import tools as kitchen_tools


def keys(m: Model) -> None:
    m.shadow = ""
    ring(m, 0.018, 0.003, STEEL, (-0.015, 0, 0.006))
    m.box((0.04, 0.028, 0.012), glossy(tint(m, "#c9473c")), (-0.048, 0, 0), 0.005)
    for turn, paint in ((-35, BRASS), (5, metal("#8d9198")), (45, BRASS)):
        with m.moved((-0.015, 0, 0.003), (0, 0, turn)):
            m.disc(0.014, 0.005, paint, (0.026, 0, 0), sides=8)
            m.box((0.05, 0.008, 0.005), paint, (0.06, 0, 0))
            for x in (0.066, 0.079):
                m.box((0.006, 0.008, 0.005), paint, (x, -0.007, 0))


def wallet(m: Model) -> None:
    leather = tint(m, "#6f4426")
    m.box((0.1, 0.03, 0.002), "#8fbf88", (-0.005, 0.045, 0.012), turn=(0, 0, 6))
    for z in (0, 0.014):
        m.box((0.13, 0.09, 0.013), Paint(leather, finish=0.3), (0, -0.005, z), 0.006)
    m.box((0.04, 0.028, 0.029), darker(leather), (0.047, -0.005, 0), 0.005)
    m.disc(0.007, 0.003, BRASS, (0.042, -0.005, 0.029), sides=8)


def glasses(m: Model) -> None:
    frame = glossy(tint(m, "#2c2320"))
    m.shadow = ""
    for way in SIDES:
        with m.moved((way * 0.036, -0.05, 0.026), (60, 0, 0)):
            ring(m, 0.027, 0.0048, frame, ORIGIN)
            m.disc(0.026, 0.001, glossy("#c4e0ee"), sides=10)
        bar(
            m,
            [(way * 0.066, -0.045, 0.034), (way * 0.07, 0.04, 0.028), (way * 0.064, 0.06, 0.005)],
            0.004,
            frame,
        )
    bar(m, [(-0.01, -0.046, 0.034), (0.01, -0.046, 0.034)], 0.004, frame)


def passport(m: Model) -> None:
    m.shadow = "square"
    m.box((0.096, 0.134, 0.008), PAPER, (0.002, 0, 0.002))
    m.box((0.1, 0.14, 0.003), tint(m, "#74202e"), (0, 0, 0.01))
    ring(m, 0.022, 0.0025, "#e9c860", (0, 0, 0.013))
    for size, y in (
        ((0.066, 0.01), 0.046),
        ((0.024, 0.012), -0.048),
        ((0.044, 0.003), 0),
        ((0.003, 0.044), 0),
    ):
        flat(m, size, "#e9c860", (0, y, 0.0138))


def _dial(m: Model, radius: float, case: Paint) -> None:
    m.disc(radius, radius * 0.4, case, (0, 0, -radius * 0.4), sides=14)
    m.disc(radius * 0.84, 0.001, "#ffffff", sides=14)
    hands = [(-radius * 0.4, radius * 0.25, 0.002), (0, 0, 0.002), (radius * 0.35, radius * 0.6, 0.002)]
    m.rod(hands, radius * 0.06, BLACK, sides=4)


def watch(m: Model) -> None:
    band = [(0.033, -0.012), (0.037, -0.012), (0.037, 0.012), (0.033, 0.012), (0.033, -0.012)]
    m.lathe(band, tint(m, "#5a3822"), (0, 0, 0.026), ALONG, (0.7, 1.1, 1), 12)
    with m.moved((0, -0.024, 0.052), (35, 0, 0)):
        _dial(m, 0.026, BRASS)


def alarm_clock(m: Model) -> None:
    case = glossy(tint(m, "#c9473c"))
    with m.moved((0, -0.015, 0.068), FACING):
        _dial(m, 0.058, case)
    for way in SIDES:
        m.lathe(
            [(0, 0), (0.026, 0), (0.018, 0.016), (0, 0.022)],
            BRASS,
            (way * 0.034, 0, 0.118),
            (0, way * 32, 0),
            sides=8,
        )
        bar(m, [(way * 0.03, 0, 0.025), (way * 0.045, 0, 0.004)], 0.004, BRASS)


def remote(m: Model) -> None:
    m.box((0.056, 0.19, 0.02), tint(m, "#2c2d31"), r=0.008)
    m.disc(0.007, 0.003, "#f0382a", (-0.013, 0.075, 0.02), sides=6)
    ring(m, 0.014, 0.004, STEEL, (0, 0.04, 0.02))
    for index in range(12):
        flat(m, (0.01, 0.011), "#e4e6e8", (index % 3 * 0.015 - 0.015, -0.072 + index // 3 * 0.022, 0.021))


def headphones(m: Model) -> None:
    paint = glossy(tint(m, "#2c2d31"))
    with m.moved((0, -0.005, 0.04), (-75, 0, 0)):
        m.rod([(0.072, 0, -0.03), *arc(0.075, 0, 180), (-0.072, 0, -0.03)], 0.009, paint, sides=6)
    for way in SIDES:
        m.ball((0.04, 0.078, 0.078), paint, (way * 0.066, -0.045, 0), sides=8)
        ring(m, 0.026, 0.0125, "#6a6d73", (way * 0.047, -0.045, 0.039), ALONG)


def camera(m: Model) -> None:
    m.box((0.14, 0.05, 0.062), tint(m, "#2c2d31"), (0, 0.022, 0), 0.008)
    m.box((0.14, 0.05, 0.016), STEEL, (0, 0.022, 0.058), 0.005)
    m.box((0.04, 0.04, 0.02), BLACK, (0, 0.022, 0.07), 0.006)
    m.disc(0.008, 0.008, "red", (-0.048, 0.02, 0.074), sides=6)
    for radius, thick, paint in (
        (0.031, 0.036, BLACK),
        (0.028, 0.042, STEEL),
        (0.021, 0.044, glossy("#27487a")),
    ):
        dot(m, radius, paint, (0, -0.003, 0.034), thick, 12)


def umbrella(m: Model) -> None:
    colour = tint(m, "#2f4f8e")
    canopy = Paint(texture=skins.rayed(paler(colour, 0.01), darker(colour, 0.01), darker(colour, 0.5), 8))
    m.lathe([(0.004, 0), (0.033, 0.17), (0.008, 0.19)], canopy, (-0.135, 0, 0.033), ALONG, sides=8)
    ring(m, 0.025, 0.004, PAPER, (-0.02, 0, 0.033), ALONG)
    bar(m, [(-0.15, 0, 0.033), (0.1, 0, 0.033)], 0.004, STEEL)
    m.rod([(-0.035, 0, -0.024), *arc(0.024, -90, 110, 6)], 0.008, WALNUT, (0.12, -0.024, 0.033), FACING, 6)


def flashlight(m: Model) -> None:
    with m.moved((0.095, 0, 0.03), (0, -90, 0)):
        m.lathe([(0, 0), (0.019, 0), (0.019, 0.125)], glossy(tint(m, "#e8b020")), sides=10)
        m.lathe([(0.019, 0.125), (0.031, 0.155), (0.031, 0.185), (0.026, 0.185)], BLACK, sides=10)
        m.ball((0.052, 0.052, 0.02), glossy("#f4f7d8"), (0, 0, 0.175), sides=8)
    m.box((0.022, 0.012, 0.008), "red", (0, 0, 0.047))


def scissors(m: Model) -> None:
    m.shadow = ""
    for way in SIDES:
        with m.moved((0, 0, 0.005 + way * 0.0015), (0, 0, way * 17)):
            m.slab([(-0.1, 0), (0.035, -0.009), (0.035, 0.009)], 0.003, metal("#aab0b8"))
            ring(m, 0.019, 0.006, glossy(tint(m, "#e8622e")), (0.06, way * 0.004, 0.002))


def pen(m: Model) -> None:
    m.rod([(-0.05, 0, 0.008), (0.068, 0, 0.008)], 0.008, glossy(tint(m, "#2b52b0")), sides=6)
    m.rod([(-0.075, 0, 0.008), (-0.054, 0, 0.008)], (0.001, 0.007), STEEL, sides=6)
    m.box((0.04, 0.004, 0.003), STEEL, (0.045, 0, 0.016))


def hammer(m: Model) -> None:
    m.shadow = ""
    m.rod([(-0.11, 0, 0.016), (0.05, 0, 0.016)], 0.011, OAK)
    m.rod([(0.04, 0, 0.016), (0.125, 0, 0.016)], 0.015, tint(m, "#c9473c"))
    head = metal("#6f747c")
    m.box((0.032, 0.05, 0.03), head, (-0.11, 0, 0.001))
    dot(m, 0.017, head, (-0.11, -0.025, 0.017), 0.03)
    m.rod(
        [(-0.11, 0.02, 0.016), (-0.104, 0.045, 0.016), (-0.085, 0.066, 0.016)], (0.014, 0.003), head, sides=5
    )


def screwdriver(m: Model) -> None:
    m.rod([(0.02, 0, 0.017), (0.088, 0, 0.017)], (0.014, 0.017), glossy(tint(m, "#f0b52f")))
    ring(m, 0.015, 0.004, BLACK, (0.035, 0, 0.017), ALONG)
    bar(m, [(-0.09, 0, 0.017), (0.02, 0, 0.017)], 0.0045, metal("#8d9198"))
    m.box((0.018, 0.012, 0.003), BLACK, (-0.096, 0, 0.0155))


def _roll(m: Model, radius: float, core: float, height: float, paint: Paint | str) -> None:
    m.lathe([(radius, 0), (radius, height), (core + 0.003, height)], paint, sides=16)
    m.lathe([(core + 0.003, height), (core, height), (core, 0)], "#a07f52", sides=16)


def tape(m: Model) -> None:
    paint = glossy(tint(m, "#c9963c"))
    _roll(m, 0.052, 0.035, 0.045, paint)
    m.box((0.06, 0.001, 0.045), paint, (0.03, -0.052, 0))


def toilet_roll(m: Model) -> None:
    _roll(m, 0.053, 0.018, 0.11, m.colour)
    m.box((0.07, 0.002, 0.108), Paint(m.colour, textures.tiles(2, 1)), (0.035, -0.053, 0))


def spoon(m: Model) -> None:
    paint = metal(tint(m, "#b4b9c0"))
    m.shadow = ""
    m.lathe(
        [(0, 0), (0.025, 0.014), (0.016, 0.006), (0, 0.003)],
        paint,
        (-0.064, 0, 0),
        scale=(1.45, 1, 1),
        sides=12,
    )
    m.rod([(-0.03, 0, 0.012), (0, 0, 0.015), (0.092, 0, 0.008)], (0.004, 0.008), paint, sides=6)


def knife(m: Model) -> None:
    m.shadow = ""
    m.include(kitchen_tools.knife, scale=0.92)


def sponge(m: Model) -> None:
    m.box(
        (0.12, 0.08, 0.033),
        Paint(texture=skins.freckled(paler(tint(m, "#f5d53a"), 0.01), "#b8962a", 70, 4)),
        r=0.008,
    )
    m.box((0.12, 0.08, 0.012), Paint("#2f7f48", textures.mottle(0.2, 16)), (0, 0, 0.032), 0.004)


def soap(m: Model) -> None:
    m.lathe([(0.04, 0), (0.055, 0.014), (0, 0.008)], CHINA, scale=(1, 0.72, 1), sides=12)
    m.box((0.082, 0.052, 0.028), glossy(tint(m, "#f2a8c0")), (0, 0, 0.009), 0.013)
    for x, y, size in ((0.02, 0.008, 0.02), (0.034, -0.004, 0.014), (0.006, 0.014, 0.012)):
        m.ball(size, glossy("#f4faff"), (x, y, 0.033), sides=6)


def toothbrush(m: Model) -> None:
    m.rod(
        [(-0.088, 0, 0.007), (-0.03, 0, 0.009), (0.086, 0, 0.008)],
        (0.006, 0.005, 0.009),
        glossy(tint(m, "#2fa8c9")),
    )
    m.box((0.032, 0.013, 0.014), "#ffffff", (-0.073, 0, 0.011))
    m.box((0.01, 0.014, 0.015), "#5a9ae0", (-0.073, 0, 0.011))


def newspaper(m: Model) -> None:
    m.shadow = "square"
    m.box((0.255, 0.185, 0.008), "#cfccc2", turn=(0, 0, 4))
    m.box((0.255, 0.185, 0.008), "#e9e6dc", (0, 0, 0.008))
    flat(m, (0.25, 0.18), Paint(texture=pictures.front_page()), (0, 0, 0.017))

"""Packets, bottles and papers. Their text is on the front."""

from contextlib import AbstractContextManager

from ivg_stream.worlds.engine.render import shapes, textures
from ivg_stream.worlds.engine.render.kit import (
    Model,
    Paint,
    arc,
    glossy,
    metal,
    wooden,
)
from ivg_stream.worlds.home.models import pictures
from ivg_stream.worlds.home.models.parts import (
    ALONG,
    BLACK,
    BRASS,
    CHINA,
    GAP,
    PAPER,
    SIDES,
    STEEL,
    WATER,
    bar,
    darker,
    dot,
    flat,
    paler,
    pours,
    ring,
    small_print,
    tint,
    vessel,
    writing,
)


def _wrapped(m: Model, radius: float, z: float, height: float) -> None:
    """A label on a round thing. Words bend less than the thing does, or their ends could not be read."""
    if m.text:
        m.label(m.text, (0.118, height), (0, 0.2 - radius - 0.002, z), paper=PAPER, curve=0.2, lit=True)
    else:
        band = shapes.lathe(((radius + 0.001, z), (radius + 0.001, z + height)), 6, 110, True)
        m.add(band, Paint(texture=small_print()))


def jar(m: Model) -> None:
    m.lathe([(0, 0), (0.058, 0), (0.065, 0.01), (0.065, 0.13), (0.052, 0.155)], glossy(m.colour), sides=16)
    if pours(m, (-0.04, 0, 0.155), 100, "#e9c987", grains=True):
        m.disc(0.056, 0.026, BRASS, (0, 0, 0.154))
    else:
        m.lathe([(0.052, 0.155), (0, 0.13)], darker(m.colour, 0.5), sides=16)
    _wrapped(m, 0.065, 0.03, 0.085)


def bottle(m: Model) -> None:
    glass = [(0, 0), (0.046, 0), (0.05, 0.01), (0.05, 0.155), (0.04, 0.19), (0.018, 0.225), (0.017, 0.26)]
    m.lathe(glass, glossy(tint(m, "#9fcbe0")), sides=14)
    if pours(m, (-0.008, 0, 0.26), 92, WATER):
        m.disc(0.02, 0.022, CHINA, (0, 0, 0.258), sides=10)
    _wrapped(m, 0.05, 0.05, 0.08)


def tin(m: Model) -> None:
    m.lathe([(0.054, 0.008), (0.054, 0.132)], tint(m, "#c9473c"), sides=16)
    for z in (0, 0.13):
        m.disc(0.056, 0.009, STEEL, (0, 0, z))
    if pours(m, (-0.05, 0, 0.14), 95, "#c4402c"):
        ring(m, 0.014, 0.003, metal("#8d9198"), (0, -0.02, 0.141))
    else:
        m.disc(0.05, 0.002, "#5a2018", (0, 0, 0.138))
    _wrapped(m, 0.054, 0.035, 0.07)


def carton(m: Model) -> None:
    width, depth, _ = m.size
    m.box((width, depth, 0.185), m.colour)
    m.slab(
        [(0, -depth / 2), (0, depth / 2), (-0.04, 0)],
        width,
        paler(m.colour, 0.2),
        (-width / 2, 0, 0.185),
        turn=ALONG,
    )
    m.box((width, 0.005, 0.02), m.colour, (0, 0, 0.22))
    m.disc(0.015, 0.012, CHINA, (0.02, -0.024, 0.203), (42, 0, 0), 10)
    pours(m, (-width / 2, 0, 0.228), 75, "#fbf7ee")
    writing(m, (width - 0.004, 0.095), (0, -depth / 2 - 0.001, 0.045))


def cereal(m: Model) -> None:
    m.box(m.size, tint(m, "#f0b52f"))
    pours(m, (-0.09, 0, 0.29), 95, "#e0a840", grains=True)
    m.panel((0.13, 0.11), Paint(texture=pictures.breakfast()), (0, -0.036, 0.02))
    writing(m, (0.17, 0.1 if m.text else 0.07), (0, -0.036, 0.16))


def pet_food(m: Model) -> None:
    colour = tint(m, "#c9702e")
    m.box((0.19, 0.1, 0.23), colour, r=0.022)
    pours(m, (-0.085, 0, 0.27), 95, "#8a5228", grains=True)
    m.box((0.19, 0.012, 0.05), darker(colour, 0.15), (0, 0, 0.22))
    writing(m, (0.14, 0.13), (0, -0.051, 0.05), blank=Paint(texture=pictures.paw()))


def jug(m: Model) -> None:
    paint = glossy(tint(m, "#dfe9ee"))
    pours(m, (-0.086, 0, 0.206), 55, WATER)
    with m.moved((-0.015, 0, 0)):
        vessel(m, [(0.05, 0), (0.062, 0.06), (0.047, 0.16), (0.054, 0.205)], paint, 0.15)
        m.rod([(-0.04, 0, 0.175), (-0.068, 0, 0.203)], (0.02, 0.008), paint)
        m.rod(arc(0.052, -90, 95, 6), 0.009, paint, (0.05, 0, 0.12), sides=6)
        if m.text:
            m.lathe([(0.054, 0.02), (0.062, 0.035), (0.062, 0.105), (0.053, 0.12)], paint)
            _wrapped(m, 0.062, 0.035, 0.07)


def teapot(m: Model) -> None:
    paint = glossy(tint(m, "#6f9fc4"))
    pours(m, (-0.12, 0, 0.126), 42, "#74380c")
    m.lathe([(0.045, 0), (0.072, 0.035), (0.075, 0.075), (0.05, 0.122), (0, 0.138)], paint, sides=14)
    m.ball(0.026, CHINA, (0, 0, 0.134), sides=8)
    ring(m, 0.048, 0.004, CHINA, (0, 0, 0.123))
    m.rod([(-0.06, 0, 0.045), (-0.098, 0, 0.07), (-0.118, 0, 0.122)], (0.018, 0.008), paint)
    m.rod(arc(0.042, -100, 100, 6), 0.008, paint, (0.072, 0, 0.072), sides=6)


def watering_can(m: Model) -> None:
    paint = glossy(tint(m, "#4f9a6a"))
    pours(m, (-0.156, 0, 0.181), 50, WATER)
    with m.moved((0.04, 0, 0)):
        vessel(m, [(0.07, 0), (0.068, 0.1), (0.065, 0.15)], paint, 0.1)
        m.rod([(-0.06, 0, 0.035), (-0.175, 0, 0.16)], (0.016, 0.009), paint)
        m.lathe([(0.01, 0), (0.03, 0.03), (0, 0.034)], BRASS, (-0.172, 0, 0.157), (0, -45, 0), sides=10)
        m.rod(arc(0.075, -70, 160), 0.008, paint, (0.02, 0, 0.135), sides=6)


def detergent(m: Model) -> None:
    paint = glossy(tint(m, "#3f8fd0"))
    m.box((0.16, 0.1, 0.17), paint, r=0.02)
    m.box((0.085, 0.085, 0.09), paint, (-0.035, 0, 0.14), 0.03)
    m.rod([(0.062, 0, 0.15), (0.058, 0, 0.205), (0, 0, 0.215)], 0.014, paint)
    capped = pours(m, (-0.05, 0, 0.25), 80, "#4fc0e8")
    m.disc(*((0.03, 0.045, CHINA) if capped else (0.02, 0.025, paint)), (-0.035, 0, 0.225), sides=12)
    writing(m, (0.125, 0.09), (0, -0.051, 0.04))


def shampoo(m: Model) -> None:
    m.box((0.085, 0.05, 0.16), glossy(tint(m, "#b68ad0")), r=0.022)
    m.disc(0.014, 0.035, CHINA, (0, 0, 0.158), sides=8)
    bar(m, [(0.008, 0, 0.2), (-0.035, 0, 0.197)], 0.008, CHINA)
    pours(m, (-0.04, 0, 0.197), 62, "#e2b8f2")
    writing(m, (0.11 if m.text else 0.05, 0.07), (0, -0.026, 0.04))


def spray(m: Model) -> None:
    paint = glossy(tint(m, "#4fb8c9"))
    m.lathe([(0.05, 0), (0.054, 0.1), (0.02, 0.17), (0.018, 0.2)], paint, scale=(1, 0.65, 1), sides=12)
    m.disc(0.019, 0.025, CHINA, (0, 0, 0.195), sides=8)
    m.box((0.09, 0.03, 0.036), CHINA, (-0.012, 0, 0.22), 0.01)
    m.box((0.016, 0.022, 0.022), "red", (-0.064, 0, 0.228))
    bar(m, [(-0.03, 0, 0.22), (-0.048, 0, 0.175)], 0.006, "red")
    writing(m, (0.11 if m.text else 0.055, 0.065), (0, -0.037, 0.025))


def medicine(m: Model) -> None:
    width, depth, height = m.size
    m.box(m.size, m.colour)
    cross = "#1f9a55" if m.colour in ("white", "yellow") else "#ffffff"
    for size in ((0.05, 0.016), (0.016, 0.05)):
        flat(m, size, cross, (0, 0, height + 0.001))
        if not m.text:
            m.panel((size[0] * 1.4, size[1] * 1.4), cross, (0, -depth / 2 - 0.001, 0.055 - size[1] * 0.7))
    if m.text:
        writing(m, (width - 0.008, height - 0.028), (0, -depth / 2 - 0.001, 0.008))


def parcel(m: Model) -> None:
    width, depth, height = m.size
    width -= GAP
    m.shadow = "square"
    m.box((width, depth, height), tint(m, "#c49a62"))
    m.box((width + 0.002, 0.05, 0.05), "#e6cf9c", (0, 0, height - 0.049))
    writing(m, (0.18, 0.12) if m.text else (0.11, 0.08), (0, -depth / 2 - 0.001, 0.025))


def gift(m: Model) -> None:
    width, depth, _ = m.size
    colour = tint(m, "#cf4a6a")
    ribbon = glossy("#ffffff" if colour == "yellow" else "#f5d45a")
    m.shadow = "square"
    m.box((width, depth, 0.135), colour)
    m.box((0.026, depth + 0.002, 0.136), ribbon)
    m.box((width + 0.002, 0.026, 0.1365), ribbon)
    for way in SIDES:
        ring(m, 0.022, 0.007, ribbon, (way * 0.024, 0, 0.152), (65, 0, 0))
    if m.text:
        writing(m, (0.16, 0.09), (0, -depth / 2 - 0.003, 0.018))


def book(m: Model) -> None:
    width, depth, height = m.size
    colour = tint(m, "#44608e")
    m.box((width - 0.012, depth - 0.01, height - 0.01), "#f4ecd6", (0, 0, 0.005))
    m.box((0.014, depth, height), colour, (0.005 - width / 2, 0, 0), 0.006)
    for way in SIDES:
        m.box((width, 0.005, height), colour, (0, way * (depth / 2 - 0.0025), 0))
    m.panel((0.003, height), darker(colour), (-0.068, -depth / 2 - 0.001, 0))
    writing(m, (0.135, 0.1) if m.text else (0.1, 0.07), (0.007, -depth / 2 - 0.001, 0.11))


def folder(m: Model) -> None:
    width, depth, height = m.size
    colour = tint(m, "#d9b25c")
    m.box((width, 0.004, height - 0.02), darker(colour, 0.12), (0, depth / 2 - 0.004, 0))
    m.box((0.09, 0.004, 0.02), darker(colour, 0.12), (-0.07, depth / 2 - 0.004, height - 0.02))
    m.box((width - 0.02, 0.03, height - 0.035), "#ffffff", (0, 0, 0.002))
    m.box((width, 0.004, height - 0.06), colour, (0, -0.02, 0))
    writing(m, (0.18, 0.11) if m.text else (0.12, 0.06), (0, -0.023, 0.1))


def envelope(m: Model) -> None:
    width, _, height = m.size
    with m.moved((0, -0.015, 0), (-12, 0, 0)):
        m.box((width, 0.005, height), tint(m, "#efe3c6"))
        if m.text:
            m.panel((0.028, 0.028), "red", (0.097, -0.0035, 0.108))
            writing(m, (0.19, 0.095), (0, -0.0035, 0.008))
        else:
            bar(m, [(-0.112, -0.002, 0.137), (0, -0.002, 0.055), (0.112, -0.002, 0.137)], 0.002, "#8a7a5c")
            dot(m, 0.014, "red", (0, -0.003, 0.058))


def _sheet(
    m: Model, backing: Paint | str, head: float, blank: Paint | None = None
) -> AbstractContextManager[None]:
    """Propped like a tent, with a strip above the text. Returns the frame of its face."""
    width, depth, height = m.size
    m.shadow = "square"
    m.box((width, 0.003, height * 0.98), backing, (0, depth / 2, 0), turn=(9, 0, 0))
    face = ((0, -depth / 2, 0), (-10, 0, 0))
    with m.moved(*face):
        m.box((width, 0.003, height), backing, (0, 0.0025, 0))
        writing(m, (width - 0.014, height - head - 0.007), (0, 0, 0.007), blank=blank)
    return m.moved(*face)


def card(m: Model) -> None:
    _sheet(m, tint(m, "#c8654e"), 0.007)


def note(m: Model) -> None:
    with _sheet(m, tint(m, "#f7df6a"), 0.02):
        dot(m, 0.007, glossy("red"), (0, 0, m.size[2] - 0.01))


def calendar(m: Model) -> None:
    with _sheet(m, tint(m, "#cf3a30"), 0.032, Paint(PAPER, textures.tiles(8, 4, other=0.85))):
        for index in range(6):
            m.box((0.006, 0.014, 0.024), STEEL, (index * 0.04 - 0.1, 0, m.size[2] - 0.016))


def photo(m: Model) -> None:
    width, _, height = m.size
    m.box((0.04, 0.004, 0.13), BLACK, (0, 0.035, 0), turn=(15, 0, 0))
    with m.moved((0, -0.025, 0), (-10, 0, 0)):
        m.box((width, 0.012, height), wooden(tint(m, "#96643e")))
        m.panel((width - 0.03, height - 0.03), Paint(texture=pictures.family()), (0, -0.007, 0.015))

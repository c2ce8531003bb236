"""Boxes, bags, crockery and pans. What they hold rests high enough to be seen."""

from ivg_stream.worlds.engine.render import textures
from ivg_stream.worlds.engine.render.kit import Model, Paint, arc, glossy, metal, wooden
from ivg_stream.worlds.engine.space import Spot
from ivg_stream.worlds.home.models import pictures
from ivg_stream.worlds.home.models.parts import (
    BLACK,
    BRASS,
    CHINA,
    FACING,
    GAP,
    SIDES,
    STEEL,
    WATER,
    bar,
    cloth,
    contents,
    darker,
    fill,
    flat,
    hollow,
    lid,
    paler,
    ring,
    stain,
    tint,
    vessel,
    writing,
)
from ivg_stream.worlds.kitchen.models import skins
from ivg_stream.worlds.kitchen.models import tools as kitchen_tools


def _front(m: Model, size: Spot, z: float) -> None:
    if m.text:
        writing(m, size, (0, -m.size[1] / 2 - 0.002, z))


def box(m: Model) -> None:
    width, depth, height = m.size
    width -= GAP
    colour = tint(m, "#c9a46e")
    m.shadow = "square"
    hollow(m, (width, depth, height - 0.025), colour, 0.123, 0.005)
    flat(m, (width - 0.01, depth - 0.01), paler(colour, 0.75), (0, 0, 0.124))
    m.panel((0.06, 0.016), darker(colour, 0.6), (0, -depth / 2 - 0.001, 0.1))
    _front(m, (0.19, 0.115), 0.012)
    with lid(m, depth, height - 0.03):
        m.box((width + 0.01, depth + 0.01, 0.03), darker(colour, 0.1), (0, 0, height - 0.03))


def lunchbox(m: Model) -> None:
    width, depth, height = m.size
    colour = tint(m, "#4fa8b8")
    m.shadow = "square"
    hollow(m, (width, depth, 0.07), glossy(colour), 0.04)
    _front(m, (0.15, 0.06), 0.004)
    with lid(m, depth, 0.07):
        m.box((width + 0.01, depth + 0.01, 0.028), glossy(paler(colour, 0.25)), (0, 0, 0.07), 0.012)
        for y in (-0.03, 0, 0.03):
            m.box((width * 0.7, 0.012, 0.002), CHINA, (0, y, height - 0.002))
        for way in SIDES:
            m.box((0.026, 0.008, 0.036), CHINA, (way * 0.095, -depth / 2 - 0.007, 0.052))


def toolbox(m: Model) -> None:
    width, depth, _ = m.size
    m.shadow = "square"
    hollow(m, (width, depth, 0.115), glossy(m.colour), 0.09)
    _front(m, (0.18, 0.09), 0.012)
    with lid(m, depth, 0.115):
        m.box((width + 0.006, depth + 0.006, 0.035), glossy(darker(m.colour, 0.15)), (0, 0, 0.115), 0.012)
        bar(m, [(-0.07, 0, 0.15), (-0.06, 0, 0.18), (0.06, 0, 0.18), (0.07, 0, 0.15)], 0.008, BLACK)
        for way in SIDES:
            m.box((0.03, 0.008, 0.05), STEEL, (way * 0.12, -depth / 2 - 0.006, 0.09))


def backpack(m: Model) -> None:
    colour = tint(m, "#3f6f9a")
    m.box((0.3, 0.18, 0.3), cloth(colour), (0, 0.005, 0), 0.04)
    hollow(m, (0.28, 0.165, 0.07), darker(colour, 0.2), 0.051, at=(0, 0.005, 0.25))
    m.box((0.22, 0.05, 0.15), cloth(darker(colour, 0.15)), (0, -0.08, 0.025), 0.02)
    m.panel((0.17, 0.006), "#e9e3d5", (0, -0.1065, 0.14))
    if m.text:
        writing(m, (0.17, 0.1), (0, -0.108, 0.035))
    for way in SIDES:
        m.rod(arc(0.11, -80, 80, 5), 0.012, BLACK, (way * 0.06, 0.06, 0.17), (0, 0, 90 - way * 70), 4)
    with lid(m, 0.18, 0.31, 115):
        m.box((0.3, 0.2, 0.085), cloth(darker(colour, 0.08)), (0, 0, 0.28), 0.04)
        m.rod(arc(0.035, 0, 180, 4), 0.006, BLACK, (0, 0.04, 0.36), sides=4)
        for way in SIDES:
            m.box((0.022, 0.006, 0.1), "#6a4426", (way * 0.07, -0.1, 0.22))


def bag(m: Model) -> None:
    width, depth, _ = m.size
    colour = tint(m, "#cfa970")
    m.shadow = "square"
    hollow(m, (width, depth, 0.24), colour, 0.2, 0.004)
    for way in SIDES:
        m.rod(arc(0.07, -15, 195), 0.006, darker(colour, 0.4), (0, way * depth / 2, 0.235), sides=4)
    _front(m, (0.21, 0.125), 0.05)


def basket(m: Model) -> None:
    wicker = Paint(tint(m, "#c79552"), textures.weave(), 0.07)
    with m.moved(scale=(1, 0.72, 1)):
        vessel(m, [(0.135, 0), (0.158, 0.06), (0.17, 0.11)], wicker, 0.06)
        ring(m, 0.168, 0.009, wicker, (0, 0, 0.11))
    m.rod(arc(0.165, 0, 180), 0.008, wicker, (0, 0, 0.1), sides=5)


def bowl(m: Model) -> None:
    vessel(
        m,
        [(0.05, 0), (0.085, 0.02), (0.108, 0.05), (0.12, 0.1)],
        glossy(m.colour),
        0.05,
        paler(m.colour, 0.3),
    )
    fill(m, 0.109, 0.075, "#e9c987")


def pot(m: Model) -> None:
    vessel(m, [(0.11, 0), (0.118, 0.012), (0.12, 0.15)], metal(tint(m, "#cfd3d8")), 0.1, metal("#9da2a8"))
    for turn in (0, 180):
        with m.moved(turn=(0, 0, turn)):
            m.rod(arc(0.04, -95, 95, 5), 0.007, BLACK, (0.12, 0, 0.125), FACING, 5)
    fill(m, 0.115, 0.118)


def pan(m: Model) -> None:
    m.include(kitchen_tools.pan, scale=0.93)
    fill(m, 0.126, 0.028, "#e9c04a")


def vase(m: Model) -> None:
    wall = [(0.035, 0), (0.062, 0.05), (0.063, 0.1), (0.03, 0.18), (0.045, 0.24)]
    vessel(m, wall, glossy(tint(m, "#4f8fb0")), 0.1, "#2f3c48")
    ring(m, 0.063, 0.004, CHINA, (0, 0, 0.08))
    fill(m, 0.039, 0.232, "#a8e0fa")


def plate(m: Model) -> None:
    m.lathe([(0, 0), (0.075, 0), (0.12, 0.021), (0.119, 0.025)], CHINA)
    m.lathe([(0.119, 0.025), (0.108, 0.021)], tint(m, "#3f6fae"))
    m.lathe([(0.108, 0.021), (0.082, 0.011), (0, 0.011)], glossy(m.colour))
    stain(m, 0.06, (0, 0, 0.012))


def tray(m: Model) -> None:
    m.shadow = "square"
    hollow(m, m.size, wooden(tint(m, "#b98552")), 0.01, 0.012)
    for way in SIDES:
        m.rod(arc(0.04, 0, 180, 4), 0.006, BRASS, (way * 0.204, 0, 0.02), (0, 0, 90), 4)


def cutting_board(m: Model) -> None:
    m.include(kitchen_tools.board, scale=0.8)


def mug(m: Model) -> None:
    m.mouth = (-0.012, 0, 0.09)
    with m.moved((-0.012, 0, 0)):
        vessel(m, [(0.04, 0), (0.045, 0.008), (0.045, 0.1)], glossy(m.colour), 0.012, paler(m.colour, 0.5))
        m.rod(arc(0.028, -90, 90, 6), 0.007, glossy(m.colour), (0.044, 0, 0.052), sides=6)
        fill(m, 0.041, 0.09, "#4a2c17")
        if "dirty" in m.states:
            ring(m, 0.043, 0.004, "#54300f", (0, 0, 0.099))
        stain(m, 0.024, (0, -0.045, 0.06), FACING)


def glass(m: Model) -> None:
    colour = tint(m, "#b9dcec")
    m.disc(0.031, 0.016, glossy(colour), sides=12)
    ring(m, 0.039, 0.003, glossy(paler(colour)), (0, 0, 0.138))
    # The far wall is solid, since nothing that can be seen through counts as seen.
    m.lathe([(0.038, 0.138), (0.03, 0.016)], glossy(colour), sides=12)
    if "filled" in m.states:
        m.lathe(
            [(0.0305, 0.016), (0.036, 0.11), (0, 0.11)], glossy(darker(contents(m, WATER), 0.15)), sides=12
        )
    with m.sheer(0.35):
        m.lathe([(0.032, 0), (0.04, 0.14)], glossy(paler(colour)), sides=12)


def pet_bowl(m: Model) -> None:
    paint = glossy(tint(m, "#cf5a4a"))
    m.lathe([(0.1, 0), (0.082, 0.068), (0.075, 0.07)], paint, sides=16)
    m.lathe([(0.075, 0.07), (0.06, 0.02), (0, 0.02)], STEEL, sides=16)
    m.panel((0.045, 0.045), Paint(texture=pictures.paw()), (0, -0.099, 0.01), (-15, 0, 0))
    if any(not each.grains for each in m.poured):
        fill(m, 0.072, 0.058)
    elif "filled" in m.states:
        m.ball((0.14, 0.14, 0.05), Paint(texture=skins.freckled("#8a5228", "#4a2810", 90, 9)), (0, 0, 0.03))

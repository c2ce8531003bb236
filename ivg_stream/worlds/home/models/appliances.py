"""The kitchen's and the bathroom's large fittings."""

import numpy as np
from numpy.typing import NDArray

from ivg_stream.worlds.engine.render import shapes, textures
from ivg_stream.worlds.engine.render.kit import (
    Model,
    Paint,
    arc,
    circle,
    glossy,
    glowing,
    metal,
)
from ivg_stream.worlds.engine.space import Point
from ivg_stream.worlds.home.models.furniture import UNITS
from ivg_stream.worlds.home.models.parts import (
    BLACK,
    CHINA,
    CORNERS,
    FACING,
    SIDES,
    STEEL,
    WATER,
    bar,
    darker,
    dot,
    flat,
    foam,
    hollow,
    paler,
    pilot,
    ring,
    running,
    stream,
    tint,
    vessel,
)
from ivg_stream.worlds.kitchen.models import appliances as kitchen_appliances
from ivg_stream.worlds.kitchen.models import furniture as kitchen_furniture
from ivg_stream.worlds.kitchen.models import skins


def fridge(m: Model) -> None:
    kitchen_appliances.fridge(m)


def oven(m: Model) -> None:
    kitchen_appliances.oven(m)


def sink(m: Model) -> None:
    m.colour = tint(m, UNITS)
    kitchen_appliances.sink(m)
    stream(m, (-0.058, 0.086, 0.765), 0.32)
    if running(m):
        flat(m, (0.47, 0.36), glossy(WATER), (0, 0, 0.768))
    foam(m, 0.4, 0.3, (0, 0, 0.75), 0.06)
    foam(m, 0.46, 0.03, (0, 0.18, 0.86))


def stove(m: Model) -> None:
    width, depth, height = m.size
    face = 0.02 - depth / 2
    m.box((width, depth - 0.02, height - 0.02), STEEL, (0, 0.01, 0))
    m.box((width, depth, 0.02), glossy("#3a3c42"), (0, 0, height - 0.02))
    m.box((width, 0.03, 0.07), STEEL, (0, depth / 2 - 0.015, height))
    for x in (-0.22, -0.1, 0.1, 0.22):
        dot(m, 0.024, BLACK, (x, face, 0.82), 0.025)
    pilot(m, (0, face, 0.82))
    for z in (0.1, 0.43):
        m.box((width - 0.04, 0.016, 0.31), glossy("#34363b"), (0, face - 0.008, z))
        m.box((width - 0.14, 0.025, 0.018), STEEL, (0, face - 0.035, z + 0.26))
    for x, y, size in ((-0.15, -0.08, 0.12), (0.15, -0.08, 0.12), (-0.15, 0.17, 0.07), (0.15, 0.17, 0.07)):
        with m.moved((x, y, height)):
            m.disc(size * 0.8, 0.006, glowing("#ff5a1f") if running(m) else STEEL, sides=12)
            m.disc(size * 0.4, 0.018, BLACK, sides=10)
            for turn in (45, 135):
                m.box((size * 2.2, 0.012, 0.014), "#18181a", (0, 0, 0.015), turn=(0, 0, turn))
            for index, at in enumerate(circle(size, 14) if running(m) and y < 0 else ()):
                lean = (0, 28, index * 360 / 14)
                m.lathe([(0, 0), (0.014, 0.012), (0.011, 0.035)], glowing("#3f8cff"), at, lean, sides=4)
                m.lathe([(0.011, 0.035), (0, 0.085)], glowing("#ffa02a"), at, lean, sides=4)


def _display(m: Model, width: float, at: Point) -> None:
    m.panel((width, 0.05), glowing("#3dff7a") if running(m) else BLACK, at)


def dishwasher(m: Model) -> None:
    width, depth, height = m.size
    face = 0.03 - depth / 2
    m.box((width, depth - 0.03, height - 0.04), "#b9bdc2", (0, 0.015, 0))
    m.box((width, depth, 0.04), kitchen_furniture.timber(), (0, 0, height - 0.04))
    m.panel((width - 0.06, 0.62), "#5b626a", (0, face - 0.002, 0.14))
    m.box((width - 0.01, 0.03, 0.085), "#4a4d53", (0, face - 0.015, 0.772))
    _display(m, 0.24, (-0.08, face - 0.032, 0.79))
    pilot(m, (0.2, face - 0.03, 0.815), 0.018)
    foam(m, 0.5, 0.06, (0, face - 0.06, 0))
    with m.opening((0, face, 0.12), (88, 0, 0)):
        m.box((width - 0.01, 0.028, 0.65), metal("#d3d8dc"), (0, face - 0.017, 0.115), 0.006)
        m.box((width - 0.14, 0.03, 0.02), STEEL, (0, face - 0.05, 0.69))
        # A badge of a plate under a spray, since a window would make it an oven.
        ink = glowing("#2f9bf0") if running(m) else Paint("#6f7780")
        for radius in (0.1, 0.06):
            ring(m, radius, 0.008, ink, (0, face - 0.031, 0.38), FACING)
        for x, _, z in arc(0.16, 40, 140, 4):
            m.ball((0.026, 0.01, 0.045), ink, (x, face - 0.032, 0.36 + z), sides=6)
    with m.opening(slide=(0, -0.4, 0)):
        flat(m, (0.54, 0.42), Paint("#dfe5ea", textures.tiles(8, 8)), (0, -0.04, 0.549))
        for z in (0.55, 0.6):
            bar(m, [(x * 0.27, y * 0.21 - 0.04, z) for x, y in (*CORNERS, CORNERS[0])], 0.006, "#f4f6f8")
        for index in range(7):
            m.box((0.006, 0.006, 0.05), "#f4f6f8", (index * 0.09 - 0.27, -0.25, 0.55))


def _drum_machine(m: Model, rim: Paint, spinning: str) -> None:
    width, depth, height = m.size
    face, middle, mouth = -depth / 2, 0.49, 0.215
    for way in SIDES:
        m.box((0.02, depth, height - 0.125), m.colour, (way * (width / 2 - 0.01), 0, 0))
    m.box((width, depth, 0.125), m.colour, (0, 0, height - 0.125))
    m.box((width - 0.04, depth, 0.245), m.colour)
    m.box((width - 0.04, 0.02, height - 0.125), m.colour, (0, depth / 2 - 0.01, 0))
    m.blocks = [(0, 0.2, height / 2, width / 2, 0.1, height / 2), (0, 0, 0.1, width / 2, depth / 2, 0.1)]
    turns = np.radians(np.arange(0, 361, 15))
    rays = np.stack([np.sin(turns), 0 * turns, np.cos(turns)], -1)
    square = rays / np.abs(rays).max(1, keepdims=True) * (width / 2 - 0.02, 0, 0.246)
    m.add(shapes.sheet(np.stack([rays * mouth, square])), m.colour, (0, face - 0.0005, middle))
    drum = Paint("#b4b9bf", textures.tiles(8, 8))
    m.lathe([(mouth, 0), (mouth, -0.3), (0, -0.3)], drum, (0, face, middle), FACING)
    m.panel((0.14, 0.06), darker(m.colour, 0.12), (-0.2, face - 0.002, 0.765))
    _display(m, 0.2, (0.02, face - 0.002, 0.77))
    dot(m, 0.034, STEEL, (0.2, face, 0.795), 0.02)
    foam(m, 0.36, 0.04, (0, face - 0.04, 0.22))
    m.mouth = (0, face + 0.05, 0.4)
    with m.opening((-mouth - 0.02, face - 0.01, 0), (0, 0, -110)):
        ring(m, mouth, 0.026, rim, (0, face - 0.018, middle), FACING)
        swirl = glowing(texture=skins.rayed(paler(spinning, 0.7), spinning, "#ffffff", 9))
        pane = [(0, 0), (mouth, 0), (mouth, 0.01), (0.12, 0.04), (0, 0.048)]
        m.lathe(pane, swirl if running(m) else glossy("#2b333d"), (0, face - 0.004, middle), FACING)


def washing_machine(m: Model) -> None:
    _drum_machine(m, STEEL, "#2f9bf0")


def dryer(m: Model) -> None:
    _drum_machine(m, Paint("#e9e7e2"), "#ff8a2a")
    for index in range(4):
        m.panel((0.3, 0.01), "#6a6d73", (0, -m.size[1] / 2 - 0.002, 0.07 + index * 0.028))


def microwave(m: Model) -> None:
    width, depth, height = m.size
    face, lining = -depth / 2, glowing("#ffd76a") if running(m) else Paint("#8d9096")
    m.shadow = "square"
    for z in (0.005, height - 0.03):
        m.box((width, depth, 0.028), m.colour, (0, 0, z))
    m.box((0.02, depth, height - 0.062), m.colour, (0.01 - width / 2, 0, 0.033))
    m.box((0.11, depth, height - 0.062), m.colour, (width / 2 - 0.055, 0, 0.033))
    m.box((width - 0.02, 0.02, height - 0.04), m.colour, (0, depth / 2 - 0.011, 0.02))
    m.blocks = []
    m.panel((0.4, 0.25), lining, (-0.045, depth / 2 - 0.024, 0.03))
    flat(m, (0.39, depth - 0.03), lining, (-0.045, 0, 0.035))
    for way in SIDES:
        m.panel((depth - 0.02, 0.25), lining, (way * 0.193 - 0.045, 0, 0.03), (0, 0, -90 * way))
    m.disc(0.13, 0.004, glossy("#dfe8ea"), (-0.03, -0.04, 0.036))
    _display(m, 0.085, (0.205, face - 0.002, 0.225))
    m.panel((0.08, 0.1), Paint("#8a8d93", textures.tiles(4, 4, other=0.6)), (0.205, face - 0.002, 0.11))
    dot(m, 0.024, STEEL, (0.205, face, 0.065), 0.015)
    with m.opening((-width / 2, face, 0), (0, 0, -100)):
        for z in (0.012, height - 0.04):
            m.box((0.41, 0.014, 0.032), BLACK, (-0.055, face - 0.007, z))
        for x in (-0.24, 0.13):
            m.box((0.04, 0.014, height - 0.084), BLACK, (x, face - 0.007, 0.044))
        m.box((0.014, 0.025, 0.2), STEEL, (0.13, face - 0.026, 0.055))
        with m.sheer(0.18):
            m.panel((0.34, 0.23), glowing("#30363c"), (-0.055, face - 0.007, 0.042))


def _tap(m: Model, y: float, z: float, height: float) -> None:
    m.rod(
        [(0, y, z), (0, y, z + height), (0, y - 0.04, z + height + 0.03), (0, y - 0.14, z + height)],
        0.014,
        STEEL,
    )
    for way, colour in ((-1, "red"), (1, "blue")):
        m.disc(0.02, 0.04, STEEL, (way * 0.09, y, z), sides=8)
        m.ball(0.024, colour, (way * 0.09, y, z + 0.03), sides=6)


def basin(m: Model) -> None:
    width, depth, height = m.size
    m.colour = "#6f8fa6"
    m.box((width - 0.02, depth - 0.03, height - 0.03), darker(m.colour), (0, 0.015, 0))
    for way in SIDES:
        kitchen_furniture.front(m, 0.32, 0.72, way * 0.16, 0.03 - depth / 2, 0.09, -way)
    m.box((width, depth, 0.03), Paint("#d9d6cf", textures.mottle(0.05, 4), 0.6), (0, 0, height - 0.03))
    with m.moved((0, -0.03, height)):
        vessel(m, [(0.11, 0), (0.165, 0.04), (0.185, 0.09)], CHINA, 0.012, "#e2e8ec")
        m.disc(0.022, 0.015, STEEL, sides=8)
        if running(m):
            m.lathe([(0.16, 0.04), (0, 0.04)], glossy(WATER))
    _tap(m, 0.19, height, 0.2)
    stream(m, (0, 0.05, height + 0.04), 0.16)


def bathtub(m: Model) -> None:
    width, depth, height = m.size
    turns = np.radians(np.arange(0, 361, 15))
    rays = np.stack([np.cos(turns), np.sin(turns)], -1)
    square, oval = rays / np.abs(rays).max(1, keepdims=True), rays / ((rays**4).sum(1, keepdims=True)) ** 0.25

    def level(outline: NDArray[np.float64], inset: float, z: float) -> NDArray[np.float64]:
        return np.column_stack([outline * (width / 2 - inset, depth / 2 - inset), np.full(len(turns), z)])

    m.add(shapes.sheet(np.stack([level(square, 0, height), level(oval, 0.08, height)])), CHINA)
    well = [
        level(oval, 0.08, height),
        level(oval, 0.11, 0.38),
        level(oval, 0.17, 0.3),
        level(oval * 0, 0, 0.3),
    ]
    m.add(shapes.sheet(np.stack(well)), Paint("#e4ebef", finish=0.4))
    hollow(m, (width, depth, height - 0.001), CHINA, 0.02, 0.02)
    m.panel((width - 0.14, height - 0.18), "#e4e6e6", (0, -depth / 2 - 0.002, 0.08))
    m.blocks = [(0, 0, 0.13, width / 2, depth / 2, 0.13)]
    _tap(m, 0.33, height, 0.14)
    bar(m, [(0.55, 0.345, height), (0.55, 0.345, 1.9), (0.55, 0.14, 1.95)], 0.012, STEEL)
    m.lathe([(0, 0), (0.09, 0), (0.02, 0.04)], STEEL, (0.55, 0.13, 1.9), sides=12)
    stream(m, (0, 0.19, 0.32), 0.4, 0.02)
    if running(m):
        flat(m, (width - 0.24, depth - 0.24), glossy(WATER), (0, 0, 0.325))
    foam(m, 1.1, 0.14, (0, 0.14, 0.31), 0.17)


def toilet(m: Model) -> None:
    m.box((0.4, 0.19, 0.38), CHINA, (0, 0.23, 0.37), 0.03)
    m.box((0.42, 0.21, 0.035), CHINA, (0, 0.225, 0.74), 0.014)
    m.disc(0.025, 0.008, STEEL, (0, 0.225, 0.775), sides=8)
    m.box((0.22, 0.3, 0.38), CHINA, (0, 0.15, 0), 0.04)
    with m.moved((0, -0.09, 0), scale=(1, 1.28, 1)):
        vessel(m, [(0.12, 0), (0.105, 0.14), (0.165, 0.29), (0.18, 0.39)], CHINA, 0.29, "#dde5ea")
        m.disc(0.09, 0.006, glossy(WATER), (0, 0, 0.29))
        m.lathe([(0.185, 0.39), (0.185, 0.41), (0.16, 0.42), (0.125, 0.41), (0.125, 0.39)], CHINA)
    m.ball((0.35, 0.035, 0.42), "#efefec", (0, 0.11, 0.41))

"""3D models for the workshop: the bench, trays, and the simple shapes that a procedure can name."""

import math
from functools import partial

import numpy as np

from ivg_stream.worlds.engine.colours import mixed
from ivg_stream.worlds.engine.render import textures
from ivg_stream.worlds.engine.render.hands import BY_BODY, BY_HANDLE
from ivg_stream.worlds.engine.render.kit import (
    Model,
    ModelMaker,
    Paint,
    Spout,
    glossy,
    glowing,
    metal,
    wooden,
)
from ivg_stream.worlds.engine.render.shapes import Shape
from ivg_stream.worlds.engine.space import Point
from ivg_stream.worlds.workshop.bench import TIERS, floor_of, has_lid, plan_of
from ivg_stream.worlds.workshop.procedure import TIMER, Article, Procedure

STEEL, DARK = metal(), "#2b2d31"
ALONG = (0.0, 90.0, 0.0)
"""Lays a turned shape along x."""
HANDLED = ("screwdriver", "wrench", "pliers", "hex_key", "hammer", "pipette")


def models_of(procedure: Procedure) -> dict[str, ModelMaker]:
    models: dict[str, ModelMaker] = {"bench": _bench}
    kinds = plan_of(procedure).catalogue.kinds
    for id, article in procedure.articles.items():
        if article.role == "fixture":
            models[id] = partial(_fixture, article, kinds[id].mounts, kinds[id].fit)
        else:
            models[id], models[f"{id}_tray"] = partial(_loose, article, procedure.has_arrow(id)), _tray
    return models


def _bench(m: Model) -> None:
    width, depth, height = m.size
    m.patch = 0.12
    m.box((width, depth, 0.05), wooden("#c99c63"), (0, 0, height - 0.05), 0.006)
    for x in (-1, 1):
        m.box((0.5, depth - 0.08, height - 0.05), "#3d5a78", (x * (width / 2 - 0.28), 0.02, 0))
        for z in (0.15, 0.45, 0.75):
            m.box((0.44, 0.02, 0.26), "#4a6c8f", (x * (width / 2 - 0.28), 0.055 - depth / 2, z))
    for back, high in TIERS:
        m.box((width - 0.1, 0.13, high), "#69727c", (0, back, height))
    m.panel((width, 0.95), Paint("#d8c7a4", textures.tiles(8, 8), 0.4), (0, depth / 2, height))


def _tray(m: Model) -> None:
    width, depth, height = m.size
    m.shadow, m.patch = "", 1
    m.box((width, depth, 0.004), "#b9c6d2")
    for way in (-1, 1):
        m.box((0.004, depth, height), "#8296a8", (way * width / 2, 0, 0))
    m.label(m.text, (width, 0.036), (0, -depth / 2 - 0.014, -0.03), (-16, 0, 0))


def _body(m: Model, article: Article, size: Point) -> None:
    if not article.surfaces:
        shiny = article.colour in ("silver", "gold")
        paint = metal(mixed(m.colour, m.colour, 0)) if shiny else Paint(m.colour, finish=0.4)
        _shape(m, article.shape, size, paint)
    for surface in article.surfaces:
        corners = np.frombuffer(surface.corners).reshape(-1, 6)
        faces = np.arange(len(corners)).reshape(-1, 3)
        # Drawn from both sides, since a file's triangles may face either way.
        for way in (1, -1):
            shape = Shape(corners[:, :3], corners[:, 3:] * way, np.zeros((len(corners), 2)), faces[:, ::way])
            m.add(shape, Paint(article.colour or surface.colour, finish=0.4))


def _shape(m: Model, shape: str, size: Point, paint: Paint) -> None:
    w, d, h = size
    r, left, oval = min(d, h) / 2, -w / 2, (w / 2, d / 2, h)
    match shape:
        case "board":
            m.box(size, paint._replace(texture=textures.tiles(8, 8), tile=0.12, finish=0.2), r=0.002)
        case "cylinder" | "disc":
            m.lathe([(0, 0), (1, 0), (1, 0.94), (0.94, 1), (0, 1)], paint, scale=oval)
        case "ring" | "nut":
            profile = [(0.55, 0), (1, 0), (1, 1), (0.55, 1), (0.55, 0)]
            m.lathe(profile, paint, scale=oval, sides=6 if shape == "nut" else 18)
        case "rod":
            m.disc(r, w, paint, (left, 0, r), ALONG, 12)
        case "spring":
            wire = r / 6
            angles = np.linspace(0, 7 * math.tau, 57)
            along = np.linspace(left + wire, -left - wire, len(angles))
            coil = zip(along, (r - wire) * np.cos(angles), r + (r - wire) * np.sin(angles), strict=True)
            m.rod(list(coil), wire, paint, sides=4)
        case "screw":
            m.disc(r, w * 0.16, paint, (left, 0, r), ALONG, 6)
            thread = [(r * (0.42 + 0.14 * (turn % 2)), w * turn / 15) for turn in range(15)]
            m.lathe([*thread, (0, w)], paint, (left, 0, r), ALONG, sides=8)
        case "wire":
            bow = [(-w / 5, d / 3, h - 0.006), (w / 5, -d / 3, h - 0.006)]
            m.rod([(left + 0.015, 0, 0.006), *bow, (-left - 0.015, 0, 0.006)], 0.006, paint)
            for way in (-1, 1):
                m.box((0.022, 0.014, 0.012), DARK, (way * (w / 2 - 0.011), 0, 0))
        case "chip":
            m.box((w, d * 0.76, h), paint, r=0.002)
            for pin in range(6):
                m.box((w / 14, d, h * 0.45), STEEL, ((pin - 2.5) * w / 6.5, 0, 0))
        case "resistor":
            m.rod([(left, 0, r), (-left, 0, r)], 0.002, STEEL, sides=5)
            m.rod([(-w / 5, 0, r), (w / 5, 0, r)], r, paint)
            for band, colour in enumerate(("brown", "black", "gold")):
                m.disc(r * 1.04, w / 22, colour, ((band - 1.2) * w / 7, 0, r), ALONG, 8)
        case "bottle":
            m.lathe([(0, 0), (1, 0), (1, 0.62), (0.42, 0.8), (0, 0.8)], glossy(paint.colour), scale=oval)
            m.lathe([(0.46, 0.8), (0.46, 1), (0, 1)], "white", scale=oval, sides=10)
            m.spout = Spout((0, 0, h), 72, "#cfe6f2")
        case "beaker":
            level = min(0.85, 0.12 + 0.2 * sum(state.startswith("step") for state in m.states))
            m.lathe([(0, 0), (0.93, 0), (0.93, level), (0, level)], glossy(paint.colour), scale=oval)
            m.lathe([(0.94, 0.96), (1.06, 0.96), (1.06, 1), (0.94, 1), (0.94, 0.96)], "#e6eef2", scale=oval)
            with m.sheer(0.35):
                m.lathe([(1, 0), (1, 1), (0.96, 1), (0.96, 0)], glossy("#dcebf2"), scale=oval)
        case "fan":
            m.lathe([(0, 0), (1, 0), (1, 0.25), (0.2, 0.25), (0.2, 1), (0, 1)], paint, scale=oval)
            for turn in range(0, 180, 45):
                m.box((min(w, d), w / 20, h * 0.9), mixed(m.colour, DARK, 0.4), turn=(0, 0, turn + 20))
        case "wheel":
            m.lathe([(0.86, 0), (1, 0), (1, 1), (0.86, 1)], DARK, scale=oval, sides=28)
            m.lathe([(0.87, 0.9), (0.78, 0.9), (0.78, 0)], paint, scale=oval, sides=28)
            m.disc(w / 14, h, paint)
            for spoke in range(8):
                m.box((w * 0.8, 0.003, 0.003), STEEL, (0, 0, h / 2), turn=(0, 0, spoke * 22.5))
        case "tap":
            m.lathe([(0, 0), (1, 0), (1, 0.2), (0.88, 0.3), (0.88, 1), (0, 1)], paint, scale=oval)
            m.rod(
                [
                    (0, d * 0.4, h / 2),
                    (0, d * 0.55, h + 0.1),
                    (w * 0.2, d * 0.55, h + 0.15),
                    (w * 0.45, d * 0.5, h + 0.11),
                ],
                0.016,
                paint,
            )
        case "screwdriver" | "pipette":
            m.rod([(0.01, 0, r), (-left - r, 0, r)], (r * 0.8, r), glossy(paint.colour))
            m.rod(
                [(left, 0, r), (0.01, 0, r)],
                (0.002, 0.008) if shape == "pipette" else 0.0035,
                STEEL if shape != "pipette" else "white",
            )
        case "pliers":
            for way in (-1, 1):
                with m.moved(scale=(1, way, 1)):
                    jaw = [(left, d * 0.07), (-w * 0.3, 0), (-w * 0.1, 0), (-w * 0.3, d * 0.3)]
                    m.slab(jaw, h * 0.7, STEEL, (0, 0, h * 0.15))
                    m.rod([(-w * 0.16, d * 0.08, r), (w * 0.08, d * 0.4, r), (-left, d * 0.3, r)], r, paint)
            m.disc(d * 0.13, h, DARK, (-w * 0.24, 0, 0))
        case "wrench":
            m.box((w - d * 0.8, d * 0.45, h), paint, (d * 0.4, 0, 0), 0.004)
            m.lathe(
                [(0.5, 0), (1, 0), (1, 1), (0.5, 1), (0.5, 0)],
                STEEL,
                (left + d / 2, 0, 0),
                (0, 0, 90),
                (d / 2, d / 2, h),
                10,
                280,
            )
        case "hex_key":
            bend = [(-left, 0, r), (left + 0.01, 0, r), (left, -0.01, r), (left, -d * 0.7, r)]
            m.rod(bend, r, paint, sides=6)
        case "hammer":
            m.rod([(left + r, 0, r), (-left, 0, r)], r * 0.6, wooden())
            m.box((h, d, h), paint, (left + r, 0, 0), 0.005)
        case _:
            m.box(size, paint, r=min(0.004, h / 4))


def _dots(m: Model, at: Point) -> None:
    for number in range(sum(state.startswith("step") for state in m.states)):
        m.ball(
            (0.02, 0.02, 0.008), glowing("#ff3fa4"), (at[0] + 0.024 * number, at[1], at[2] - 0.002), sides=6
        )


def _tag(m: Model, at: Point, lean: float, tall: float, screen: bool) -> None:
    lines = m.text.split("\n")
    size = (tall * (0.5 + 0.52 * max(map(len, lines))), tall * len(lines))
    ink, paper = ("#b6ff9e", "#14201a") if screen else ("#1d1d22", "#ffe9b0")
    m.label(m.text, size, at, (-lean, 0, 0), ink, paper, lit=screen)


def _loose(article: Article, arrow: bool, m: Model) -> None:
    width, depth, height = m.size
    m.patch, m.shadow = 1, ""
    m.states |= {BY_HANDLE if article.shape in HANDLED and not article.surfaces else BY_BODY}
    with m.moved(turn=(0, 0, 180 * ("facing left" in m.states))):
        _body(m, article, m.size)
        if arrow:
            for scale, colour, z in ((1.3, DARK, 0.001), (1, "#ffe23d", 0.002)):
                with m.moved((0, 0, height + z), scale=(0.027 * scale, 0.027 * scale, 1)):
                    m.slab([(-0.1, -0.7), (1, 0), (-0.1, 0.7)], 0.001, glowing(colour))
                    m.box((1, 0.3 + 0.2 * scale, 0.001), glowing(colour), (-0.45, 0, 0))
    _dots(m, (-width / 2 + 0.01, 0, height))
    if m.text and height > width:
        _tag(m, (0, -depth / 2 - 0.012, height * 0.2), 20, 0.026, bool(article.settings))
    elif m.text:
        # A tag at its far edge, which the hand that holds it does not cover. A large thing is held further off.
        _tag(
            m,
            (-width / 8, max(depth / 2, 0.02 * arrow), height),
            40,
            max(0.028, 0.2 * width - 0.016),
            bool(article.settings),
        )


def _fixture(article: Article, seats: tuple[Point, ...], cell: float, m: Model) -> None:
    width, depth, height = m.size
    m.patch, m.shadow, m.mouth = 0.2, "", None
    if has_lid(article):
        m.box((width - 0.004, depth - 0.004, floor_of(article)), mixed(m.colour, "#808890", 0.5))
        for way in (-1, 1):
            m.box((0.006, depth, height), m.colour, (way * (width / 2 - 0.003), 0, 0))
            m.box((width, 0.006, height), m.colour, (0, way * (depth / 2 - 0.003), 0))
        with m.opening(
            (-width / 2, 0, height), (0, -180 - math.degrees(math.asin(min(1, height / width))) * 0.8, 0)
        ):
            m.box((width, depth, 0.006), m.colour, (0, 0, height))
            m.box((0.015, depth / 3, 0.01), STEEL, (width / 2 - 0.03, 0, height + 0.006), 0.003)
    else:
        _body(m, article, m.size)
    for x, y, z in seats:
        m.lathe(
            [(min(cell, 0.1) * 0.3, 0.001), (min(cell, 0.1) * 0.26, 0.001)],
            "#2f3338" if has_lid(article) else mixed(m.colour, "#707070", 0.7),
            (x, y, z),
            sides=12,
        )
    m.label(
        article.name,
        (min(width + 0.05, 0.05 + 0.014 * len(article.name)), 0.03),
        (0, -depth / 2 - 0.032, 0.002),
        (-55, 0, 0),
    )
    if article.settings or article.id == TIMER or {"on", "off"}.intersection(article.states):
        m.disc(0.016, height + 0.016, DARK, (width / 2 - 0.017, -depth / 4, 0))  # What the hand turns.
    if article.id != TIMER:
        _dots(m, (-width / 4, -depth * 0.42, height + 0.006 * has_lid(article)))
    rear = depth / 2 - 0.01 if seats or has_lid(article) else 0
    if m.text:
        _tag(m, (0, rear, height + 0.008), 35, 0.042, bool(article.settings))
    if {"on", "off"}.intersection(article.states):
        on = "running" in m.states
        ink, paper = ("#06280d", "#45f062") if on else ("#f4f4f4", "#4a2020")
        at = (0.045 - width / 2, -depth / 2 - 0.002, height + 0.008)
        m.label("ON" if on else "OFF", (0.07, 0.036), at, (-45, 0, 0), ink, paper, lit=True)

"""Plates, pans, seasonings and the other things that the cook works with."""

import math

from ivg_stream.worlds.engine.render import textures
from ivg_stream.worlds.engine.render.kit import (
    Model,
    ModelMaker,
    Paint,
    Spout,
    arc,
    circle,
    glossy,
    glowing,
    metal,
    rounded,
    wooden,
)
from ivg_stream.worlds.kitchen.catalogue import SPICES
from ivg_stream.worlds.kitchen.recipes import SEASONINGS

BLACK = Paint("#232326", finish=0.4)
LOOSE = "loose"
"""What is in a pan, a pot or a fryer has been tipped out of its bowl."""


def specks(m: Model, per_spice: int = 12) -> None:
    """Seasoning, on all that has been built. Every spice leaves the same specks, so that none can be named by them."""
    spices = sum(state.startswith("with ") for state in m.states)
    grains = [("#7f93ad", 0.006)] * 22 * ("salted" in m.states) + [("#4a2a12", 0.007)] * per_spice * spices
    grains += [("#f591b8", 0.011)] * 12 * ("sugared" in m.states)
    if grains:
        for (colour, size), (x, y, z) in zip(grains, m.scattered(len(grains)), strict=True):
            m.ball(size, colour, (x, y, z - 0.001), sides=4)


def plate(m: Model) -> None:
    china = Paint("#fbfbf9", finish=0.25)
    m.shares, m.spreads = m.states.intersection(SEASONINGS.values()), True
    m.lathe([(0.13, 0.01), (0, 0.01)], china, sides=32)
    specks(m, per_spice=1)  # A spice is shaken over the food, and little misses it.
    # It is flat as far out as food reaches.
    m.lathe([(0.171, 0.0225), (0.166, 0.0105), (0.13, 0.01)], china, sides=32)
    m.lathe([(0.178, 0.025), (0.171, 0.0225)], "#3f6fae", sides=32)
    m.lathe([(0, 0), (0.165, 0), (0.18, 0.021), (0.178, 0.025)], china, sides=32)


def salt(m: Model) -> None:
    m.lathe([(0, 0), (0.037, 0), (0.04, 0.008), (0.038, 0.1), (0.03, 0.128)], glossy("#f4f7fa"))
    m.lathe([(0.032, 0.126), (0.033, 0.146), (0.027, 0.161), (0.014, 0.169), (0, 0.171)], metal())
    for at in (*circle(0.016, 6, 0.1655), (0, 0, 0.169)):
        m.ball((0.006, 0.006, 0.004), "#1c1c20", at, sides=5)
    m.lathe([(0.0405, 0.03), (0.0395, 0.092)], "#2b62b8")
    m.label("SALT", (0.076, 0.04), (0, 0, 0.041), ink="#ffffff", paper="#2b62b8", curve=0.0412)
    m.spout = Spout((0, 0, 0.171), 116, "#ffffff", grains=True)


def sugar(m: Model) -> None:
    m.lathe([(0, 0), (0.052, 0), (0.059, 0.01), (0.059, 0.098), (0.048, 0.116)], glossy("#f49ac1"))
    m.spout = Spout((-0.04, 0, 0.116), 100, "#f8b4d2", grains=True)
    if "pouring" in m.states:
        m.lathe([(0.048, 0.116), (0, 0.1)], "#f8b4d2")
    else:
        m.lathe([(0.052, 0.115), (0.053, 0.13), (0.03, 0.139), (0, 0.141)], wooden("#d9a868"))
        m.ball(0.026, wooden("#d9a868"), (0, 0, 0.137))
    m.label("SUGAR", (0.112, 0.05), (0, 0, 0.032), ink="#b01e5c", curve=0.0602)


def tin(m: Model) -> None:
    m.box((0.1, 0.05, 0.145), glossy("#3d6b52"), r=0.006)
    m.box((0.102, 0.052, 0.016), metal(), (0, 0, 0.144), 0.005)
    m.label(m.text, (0.094, 0.04), (-0.002, -0.0258, 0.1), lit=True, paper="#f7f3e6")
    m.spout = Spout((-0.03, 0, 0.16), 100, "#4a2a12", grains=True)


def knife(m: Model) -> None:
    """Its point is to the left, and its edge away."""
    m.shadow = ""
    blade = [
        (-0.15, -0.016),
        (0.045, -0.018),
        (0.045, 0.028),
        (-0.04, 0.027),
        (-0.09, 0.018),
        (-0.128, 0.002),
    ]
    m.slab(blade, 0.003, metal("#dfe3e8"), (0, 0, 0.006))
    m.box((0.012, 0.027, 0.016), metal(), (0.048, -0.006, 0), 0.004)
    m.box((0.105, 0.025, 0.018), BLACK, (0.105, -0.006, 0), 0.008)
    for x in (0.075, 0.105, 0.135):
        m.disc(0.0035, 0.0195, metal(), (x, -0.006, -0.0007), sides=6)


def board(m: Model) -> None:
    m.shadow = "square"
    corners = [
        (x * 0.21, y * 0.15)
        for x, y in (
            (-1, -1),
            (-0.75, -1),
            (0.75, -1),
            (1, -1),
            (1, -0.65),
            (1, 0.65),
            (1, 1),
            (0.75, 1),
            (-0.75, 1),
            (-1, 1),
            (-1, 0.65),
            (-1, -0.65),
        )
    ]
    m.slab(rounded(corners), 0.025, Paint("#ffe6c8", textures.boards(4, 0.92), 0.45), r=0.004)
    groove = rounded([(x * 0.9, y * 0.87) for x, y in corners], 1)
    m.rod([(x, y, 0.0238) for x, y in (*groove, groove[0])], 0.0028, "#cfa675", sides=4)
    m.rod([(-0.165, -0.03, 0.0165), (-0.165, 0.03, 0.0165)], 0.011, "#6f4a28")


def _flames(m: Model, radius: float) -> None:
    if "running" not in m.states:
        return
    tongue = [(0, 0), (0.012, 0.008), (0.011, 0.022), (0.004, 0.045), (0, 0.07)]
    for index, (x, y, z) in enumerate(circle(radius, 36, -0.022)):
        flicker = 0.8 + 0.2 * math.sin(index * 2.2)
        m.lathe(tongue, glowing("#3f8cff"), (x, y, z), (0, 62, index * 10), 0.65, sides=4)
        with m.sheer(0.85):
            m.lathe(
                tongue,
                glowing("#ff9a1f"),
                (x * 1.12, y * 1.12, -0.008),
                (0, 26, index * 10),
                flicker * 0.85,
                sides=4,
            )


def pan(m: Model) -> None:
    m.shadow, m.shares = "", frozenset([LOOSE])
    m.lathe([(0, 0), (0.115, 0), (0.138, 0.016), (0.15, 0.045)], Paint("#2d2e32", finish=0.6), sides=28)
    m.lathe([(0.15, 0.045), (0.148, 0.048), (0.144, 0.046)], metal(), sides=28)
    m.lathe(
        [(0.144, 0.046), (0.132, 0.026), (0.115, 0.02), (0.06, 0.02), (0, 0.02)],
        Paint("#4a4c52", finish=0.5),
        sides=28,
    )
    with m.moved(turn=(0, 0, -32)):
        m.rod([(0, -0.145, 0.036), (0, -0.19, 0.05)], 0.008, metal())
        m.rod([(0, -0.19, 0.05), (0, -0.31, 0.066)], (0.012, 0.015), BLACK)
    _flames(m, 0.132)


def pot(m: Model) -> None:
    m.shadow, m.shares = "", frozenset([LOOSE])
    wall = [(0, 0), (0.11, 0), (0.12, 0.012), (0.12, 0.124), (0.127, 0.13), (0.116, 0.13), (0.115, 0.09)]
    m.lathe(wall, metal("#cfd3d8"), sides=28)
    m.lathe([(0.116, 0.099), (0, 0.099)], Paint("#b9dcec", textures.mottle(0.07, 3), finish=1), sides=28)
    for turn in (0, 180):
        with m.moved(turn=(0, 0, turn)):
            m.rod(arc(0.04, -95, 95, 6), 0.007, BLACK, (0.12, 0, 0.108), (90, 0, 0), sides=6)
    if "running" in m.states:
        for at in (*circle(0.098, 11, 0.092), *circle(0.06, 5, 0.092)):
            m.ball(m.chance.uniform(0.012, 0.022), glossy("#eef8fc"), at, sides=6)
    _flames(m, 0.118)


def ticket(m: Model) -> None:
    width, _, height = m.size
    m.shadow = ""
    with m.moved((0, -0.04, 0), (-20, 0, 0)):
        m.box((width + 0.02, 0.008, height + 0.03), wooden("#9c6a3c"), (0, 0.005, 0), 0.003)
        m.label(m.text, (width, height - 0.005), (0, -0.001, 0.01), centred=False, lit=True, paper="#f7f3e6")
        m.box((0.09, 0.014, 0.024), metal(), (0, -0.002, height + 0.002), 0.005)


MODELS: dict[str, ModelMaker] = {
    tool.__name__: tool for tool in (plate, salt, sugar, knife, board, pan, pot, ticket)
} | dict.fromkeys(SPICES, tin)

"""Two hands, and how they move for each motion. Positions are in the camera's axes: right, ahead, up."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ivg_stream.worlds.engine.body import Pose
from ivg_stream.worlds.engine.render import textures
from ivg_stream.worlds.engine.render.kit import ORIGIN, Model, ModelMaker, Paint, metal, rounded, wooden
from ivg_stream.worlds.engine.render.memory import Floats
from ivg_stream.worlds.engine.render.shapes import transform
from ivg_stream.worlds.engine.render.stage import Piece, look_of, piece
from ivg_stream.worlds.engine.space import Point

SKIN = Paint("#e3ab88", finish=0.15)
SLEEVE = "#3f6690"
WRIST = np.array([0, -0.075, 0, 1])
BULKY = 0.25
"""A thing wider than this takes both hands."""
CURLS = {
    "open": (14, 16, 19, 23),
    "cupped": (24, 26, 28, 31),
    "fist": (68, 72, 74, 76),
    "point": (6, 72, 74, 76),
}


class Hold(NamedTuple):
    """Where a hand's load is, and how it is turned."""

    at: Point
    turn: Point

    def towards(self, other: "Hold", share: float) -> "Hold":
        return Hold(_between(self.at, other.at, share), _between(self.turn, other.turn, share))


class Hands(NamedTuple):
    pieces: list[Piece]
    load: Floats
    """Where the held thing, or the tool, is in the world."""


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share


def _eased(share: float) -> float:
    share = min(1, max(0, share))
    return share * share * (3 - 2 * share)


def _hand(m: Model) -> None:
    """A right hand, palm down, with its fingers pointing away."""
    (shape,) = m.states - {"left", "thumb"}
    m.patch = 1
    with m.moved(scale=(-1 if "left" in m.states else 1, 1, 1)):
        palm = rounded(
            [
                (-0.026, -0.085),
                (0.026, -0.085),
                (0.046, -0.03),
                (0.044, 0.024),
                (-0.044, 0.032),
                (-0.044, -0.03),
            ]
        )
        m.slab(palm, 0.028, SKIN, (0, 0, -0.014), 0.011)
        for index, (length, curl) in enumerate(zip((0.078, 0.086, 0.08, 0.064), CURLS[shape], strict=True)):
            x, y, z = -0.03 + index * 0.0205, 0.017 - 0.002 * index * index / 2, 0.002
            path = [(x, y - 0.02, z), (x, y, z)]
            for joint, share in enumerate((0.45, 0.3, 0.25), 1):
                bend = math.radians(curl * (joint - 0.3))
                x, y, z = (
                    x + (index - 1.3) * 0.0016,
                    y + length * share * math.cos(bend),
                    z - length * share * math.sin(bend),
                )
                path.append((x, y, z))
            m.rod(path, (0.0115, 0.0105, 0.0082), SKIN)
        tip = (-0.052, 0.03, -0.032) if shape in ("fist", "point") else (-0.078, 0.022, -0.022)
        tip = (-0.098, -0.012, -0.004) if "thumb" in m.states else tip
        m.rod(
            [(-0.016, -0.058, -0.003), (-0.042, -0.034, -0.008), (-0.061, -0.01, -0.016), tip],
            (0.019, 0.014, 0.0098),
            SKIN,
        )


def _arm(m: Model) -> None:
    """From the wrist back along y."""
    m.rod([(0, 0.005, 0), (0, -0.04, 0), (0, -0.1, 0)], (0.023, 0.029), SKIN, sides=12)
    cuff = [(0, 0.045), (0.033, 0.045), (0.036, 0.05), (0.037, 0.085), (0.03, 0.088)]
    m.lathe(cuff, "#e9edf1", turn=(90, 0, 0), sides=14)
    sleeve = [
        (0.03, 0.08),
        (0.04, 0.086),
        (0.044, 0.12),
        (0.043, 0.15),
        (0.05, 0.24),
        (0.054, 0.4),
        (0.06, 0.9),
    ]
    m.lathe(sleeve, SLEEVE, turn=(90, 0, 0), sides=14)


def _cloth(m: Model) -> None:
    m.box((0.17, 0.14, 0.012), Paint("#f2d14e", textures.tiles(8, 8, other=0.85)), r=0.006)


def _spoon(m: Model) -> None:
    m.rod([(0, 0, 0.02), (0.12, -0.05, 0.2)], 0.007, wooden())
    m.ball((0.05, 0.02, 0.07), wooden(), (-0.012, 0.005, -0.01), (0, 30, 0))


def _spatula(m: Model) -> None:
    m.box((0.1, 0.08, 0.004), metal(), r=0.002)
    m.rod([(0.05, 0, 0.003), (0.09, -0.02, 0.05), (0.2, -0.06, 0.1)], (0.004, 0.01), "#2a2a2d")


def _grains(m: Model) -> None:
    for _ in range(36):
        fall = m.chance.random()
        x, y = (m.chance.gauss(0, 0.004 + 0.016 * fall) for _ in range(2))
        m.ball(0.0055, "#ffffff", (x, y, -0.15 * fall), sides=4)


class Work(NamedTuple):
    """A motion at its height. `at` is from the point worked on, in level axes; `grip` is from the load."""

    at: Point
    turn: Point
    shape: str
    grip: Hold
    prop: ModelMaker | None = None
    left: Point | None = None
    """Where the left hand rests, if it helps."""


_OVER = Hold((0.035, -0.075, 0.06), (-8, 18, 22))

REPEATED: dict[str, Callable[[float, float], Work]] = {
    # Each takes the sine and cosine of a steady beat.
    "chop": lambda s, c: Work(
        (0.05, -0.06, 0.06 + 0.035 * s), (-80, 6 + 9 * s, -62), "fist", Hold((0.125, -0.012, 0.024), (0, 0, 112)),
        left=(-0.13, -0.085, 0.035),
    ),
    "stir": lambda s, c: Work((0.035 * c, 0.035 * s, -0.01), ORIGIN, "fist", Hold((0.14, -0.075, 0.19), (0, 70, 30)), _spoon),
    "wipe": lambda s, c: Work((0.09 * c, 0.04 * s, -0.025), ORIGIN, "open", Hold((0.01, -0.04, 0.035), (0, 0, 15)), _cloth),
    "flip": lambda s, c: Work((0.04, 0, 0.02 + 0.02 * s), (25 * s, 0, 0), "fist", Hold((0.19, -0.075, 0.115), (0, 30, 40)), _spatula),
    "type": lambda s, c: Work((0.08, -0.1, 0.012 * s), ORIGIN, "cupped", _OVER, left=(-0.1, -0.17, 0.06 - 0.012 * s)),
    "shove": lambda s, c: Work((0.13, -0.1, 0.02), (45, 0, 0), "open", _OVER, left=(-0.16, -0.17, 0.08)),
}  # fmt: skip
SINGLE = {
    "handle": Work((0.1, -0.04, 0), ORIGIN, "fist", Hold((0.03, -0.04, 0), (0, 60, 15))),
    "press": Work(ORIGIN, ORIGIN, "point", Hold((0.055, -0.09, 0.035), (-15, 10, 18))),
}
_REST = Hold((0.22, 0.47, -0.245), (42, 22, 16))
_REACH = Work(ORIGIN, ORIGIN, "open", _OVER)


def hands(pose: Pose, camera: Floats, lamp: Point, load: Point | None) -> Hands:
    """`load` is the size of what is held."""
    motion, progress = pose.motion, pose.progress
    beat = pose.clock_ms / 1000 * (9 if motion in ("chop", "shake", "type") else 5.2)
    sin, cos = math.sin(beat), math.cos(beat)
    if motion in REPEATED or motion in ("shake", "show", "thumb"):
        reach = _eased(min(progress / 0.18, (1 - progress) / 0.14))
    else:
        reach = (
            _eased(min(progress / pose.commit, (1 - progress) / (1.001 - pose.commit)) * 1.15)
            if motion
            else 0
        )
    work = REPEATED[motion](sin, cos) if motion in REPEATED else SINGLE.get(motion, _REACH)
    point = np.array(pose.point or pose.eye) - camera[:3, 3]
    level = transform(turn=(-pose.pitch, 0, 0))[:3, :3]
    target = point @ camera[:3, :3] if pose.point else np.array([0.05, 0.6, -0.1])

    def near_work(offset: Point) -> Point:
        x, y, z = (target + level @ offset).tolist()
        return x, y, z

    # Drawn smaller and nearer, the hands look the same but cannot sink into a wall.
    space = camera @ transform(scale=0.45 + 0.55 * (reach if pose.point else 0))
    bob = 0.006 * math.sin(pose.clock_ms / 160) if pose.gesture == "walk" else 0
    rest = Hold((_REST.at[0], _REST.at[1], _REST.at[2] + bob), _REST.turn)
    tilt = transform(turn=(-pose.pitch, 0, 0))
    pieces: list[Piece] = []
    right: tuple[Floats, str] | None = None
    left: tuple[Floats, str] | None = None
    frame = transform()
    if load and not (motion == "chop" and not pose.tool):
        hold = carry = _carried(load, bob)
        if motion in ("take", "place", "drop"):
            goal = Hold(near_work((0, 0, -load[2] / 2 if motion == "take" else 0)), (-pose.pitch, 0, 0))
            hold = carry.towards(goal, reach * (0.25 if motion == "drop" else 1))
        elif motion == "shake":
            hold = carry.towards(
                Hold(near_work((0.85 * load[2], 0, 0.24 + 0.015 * sin)), (-pose.pitch, -122, 0)), reach
            )
            if reach > 0.95:
                spill = space @ transform(near_work((0, 0, 0.14))) @ tilt @ transform(turn=(0, 0, beat * 40))
                pieces.append(piece(look_of(_grains).meshes[0][1], spill, lamp))
        elif motion == "show":
            away = max(0.36, 1.45 * max(load))
            hold = carry.towards(
                Hold((0, away, -load[2] / 2), (15 if load[2] > load[0] else 58, 0, 0)), reach
            )
        frame = transform(*hold)
        grip = _grip(load)
        right = (frame @ transform(*grip), "cupped")
        if load[0] > BULKY and load[1] > BULKY / 2:
            left = (frame @ transform(*_mirrored(grip)), "cupped")
        elif motion and motion not in ("take", "place", "drop", "shake", "show"):
            free = Hold(near_work((-0.1, -0.08, 0.03)), (-pose.pitch, -30, -18))
            left = (transform(*_mirrored(rest).towards(free, reach)), work.shape)
    elif motion == "thumb":
        right = (transform(*rest.towards(Hold((0.1, 0.42, -0.08), (0, 90, 45)), reach)), "thumb")
    elif motion:
        start = transform(*rest)
        at_work = transform(near_work(work.at)) @ tilt @ transform(turn=work.turn)
        grip_frame = transform(*work.grip)
        hand = at_work @ grip_frame
        shift = transform(tuple((start[:3, 3] - hand[:3, 3]) * (1 - reach)))
        frame, right = (
            shift @ at_work,
            (shift @ hand, work.shape if reach > 0.1 or motion == "chop" else "open"),
        )
        if work.prop:
            pieces.append(piece(look_of(work.prop).meshes[0][1], space @ frame, lamp))
        if work.left:
            steady = Hold(near_work(work.left), (-pose.pitch + (40 if motion == "shove" else 0), -14, -32))
            left = (transform(*_mirrored(rest).towards(steady, reach)), "cupped")
    for side, (hand, shape) in (
        (1, right or (transform(*rest), "open")),
        (-1, left or (transform(*_mirrored(rest)), "open")),
    ):
        states = {"thumb", "fist"} if shape == "thumb" else {shape}
        look = look_of(_hand, states=frozenset(states | ({"left"} if side < 0 else set())))
        pieces.append(piece(look.meshes[0][1], space @ hand, lamp))
        pieces.append(piece(look_of(_arm).meshes[0][1], space @ _forearm(hand, side), lamp))
    return Hands(pieces, space @ frame)


def _carried(size: Point, bob: float) -> Hold:
    """Low in the frame and tipped towards the eyes, so that all of it shows and it hides little."""
    width, depth, height = size
    if width > BULKY and depth > BULKY / 2:
        away = max(0.72, 1.9 * max(size))
        return Hold((0.2 * away, away, bob - 0.25 * away - height / 3), (36, 0, 0))
    return Hold((0.15, 0.5, bob - 0.125 - height / 2), (8 if height > width else 32, 0, 0))


def _grip(size: Point) -> Hold:
    """Round the side of a tall thing, and under the edge of a flat one."""
    width, depth, height = size
    if height > width:
        return Hold((width / 2 + 0.014, -0.012, height * 0.42), (0, 88, 8))
    return Hold((width * 0.44, -depth * 0.26, -0.012), (4, 158, 38))


def _mirrored(hold: Hold) -> Hold:
    return Hold((-hold.at[0], hold.at[1], hold.at[2]), (hold.turn[0], -hold.turn[1], -hold.turn[2]))


def _forearm(hand: Floats, side: int) -> Floats:
    x, y, z, _ = (hand @ WRIST).tolist()
    dx, dy, dz = x - side * 0.33, y - 0.1, z + 0.4
    return transform(
        (x, y, z), (math.degrees(math.atan2(dz, math.hypot(dx, dy))), 0, -math.degrees(math.atan2(dx, dy)))
    )

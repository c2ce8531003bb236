"""Two hands, and how they move for each motion. Positions are in the camera's axes: right, ahead, up."""

import math
from functools import lru_cache
from typing import NamedTuple

from ivg_stream.worlds.engine.body import Pose
from ivg_stream.worlds.engine.render import textures
from ivg_stream.worlds.engine.render.kit import (
    ORIGIN,
    Mesh,
    Model,
    ModelMaker,
    Paint,
    Spout,
    glossy,
    metal,
    rounded,
    wooden,
)
from ivg_stream.worlds.engine.render.memory import Floats
from ivg_stream.worlds.engine.render.shapes import seen_from, transform
from ivg_stream.worlds.engine.render.stage import Piece, look_of, piece
from ivg_stream.worlds.engine.space import Point, between

SKIN = Paint("#e3ab88", finish=0.15)
SLEEVE = "#3f6690"
WRIST = 0.075
"""How far behind the middle of the hand it is."""
NEARER = 0.22
"""Drawn this much smaller and nearer, the hands look the same, but cannot sink into a door or a wall."""
FALL = 0.085
"""The length of a stream."""
HANDLED = 60
"""A thing that pours at less of a tilt than this is held by its handle."""
BULKY = 0.25
"""A thing wider than this takes both hands."""
CURLS = {
    "flat": (2, 2, 3, 4), "open": (14, 16, 19, 23), "cupped": (26, 28, 30, 33), "fist": (68, 72, 74, 76),
    "point": (6, 72, 74, 76), "pinch": (38, 44, 56, 66), "wrap": (34, 35, 36, 38),
}  # fmt: skip
"""The degrees by which each finger bends at a joint."""
THUMBS = {
    "fist": (-0.052, 0.03, -0.032), "point": (-0.052, 0.03, -0.032), "pinch": (-0.052, 0.034, -0.056),
    "wrap": (-0.034, -0.036, -0.054),
}  # fmt: skip
"""Where the thumb's tip is, in a hand that is closed."""
PINCHED = (-0.042, 0.046, -0.058)
"""The point between the finger and the thumb."""
BY_HANDLE, BY_BODY = "held by its handle", "held by its body"
"""A model adds one to its states to be gripped, and not borne on the palm. A handle is its right half."""


class Hold(NamedTuple):
    """Where a hand's load is, and how it is turned."""

    at: Point
    turn: Point

    def towards(self, other: "Hold", share: float) -> "Hold":
        return Hold(between(self.at, other.at, share), between(self.turn, other.turn, share))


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
        tip = THUMBS.get(shape, (-0.078, 0.022, -0.022))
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
        (0.047, 0.24),
        (0.05, 0.4),
        (0.055, 1.0),
    ]
    m.lathe(sleeve, SLEEVE, turn=(90, 0, 0), sides=14)


def _cloth(m: Model) -> None:
    m.box((0.17, 0.14, 0.012), Paint("#f2d14e", textures.tiles(8, 8, other=0.85)), r=0.006)


def _spoon(m: Model) -> None:
    m.rod([(0, 0, 0.02), (0.12, -0.05, 0.2)], 0.007, wooden())
    m.ball((0.05, 0.02, 0.07), wooden(), (-0.012, 0.005, -0.01), (0, 30, 0))


def _teaspoon(m: Model) -> None:
    m.rod([(0, 0, 0), (0.008, 0, 0.21)], (0.004, 0.006), metal("#55595f"))
    m.ball((0.022, 0.008, 0.034), metal("#55595f"), (0, 0, -0.025))


def _spatula(m: Model) -> None:
    m.box((0.1, 0.08, 0.004), metal(), r=0.002)
    m.rod([(0.05, 0, 0.003), (0.09, -0.02, 0.05), (0.2, -0.06, 0.1)], (0.004, 0.01), "#2a2a2d")


def _grains(m: Model) -> None:
    for _ in range(40):
        fall = m.chance.random()
        x, y = (m.chance.gauss(0, 0.004 + 0.011 * fall) for _ in range(2))
        m.ball(0.007, m.colour, (x, y, -FALL * fall), sides=4)


def _stream(m: Model) -> None:
    path = [(-0.03 * share, 0.0, -FALL * share * share) for share in (0, 0.25, 0.5, 0.75, 1)]
    m.rod(path, (0.0075, 0.005), glossy(m.colour), sides=6)


class Work(NamedTuple):
    """A motion at its height. `at` is from the point worked on, in level axes; `grip` is from `at`."""

    at: Point
    turn: Point
    shape: str
    grip: Hold
    prop: ModelMaker | None = None
    left: Point | None = None
    """Where the left hand rests, if it helps."""


_OVER = Hold((0.04, -0.085, 0.065), (-8, 18, 24))
_REST = Hold((0.24, 0.47, -0.228), (30, 14, 16))
STEADY = ("chop", "stir", "swirl", "wipe", "flip", "type", "shove", "shake", "show", "thumb", "apply")
"""Motions that stay at the work. The others go out, touch it at the commit, and come back."""
WITH_LOAD = ("take", "place", "drop", "shake", "show", "apply")
IN_AMONG = ("chop", "stir", "swirl", "flip")
"""Motions in which the hand goes to its true distance, since its tool goes into the food."""


def _work(motion: str, sin: float, cos: float) -> Work:
    """`sin` and `cos` keep a steady beat."""
    match motion:
        case "chop":
            at, grip = (0.055, -0.035, 0.065 + 0.035 * sin), Hold((0.12, -0.028, -0.005), (115, 0, 0))
            return Work(at, (-112, 7 * sin, -24), "fist", grip, left=(-0.13, -0.085, 0.035))
        case "stir":
            grip = Hold((0.135, -0.075, 0.18), (0, 70, 30))
            return Work((0.035 * cos, 0.035 * sin, -0.01), ORIGIN, "fist", grip, _spoon)
        case "swirl":
            grip = Hold((0.04, -0.035, 0.2), (0, 70, 30))
            return Work((0.014 * cos, 0.014 * sin, 0), ORIGIN, "fist", grip, _teaspoon)
        case "wipe":
            grip = Hold((0.01, -0.04, 0.03), (0, 0, 15))
            return Work((0.09 * cos, 0.04 * sin, -0.02), ORIGIN, "flat", grip, _cloth)
        case "flip":
            grip = Hold((0.19, -0.075, 0.115), (0, 30, 40))
            return Work((0.06, 0, 0.02 + 0.02 * sin), (25 * sin, 0, 0), "fist", grip, _spatula)
        case "type":
            return Work(
                (0.08, -0.1, 0.012 * sin), ORIGIN, "cupped", _OVER, left=(-0.1, -0.17, 0.06 - 0.012 * sin)
            )
        case "shove":
            return Work((0.11, 0, 0), (20, 0, 0), "flat", _OVER, left=(-0.15, -0.08, 0.04))
        case "handle":
            return Work((0, -0.01, 0), ORIGIN, "fist", Hold((0.03, -0.04, 0), (0, 60, 15)))
        case "apply":
            return Work(ORIGIN, ORIGIN, "pinch", _pinned(PINCHED, (-0.004, 0, 0.006), (-10, 35, 25)))
        case "press":
            return Work(ORIGIN, ORIGIN, "point", Hold((0.1, -0.005, 0.055), (-26, 10, 72)))
    return Work(ORIGIN, ORIGIN, "open", _OVER)


class Hands:
    """The pieces that draw both hands, and `load`: where the held thing or the tool is in the world."""

    def __init__(
        self, pose: Pose, camera: Floats, lamp: Point, held: Model | None, spout: Spout | None
    ) -> None:
        """`held` is the model of what is held, and `spout` is its own if it is being poured from."""
        self._pose, self._lamp = pose, lamp
        self._beat = pose.clock_ms / 1000 * (9 if pose.motion in ("chop", "shake", "type") else 5.2)
        self._bob = 0.006 * math.sin(pose.clock_ms / 160) if pose.gesture == "walk" else 0
        self._reach = _reach(pose)
        self._target = (0.0, 0.6, -0.1)
        if pose.point:
            self._target = seen_from(camera, pose.point)
        if pose.motion == "handle" or pose.gesture in ("open", "close"):
            right, ahead, up = self._target
            # The left hand does not cross what the right one holds.
            self._target = _within_reach(min(right, 0) if held else right, ahead, up)
        depth = self._reach**2 if pose.point and pose.motion in IN_AMONG else 0
        self._space = camera @ _shrunk(NEARER + (1 - NEARER) * depth)
        self.pours = bool(spout) and self._reach > 0.7
        self._rest = Hold((_REST.at[0], _REST.at[1], _REST.at[2] + self._bob), _REST.turn)
        self._hands: dict[int, tuple[Floats, str]] = {}
        """Those that are not at rest, by side: 1 is the right."""
        self.pieces: list[Piece] = []
        self.load = self._space
        if held and (pose.motion != "chop" or pose.tool):
            self._carry(held, spout)
        elif pose.motion == "thumb":
            self._hands[1] = (
                transform(*self._rest.towards(Hold((0.1, 0.42, -0.08), (0, 90, 45)), self._reach)),
                "thumb",
            )
        elif pose.motion:
            self._handle()
        for side in (1, -1):
            if side in self._hands:
                frame, shape = self._hands[side]
                forearm = _forearm(frame, side)
            else:
                (frame, forearm), shape = _at_rest(side, self._rest), "open"
            hand, arm = _limb(shape, side)
            self.pieces += piece(hand, self._space @ frame, lamp), piece(arm, self._space @ forearm, lamp)

    def _show(self, model: ModelMaker, frame: Floats, *states: str, colour: str = "") -> None:
        mesh = look_of(model, ORIGIN, frozenset(states), colour).meshes[0][1]
        self.pieces.append(piece(mesh, self._space @ frame, self._lamp))

    @property
    def _level(self) -> Floats:
        return transform(turn=(-self._pose.pitch, 0, 0))

    def _near_work(self, offset: Point) -> Point:
        """`offset` is in level axes."""
        (x, y, z), (dx, dy, dz), pitch = self._target, offset, math.radians(self._pose.pitch)
        sin, cos = math.sin(pitch), math.cos(pitch)
        return x + dx, y + dy * cos + dz * sin, z - dy * sin + dz * cos

    def _lend_left(self, offset: Point, shape: str) -> None:
        helping = Hold(self._near_work(offset), (-self._pose.pitch, -14, -32))
        self._hands[-1] = (transform(*_mirrored(self._rest).towards(helping, self._reach)), shape)

    def _carry(self, held: Model, spout: Spout | None) -> None:
        size, motion, reach, level = held.size, self._pose.motion, self._reach, -self._pose.pitch
        hold, grip, tall = _carried(size, self._bob), _grip(size), size[2] > size[0]
        if motion in ("take", "place", "drop"):
            goal = Hold(self._near_work((0, 0, -size[2] / 2 if motion == "take" else 0)), (level, 0, 0))
            hold = hold.towards(goal, reach * (0.25 if motion == "drop" else 1))
        elif spout:
            tipped, grasp = self._pour(size, spout)
            hold, grip = hold.towards(tipped, reach), grip.towards(grasp, reach)
        elif motion == "apply":
            hold = hold.towards(self._applied(held), reach)
        elif motion == "show":
            hold = hold.towards(
                Hold((0, max(0.36, 1.45 * max(size)), -size[2] / 2), (10 if tall else 58, 0, 0)), reach
            )
        frame = transform(*hold)
        self.load = self._space @ frame
        shape = "fist" if spout and spout.tilt < HANDLED else "cupped" if tall or spout else "flat"
        grip, shape = _closed_on(held, reach * (motion == "show")) or (grip, shape)
        self._hands[1] = (frame @ transform(*grip), shape)
        if motion and motion not in WITH_LOAD:
            offset = (-0.035, -0.05, 0.0) if motion == "handle" else (-0.1, -0.12, 0.03)
            self._lend_left(offset, _work(motion, 0, 0).shape)
        elif _bulky(size) and not spout:
            self._hands[-1] = (frame @ transform(*_mirrored(grip)), "flat")

    def _applied(self, held: Model) -> Hold:
        """A tool slopes down to its tip, and is worked about it. A part hangs over its seat."""
        (width, _, height), level, rock = held.size, -self._pose.pitch, 7 * math.sin(self._beat)
        if BY_HANDLE in held.states:
            turn = (level, -20, rock - 8)
            return _pinned((0.012 - width / 2, 0, 0), self._near_work((0, 0, 0.004)), turn)
        return Hold(self._near_work((0, 0, 0.02)), (level, -35 * (height > width), rock))

    def _pour(self, size: Point, spout: Spout) -> tuple[Hold, Hold]:
        """The hold that puts the spout over the work, and the grip for it."""
        pose = self._pose
        # Nothing comes out before the commit, or a pour that was stopped in time would look done.
        flows = pose.progress >= pose.commit
        tilt = spout.tilt * (0.45 + 0.55 * min(1, pose.progress / pose.commit) ** 3)
        jog = 0.016 * math.sin(self._beat) * spout.grains * flows
        lip = self._near_work((0.03 * (not spout.grains), 0, FALL + jog))
        if flows and self._reach > 0.8:
            spin = transform(turn=(0, 0, self._beat * 40 * spout.grains))
            model = _grains if spout.grains else _stream
            self._show(model, transform(lip) @ self._level @ spin, colour=spout.colour)
        # It leans back a little, so that its label faces the eyes.
        turn = (-pose.pitch - 22, -tilt, 0)
        tipped = _pinned(spout.at, lip, turn)
        if spout.tilt < HANDLED:
            return tipped, Hold((size[0] / 2 + 0.02, -0.035, size[2] * 0.5), (0, 100, 10))
        # The hand slides to the base, which leaves the label clear.
        return tipped, Hold((-0.02, 0.015, -0.022), (0, 180, -50))

    def _handle(self) -> None:
        work = _work(self._pose.motion, math.sin(self._beat), math.cos(self._beat))
        tool = transform(self._near_work(work.at)) @ self._level @ transform(turn=work.turn)
        hand = tool @ transform(*work.grip)
        (_, _, _, x), (_, _, _, y), (_, _, _, z), _ = hand.tolist()
        (a, b, c), back = self._rest.at, 1 - self._reach
        shift = transform(((a - x) * back, (b - y) * back, (c - z) * back))
        self.load = self._space @ shift @ tool
        self._hands[1] = (shift @ hand, work.shape)
        if work.prop:
            self._show(work.prop, shift @ tool)
        if work.left:
            self._lend_left(work.left, "cupped")


@lru_cache(maxsize=64)
def _limb(shape: str, side: int) -> tuple[Mesh, Mesh]:
    states = ["thumb", "fist"] if shape == "thumb" else [shape]
    return look_of(_hand, states=frozenset(states + ["left"] * (side < 0))).meshes[0][1], look_of(
        _arm
    ).meshes[0][1]


@lru_cache(maxsize=16)
def _at_rest(side: int, rest: Hold) -> tuple[Floats, Floats]:
    """A hand and its forearm."""
    frame = transform(*(rest if side > 0 else _mirrored(rest)))
    return frame, _forearm(frame, side)


@lru_cache(maxsize=16)
def _shrunk(scale: float) -> Floats:
    return transform(scale=scale)


def _reach(pose: Pose) -> float:
    """From 0 at rest to 1 at the work."""
    if pose.motion in STEADY:
        return _eased(min(pose.progress / 0.18, (1 - pose.progress) / 0.14))
    out, back = pose.progress / max(pose.commit, 0.001), (1 - pose.progress) / (1.001 - pose.commit)
    return _eased(min(out, back) * 1.15) if pose.motion else 0


def _within_reach(right: float, ahead: float, up: float) -> Point:
    """A door swings past the face and out of the frame, and the hand lets it go there."""
    if ahead > 0.85:
        return right * 0.85 / ahead, 0.85, up * 0.85 / ahead
    ahead = max(ahead, 0.5)
    return min(max(right, -0.6 * ahead), 0.6 * ahead), ahead, min(max(up, -0.3 * ahead), 0.3 * ahead)


def _bulky(size: Point) -> bool:
    return size[0] > BULKY and size[1] > BULKY / 2


def _carried(size: Point, bob: float) -> Hold:
    """Low in the frame and tipped towards the eyes, so that all of it shows and it hides little."""
    width, _, height = size
    if _bulky(size):
        away = max(0.72, 1.9 * max(size))
        return Hold((0.2 * away, away, bob - 0.215 * away - height / 3), (34, 0, 0))
    return Hold(
        (0.15, 0.5, bob - 0.115 - height / 2), (8 if height > width else 32, 0, 14 if height > width else 0)
    )


def _grip(size: Point) -> Hold:
    """Round the side of a tall thing, and under the edge of a flat one."""
    width, depth, height = size
    if height > width:
        return Hold((width / 2 + 0.02, 0.0, height * 0.4), (0, 88, 2))
    return Hold((width * 0.36, -depth * 0.3, -0.02), (0, 178, 36))


def _closed_on(held: Model, shown: float) -> tuple[Hold, str] | None:
    """A grip and a hand's shape. They keep to the right end, which leaves a label and an arrow clear."""
    width, depth, height = held.size
    if BY_HANDLE in held.states:
        # A tool that is shown rolls in the fist, or the wrist would be bent back.
        turn = (12 - 34 * shown, 8, 20)
        return _pinned((0, 0.02, -0.026), (width / 2 - 0.016, 0, height / 2), turn), "fist"
    if BY_BODY not in held.states:
        return None
    if height > width:
        return _pinned((0, 0, -0.014), (width * 0.52, depth * 0.1, height * 0.24), (0, 90, 12)), "wrap"
    # The fingers come further over a long thing, whose arrow is far from them.
    end = max(width / 2 - 0.016, min(width / 2, 0.032)), -depth * 0.2, height * 0.6
    return _pinned(PINCHED, end, (0, 62, 32)), "pinch"


def _pinned(own: Point, at: Point, turn: Point) -> Hold:
    """Turned, and then moved so that its `own` point is `at` another."""
    x, y, z = (at - transform(turn=turn)[:3, :3] @ own).tolist()
    return Hold((x, y, z), turn)


def _mirrored(hold: Hold) -> Hold:
    return Hold((-hold.at[0], hold.at[1], hold.at[2]), (hold.turn[0], -hold.turn[1], -hold.turn[2]))


def _forearm(hand: Floats, side: int) -> Floats:
    """From the wrist towards an elbow that is out of the frame."""
    (_, a, _, x), (_, b, _, y), (_, c, _, z), _ = hand.tolist()
    x, y, z = x - WRIST * a, y - WRIST * b, z - WRIST * c
    dx, dy, dz = x - side * 0.42, y - max(0.1, y - 0.42), z + 0.45
    return transform(
        (x, y, z), (math.degrees(math.atan2(dz, math.hypot(dx, dy))), 0, -math.degrees(math.atan2(dx, dy)))
    )

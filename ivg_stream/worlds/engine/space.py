"""Points, headings and footprints."""

import math
from typing import NamedTuple

Point = tuple[float, float, float]
Spot = tuple[float, float]
Rect = tuple[float, float, float, float]
"""West, south, east and north edges."""


class Place(NamedTuple):
    """Where a thing's base is. `yaw` is the heading of someone who faces its front."""

    x: float
    y: float
    z: float
    yaw: float = 0
    scale: float = 1

    def point(self, local: Point) -> Point:
        sin, cos = math.sin(math.radians(self.yaw)), math.cos(math.radians(self.yaw))
        x, y, z = (value * self.scale for value in local)
        return self.x + x * cos + y * sin, self.y - x * sin + y * cos, self.z + z

    def footprint(self, size: Point) -> Rect:
        corners = [self.point((size[0] * x, size[1] * y, 0)) for x in (-0.5, 0.5) for y in (-0.5, 0.5)]
        xs, ys = [round(c[0], 4) for c in corners], [round(c[1], 4) for c in corners]
        return min(xs), min(ys), max(xs), max(ys)


def heading(dx: float, dy: float) -> float:
    return math.degrees(math.atan2(dx, dy))


def wrapped(degrees: float) -> float:
    """The same angle, from -180 to 180."""
    return (degrees + 180) % 360 - 180


def ahead(x: float, y: float, yaw: float, metres: float) -> Spot:
    return x + metres * math.sin(math.radians(yaw)), y + metres * math.cos(math.radians(yaw))


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share


def overlap(a: Rect, b: Rect, slack: float = 0.005) -> bool:
    return a[0] < b[2] - slack and b[0] < a[2] - slack and a[1] < b[3] - slack and b[1] < a[3] - slack


def contains(outer: Rect, inner: Rect) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]

"""Line icons, drawn on a grid of 24 and smoothed by drawing them large."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

SMOOTH = 4
_SPOKES = [(math.cos(turn * math.pi / 4), math.sin(turn * math.pi / 4)) for turn in range(8)]


def _rays(inner: float, outer: float) -> str:
    return "; ".join(
        f"line {12 + x * inner} {12 + y * inner} {12 + x * outer} {12 + y * outer}" for x, y in _SPOKES
    )


_COG = " ".join(
    f"{12 + radius * math.cos(angle)} {12 + radius * math.sin(angle)}"
    for tooth in range(7)
    for radius, turn in ((7, -0.34), (9.8, -0.18), (9.8, 0.18), (7, 0.34))
    for angle in [(tooth + turn) * math.pi / 3]
)
# line: points. ring and dot: centre, radius. arc: centre, radius, angles. box: corners, rounding.
_ICONS = {
    "wifi": "arc 12 19 14 225 315; arc 12 19 8.5 225 315; dot 12 18 2",
    "bars": "line 5 19 5 16; line 10 19 10 12; line 15 19 15 8; line 20 19 20 4",
    "bell": "arc 12 10 6 180 360; line 6 10 6 15 4 17.5 20 17.5 18 15 18 10; dot 12 21 1.6",
    "chat": "line 7 17 3 21 3 4 21 4 21 17 7 17; line 7 9 17 9; line 7 13 13 13",
    "pin": "arc 12 9.5 7 145 395; line 6.3 13.5 12 21.5 17.7 13.5; dot 12 9.5 2.3",
    "flag": "line 5 21 5 4 19 4 16 8.5 19 13 5 13",
    "sun": f"ring 12 12 4; {_rays(7.5, 10)}",
    "picture": "box 3 4 21 20 3; line 4 17 9 12 13 16 16 13 20 17; dot 16 8.5 1.6",
    "cloud": "arc 6.5 14.5 4.5 90 280; arc 12 11 5.5 190 365; arc 18 15 4 265 450; line 6.5 19 18 19",
    "note": "line 9 18 9 5 19 3 19 16; dot 6.5 18 3.3; dot 16.5 16 3.3",
    "clock": "ring 12 12 9; line 12 7 12 12 16 14",
    "calendar": "box 4 5 20 21 2; line 4 10 20 10; line 8 3 8 6; line 16 3 16 6; dot 15 16 1.8",
    "mail": "box 3 5 21 19 2; line 4 7 12 13 20 7",
    "globe": "ring 12 12 9; line 3 12 21 12; arc 20 12 12 133 227; arc 4 12 12 -47 47",
    "folder": "line 3 19 3 5 10 5 12 8 21 8 21 19 3 19",
    "card": "box 3 5 21 19 3; line 3 10 21 10; line 7 15 11 15",
    "list": "line 4 6 20 6; line 4 12 20 12; line 4 18 14 18",
    "devices": "line 11 18 2 18; line 4 17 4 5 20 5; box 15 9 22 20 2",
    "bluetooth": "line 6.5 7.5 17 16.5 12 21 12 3 17 7.5 6.5 16.5",
    "chart": "ring 12 12 9; line 12 3 12 12 19 17",
    "lock": "box 5 10 19 21 2; arc 12 7.5 4 180 360; line 8 7.5 8 10; line 16 7.5 16 10; dot 12 15.5 1.6",
    "grid": "; ".join(f"dot {x} {y} 2.1" for x in (5, 12, 19) for y in (5, 12, 19)),
    "shield": "line 12 2.5 20 6 19.5 13 16.5 18.5 12 21.5 7.5 18.5 4.5 13 4 6 12 2.5; line 9 12 11.5 14.5 15.5 9.5",
    "moon": "arc 12 12 9 5 265; arc 17 7 6.8 58 212",
    "battery": "box 7 5 17 22 2; line 10.5 2.5 13.5 2.5; line 10.5 18 13.5 18; line 10.5 14 13.5 14",
    "heart": "arc 7.7 9 4.7 140 335; arc 16.3 9 4.7 205 400; line 4.1 12 12 20.5 19.9 12",
    "speaker": "line 3 9 7 9 12 4.5 12 19.5 7 15 3 15 3 9; arc 12 12 5 -40 40; arc 12 12 9.5 -45 45",
    "person": "ring 12 7.5 4; arc 12 23 8.5 195 345",
    "search": "ring 10 10 6.5; line 15 15 21 21",
    "gear": f"line {_COG}; ring 12 12 2.8",
    "info": "ring 12 12 9; line 12 11.5 12 16.5; dot 12 7.7 1.3",
    "back": "line 20 12 4 12; line 11 5 4 12 11 19",
    "previous": "line 17 5 5 12 17 19 17 5",
    "home": "ring 12 12 7.5",
    "recent": "box 5 5 19 19 2",
    "shift": "line 12 4 4 13 9 13 9 19 15 19 15 13 20 13 12 4",
    "delete": "line 8 5 2 12 8 19 22 19 22 5 8 5; line 12 9.5 17 14.5; line 17 9.5 12 14.5",
    "tick": "line 4 13 9.5 18 20 6.5",
}


@lru_cache(maxsize=256)
def icon_mask(name: str, size: int) -> Image.Image:
    scale = size * SMOOTH / 24
    mask = Image.new("L", (size * SMOOTH, size * SMOOTH))
    pen, half = ImageDraw.Draw(mask), scale
    for stroke in _ICONS[name].split(";"):
        shape, *words = stroke.split()
        x, y, *rest = numbers = [float(word) * scale for word in words]
        if shape == "dot":
            pen.circle((x, y), rest[0], fill=255)
        elif shape == "box":
            corners = (x - half, y - half, rest[0] + half, rest[1] + half)
            pen.rounded_rectangle(corners, rest[2] + half, outline=255, width=round(2 * half))
        else:
            points = list(zip(numbers[::2], numbers[1::2], strict=False))
            if shape != "line":
                start, end = [math.radians(float(word)) for word in words[3:]] or (0, math.tau)
                angles = [start + (end - start) * step / 40 for step in range(41)]
                points = [(x + rest[0] * math.cos(angle), y + rest[0] * math.sin(angle)) for angle in angles]
            pen.line(points, fill=255, width=round(2 * half))
            for point in points:
                pen.circle(point, half - 0.5, fill=255)
    return mask.reduce(SMOOTH)

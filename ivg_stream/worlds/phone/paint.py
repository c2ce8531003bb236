"""Draws the screen and the finger over it."""

import textwrap
from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from ivg_stream.common.chance import Dice
from ivg_stream.worlds.phone.brush import WHITE, Brush, Theme, shade, theme_of
from ivg_stream.worlds.phone.hand import BUTTON_PLACES, KEY_PLACES, Finger, slider_x
from ivg_stream.worlds.phone.pages import APPS, DARK_THEME, HOME, PAGES
from ivg_stream.worlds.phone.screen import (
    DIALOG_WIDTH,
    HEIGHT,
    KEYBOARD_TOP,
    LIST_BOTTOM,
    TRACK,
    WIDTH,
    Control,
    Screen,
)

FINGERTIP = (60, 40)
"""Where in its picture the finger touches."""


def paint(screen: Screen, finger: Finger, minute: int) -> Image.Image:
    theme = theme_of(screen.layout.hue, screen.values[DARK_THEME] == "on")
    if screen.locked:
        return Image.new("RGB", (WIDTH, HEIGHT))
    dialog = tuple(screen.dialog_controls()) if screen.dialog else ()
    image = _still(
        theme, screen.page, tuple(screen.fixed_controls()), tuple(screen.rows()), dialog,
        screen.list_top, (screen.scroll, screen.most_scroll), screen.typing, minute,
    ).copy()  # fmt: skip
    if finger.down:
        Brush(image).pill(finger.x, finger.y, 60, 60, theme.accent, line=4)
    picture = _finger(finger.down)
    image.paste(picture, (round(finger.x) - FINGERTIP[0], round(finger.y) - FINGERTIP[1]), picture)
    return image


@lru_cache(maxsize=8)
def _still(
    theme: Theme,
    page: str,
    fixed: tuple[Control, ...],
    rows: tuple[Control, ...],
    dialog: tuple[Control, ...],
    list_top: int,
    scroll: tuple[int, int],
    typing: bool,
    minute: int,
) -> Image.Image:
    """Everything but the finger, which is all that moves between most frames."""
    on_wallpaper = page == HOME or page.startswith("app:")
    image = _wallpaper(theme).copy() if on_wallpaper else Image.new("RGB", (WIDTH, HEIGHT), theme.paper)
    brush, ink, time = (
        Brush(image),
        WHITE if on_wallpaper else theme.ink,
        f"{minute // 60 % 24}:{minute % 60:02}",
    )
    if page == HOME:
        brush.text(WIDTH / 2, 160, time, 88, WHITE, "Light", 0.5)
        brush.text(WIDTH / 2, 228, "Tuesday, May 14", 19, WHITE, "Medium", 0.5)
    for row in rows:
        _control(brush, row, theme)
    if page in PAGES:
        image.paste(theme.paper, (0, 0, WIDTH, list_top))
        image.paste(theme.paper, (0, LIST_BOTTOM, WIDTH, HEIGHT))
    if scroll[1]:
        brush.pill(
            WIDTH - 5,
            list_top + 130 + (LIST_BOTTOM - list_top - 260) * scroll[0] / scroll[1],
            4,
            240,
            theme.faint,
        )
    for control in fixed:
        _control(brush, control, theme)
    _bars(brush, ink, time)
    if dialog:
        brush = Brush(image := image.point([level * 2 // 3 for level in range(256)] * 3))
        top, bottom = dialog[0].box[1] - 12, dialog[-1].box[1] + 64
        brush.pill(WIDTH / 2, (top + bottom) / 2, DIALOG_WIDTH, bottom - top, theme.raised, 28)
        for control in dialog:
            _control(brush, control, theme)
    if typing:
        image.paste(_keyboard(theme), (0, KEYBOARD_TOP))
    return image


def _bars(brush: Brush, ink: tuple[int, int, int], time: str) -> None:
    brush.text(24, 22, time, 15, ink, "Medium")
    brush.pill(WIDTH / 2, 22, 18, 18, (6, 6, 8))
    brush.icon(322, 21, "wifi", 18, ink)
    brush.icon(345, 22, "bars", 16, ink)
    brush.pill(374, 22, 24, 13, ink, 4, 1)
    brush.pill(372, 22, 16, 9, ink, 2)
    brush.pill(388, 22, 2, 5, ink)
    _buttons(brush, ink, 0)


def _buttons(brush: Brush, ink: tuple[int, int, int], top: int) -> None:
    for name, (x, y) in (
        ("previous", BUTTON_PLACES["back"]),
        ("home", BUTTON_PLACES["home"]),
        ("recent", (302, 868)),
    ):
        brush.icon(x, y - top, name, 20, ink)


def _detail_of(control: Control) -> str:
    """The small line under a row's label."""
    if control.kind == "password":
        return f"Password {control.value}" if control.value else "Secured"
    return control.value or "Not set" * (control.kind == "text")


def _control(brush: Brush, control: Control, theme: Theme) -> None:
    left, top, width, height = control.box
    x, y, right = left + width / 2, top + height / 2, left + width
    match control.kind:
        case "icon":
            brush.pill(x, top + 34, 62, 62, _tint(control.label, 0.48), 19)
            brush.icon(x, top + 34, control.icon, 34, WHITE)
            brush.text(x, top + 82, control.label, 15, WHITE, "Medium", 0.5)
        case "title":
            brush.text(left + 16, y, control.label, 32 if left < 16 else 24, theme.ink)
        case "arrow":
            brush.icon(x, y, control.icon, 24, theme.ink)
        case "search":
            brush.pill(x, y, width, height, theme.sunken)
            brush.icon(left + 30, y, control.icon, 22, theme.faint)
            brush.text(left + 58, y, control.label, 18, theme.faint)
        case "heading":
            brush.text(24, y + 6, control.label, 16, theme.accent, "Medium")
        case "note":
            for line, words in enumerate(textwrap.wrap(control.label, 36)):
                brush.text(left + 16, top + 14 + 24 * line, words, 16, theme.faint)
        case "button":
            brush.text(x, y, control.label, 18, theme.accent, "Medium", 0.5)
        case "field":
            inset = 16 * (height > 60)
            brush.pill(x, y, width - 2 * inset, 52, theme.accent, 10, 2)
            end = brush.text(left + inset + 14, y, control.value, 19, theme.ink)
            brush.pill(left + inset + 16 + end, y, 2, 24, theme.accent)
            if control.label:
                brush.pill(left + inset + 48, y - 26, 76, 14, theme.raised, 0)
                brush.text(left + inset + 48, y - 26, control.label, 14, theme.accent, "Medium", 0.5)
        case "radio":
            start = max(left + 28, 36)
            brush.pill(start, y, 22, 22, theme.accent if control.value else theme.faint, line=2)
            if control.value:
                brush.pill(start, y, 12, 12, theme.accent)
            brush.text(start + 28, y, control.label, 18, theme.ink)
        case "slider":
            thumb = round(slider_x(control.value))
            brush.text(24, top + 26, control.label, 19, theme.ink)
            brush.text(right - 24, top + 26, control.value, 17, theme.faint, "Medium", 1)
            brush.pill(x, top + 60, TRACK[1] - TRACK[0] + 8, 10, theme.sunken)
            brush.pill((TRACK[0] + thumb) / 2, top + 60, thumb - TRACK[0] + 8, 10, theme.accent)
            brush.pill(thumb, top + 60, 24, 24, theme.accent)
        case "switch":
            lit = control.value == "on"
            brush.text(24, y, control.label, 19, theme.ink)
            brush.pill(right - 50, y, 54, 32, theme.accent if lit else theme.sunken)
            if lit:
                brush.pill(right - 39, y, 24, 24, theme.paper)
                brush.icon(right - 39, y, "tick", 14, theme.accent)
            else:
                brush.pill(right - 50, y, 54, 32, theme.faint, line=2)
                brush.pill(right - 61, y, 16, 16, theme.faint)
        case _:
            _row(brush, control, theme, y)


def _row(brush: Brush, control: Control, theme: Theme, y: float) -> None:
    start, detail = 80 if control.icon else 24, _detail_of(control)
    if control.kind == "link" and not control.id.startswith("found:"):
        app = control.label in APPS
        brush.pill(44, y, 42, 42, _tint(control.label, 0.48 if app else 0.84), 13 if app else 21)
        brush.icon(44, y, control.icon, 23, WHITE if app else _tint(control.label, 0.22))
    elif control.icon:
        brush.icon(44, y, control.icon, 24, theme.faint)
    brush.text(start, y - 11 * bool(detail), control.label, 19, theme.ink)
    brush.text(start, y + 13, detail, 15, theme.faint)


def _tint(name: str, lightness: float) -> tuple[int, int, int]:
    hue = Dice("tint").pick((4, 24, 150, 178, 200, 218, 262, 292, 335), name)
    return shade(hue, 0.1 if name == "Settings" else 0.68, lightness - 0.1 * (140 < hue < 190))


@lru_cache(maxsize=12)
def _wallpaper(theme: Theme) -> Image.Image:
    """Dunes at dusk: a sky that fades, then ridges that darken towards the icons."""
    y, x = np.mgrid[0:HEIGHT, 0:WIDTH].astype(np.float64)
    dim = 0.7 if theme.dark else 1.0
    hue = theme.hue if theme.hue > 60 else theme.hue - 50  # Dark yellows look muddy.
    high, low = np.array(shade(hue, 0.55, 0.26 * dim)), np.array(shade(hue + 45, 0.7, 0.62 * dim))
    pixels = high + (low - high) * np.clip(y / 360, 0, 1)[..., None] ** 2
    for ridge, lightness in enumerate((0.4, 0.29, 0.21, 0.15)):
        edge = (300, 345, 520, 700)[ridge] + (20 + 9 * ridge) * np.sin(
            x / (70 + 18 * ridge) + ridge * 2.1 + theme.hue
        )
        cover = np.clip(y - edge, 0, 1)[..., None]
        pixels += (np.array(shade(hue + 24 - 9 * ridge, 0.45, lightness * dim)) - pixels) * cover
    return Image.fromarray(pixels.astype(np.uint8))


@lru_cache(maxsize=12)
def _keyboard(theme: Theme) -> Image.Image:
    brush = Brush(Image.new("RGB", (WIDTH, HEIGHT - KEYBOARD_TOP), theme.sunken))
    widths = {" ": 154, "enter": 72, "delete": 52, "shift": 52, "?123": 72}
    for name, (x, y) in (KEY_PLACES | {"shift": (36, 759), "?123": (46, 812)}).items():
        y -= KEYBOARD_TOP
        brush.pill(x, y, widths.get(name, 35), 45, theme.accent if name == "enter" else theme.raised, 8)
        if name in ("enter", "delete", "shift"):
            brush.icon(
                x, y, "tick" if name == "enter" else name, 22, theme.paper if name == "enter" else theme.ink
            )
        else:
            brush.text(x, y, name, 21 if len(name) == 1 else 16, theme.ink, align=0.5)
    _buttons(brush, theme.ink, KEYBOARD_TOP)
    return brush.image


@cache
def _finger(down: bool) -> Image.Image:
    """A little see-through, and fading towards the knuckle, so that it hides no setting."""
    size, (tip_x, tip_y) = 260, FINGERTIP
    y, x = np.mgrid[0:size, 0:size].astype(np.float64)
    along = (x - tip_x) * 0.5 + (y - tip_y) * 0.866 - 10
    across = (x - tip_x) * 0.866 - (y - tip_y) * 0.5
    radius = 22 + np.clip(along, 0, None) * 0.04
    reach = np.hypot(across, np.minimum(along, 0))
    light = 0.74 + 0.3 * np.sqrt(np.clip(1 - (reach / radius) ** 2, 0, 1)) - across * 0.002
    for crease in (62, 68):
        light -= 0.08 * np.exp(-((along - crease + across**2 / 90) ** 2) / 1.5) * (np.abs(across) < 14)
    nail = np.clip(14 - (np.abs(across) ** 3 + np.abs((along - 3) * 0.8) ** 3) ** (1 / 3), 0, 1)[..., None]
    colour = (np.array((226, 172, 140)) * (1 - nail) + np.array((243, 205, 192)) * nail) * light[..., None]
    alpha = np.clip(radius - reach, 0, 1) * np.clip((190 - along) / 170, 0, 0.84) * 255
    body = Image.fromarray(np.dstack([colour.clip(0, 255), alpha]).astype(np.uint8))
    shadow = Image.new("RGBA", body.size)
    offset = (1, 2) if down else (-8, 10)
    ImageDraw.Draw(shadow).bitmap(offset, body.getchannel("A"), (0, 0, 0, 70))
    return Image.alpha_composite(shadow.filter(ImageFilter.GaussianBlur(3 if down else 6)), body)

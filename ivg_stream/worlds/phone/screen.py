"""The phone's state, the controls that it shows, and what each command does to it."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ivg_stream.worlds.phone.pages import APPS, HOME, PAGES, ROOT, ROW_HEIGHT, SEARCH, SETTINGS, Layout, Slot
from ivg_stream.worlds.phone.tasks import flipped
from ivg_stream.worlds.protocol import Command

WIDTH, HEIGHT = 412, 892
LIST_BOTTOM = 844
KEYBOARD_TOP = 566
SWIPE = 430
LONGEST_TEXT = 24
MOST_RESULTS = 6
KEYS = ("back", "home", "enter", "power")
DIALOG_LEFT, DIALOG_WIDTH = 36, 340
TRACK = (28, 384)
"""Where a slider's 0% and 100% are."""
_AGREE = {"choice": "OK", "switch": "Confirm", "text": "Save", "password": "Connect"}


class Control(NamedTuple):
    id: str
    kind: str
    label: str
    value: str
    box: tuple[int, int, int, int]
    """Left, top, width and height."""
    icon: str = ""

    @property
    def key(self) -> str:
        """The setting that it shows, if any."""
        key = self.id.partition("=")[0]
        return key if key in SETTINGS else ""

    @property
    def inert(self) -> bool:
        return self.kind in ("title", "heading", "info", "note", "keyboard")


class Screen(Struct, frozen=True):
    layout: Layout
    values: dict[str, str]
    """Replaced, never changed."""
    stack: tuple[tuple[str, int], ...] = ((HOME, 0),)
    """The open pages, each with how far it is scrolled."""
    dialog: str = ""
    """The setting whose dialog is open."""
    explaining: bool = False
    """The dialog only says where the setting is: a long press opens this kind."""
    draft: str = ""
    """A value that is not saved: in a dialog, in the search field, or under a finger on a slider."""
    dragged: str = ""
    locked: bool = False

    @property
    def page(self) -> str:
        return self.stack[-1][0]

    @property
    def scroll(self) -> int:
        return self.stack[-1][1]

    @property
    def list_top(self) -> int:
        return 176 if self.page == ROOT else 112

    @property
    def typing(self) -> bool:
        return SETTINGS[self.dialog].typed and not self.explaining if self.dialog else self.page == SEARCH

    @property
    def most_scroll(self) -> int:
        slots = self.layout.slots.get(self.page)
        return max(0, slots[-1].top + slots[-1].height + 8 - LIST_BOTTOM + self.list_top) if slots else 0

    def scrolled(self, to: int) -> "Screen":
        return replace(self, stack=(*self.stack[:-1], (self.page, max(0, min(self.most_scroll, to)))))

    def controls(self) -> list[Control]:
        """What can be read whole and touched, in reading order."""
        if self.locked:
            return []
        keyboard = Control(
            "keyboard", "keyboard", "", "", (0, KEYBOARD_TOP, WIDTH, LIST_BOTTOM - KEYBOARD_TOP)
        )
        if self.dialog:
            return [*self.dialog_controls(), *[keyboard] * self.typing]
        rows = [
            row for row in self.rows() if self.list_top - 10 <= row.box[1] <= LIST_BOTTOM + 10 - row.box[3]
        ]
        return [*self.fixed_controls(), *rows, *[keyboard] * self.typing]

    def control(self, id: str) -> Control | None:
        return next((control for control in self.controls() if control.id == id), None)

    def fixed_controls(self) -> Iterator[Control]:
        """Those that do not scroll."""
        if self.page == HOME:
            for at, app in enumerate(self.layout.icons):
                yield Control(
                    f"app:{app}", "icon", app, "", (14 + at % 4 * 96, 372 + at // 4 * 114, 96, 100), APPS[app]
                )
        elif self.page == ROOT:
            yield Control("title", "title", ROOT, "", (8, 44, 396, 56))
            yield Control("search", "search", "Search settings", "", (16, 108, 380, 56), "search")
        elif self.page in PAGES or self.page == SEARCH:
            yield Control("back", "arrow", "", "", (8, 48, 48, 52), "back")
            if self.page == SEARCH:
                yield Control("field", "field", "", self.draft, (60, 48, 336, 52))
                yield from self._results()
            else:
                yield Control("title", "title", self.page, "", (48, 46, 356, 56))
        else:
            app = self.page.removeprefix("app:")
            yield Control("title", "icon", app, "", (158, 380, 96, 100), APPS[app])

    def rows(self) -> Iterator[Control]:
        """The rows of the list that show, if only in part."""
        for slot in self.layout.slots.get(self.page, ()):
            top = self.list_top + slot.top - self.scroll
            if self.list_top - slot.height < top < LIST_BOTTOM:
                yield self._row(slot, (0, top, WIDTH, slot.height))

    def dialog_controls(self) -> list[Control]:
        setting = SETTINGS[self.dialog]
        parts = [("title", "title", setting.label, "", 64)]
        if self.explaining:
            parts.append(("note", "note", f"Found in {setting.page}.", "", 44))
        elif setting.kind == "switch":
            parts.append(("note", "note", f"Turn {self.draft}? {setting.confirm}", "", 64))
        elif setting.typed:
            parts.append(("field", "field", "Password" if setting.kind == "password" else "", self.draft, 72))
        else:
            parts += [
                (f"{setting.key}={each}", "radio", each, _lit(each == self.draft), 52)
                for each in setting.options
            ]
        middle = 310 if self.typing else 440
        top, controls = middle - (sum(part[-1] for part in parts) + 64) // 2, []
        for id, kind, label, value, height in parts:
            controls.append(
                Control(id, kind, label, value, (DIALOG_LEFT + 8, top, DIALOG_WIDTH - 16, height))
            )
            top += height
        buttons = (
            [("cancel", "Close")]
            if self.explaining
            else [("cancel", "Cancel"), ("agree", _AGREE[setting.kind])]
        )
        for at, (id, label) in enumerate(buttons, 2 - len(buttons)):
            controls.append(Control(id, "button", label, "", (152 + 106 * at, top + 14, 100, 44)))
        return controls

    def refusal(self, command: Command) -> str | None:
        """Why the command cannot start, if it cannot."""
        verb, value, control = command.verb, command.value, self.control(command.target)
        if self.locked:
            return "The phone is locked."
        if (command.target or verb in ("tap", "long_press")) and control is None:
            return "That isn't on the screen."
        match verb:
            case "tap" | "long_press" if control:
                return "That doesn't respond to a touch." if control.inert or control.id == "title" else None
            case "swipe" if control:
                fits = control.kind == "slider" and value in SETTINGS[control.key].options
                return None if fits else "Only a slider can be dragged, in steps of 5%."
            case "swipe" if value in ("up", "down"):
                return None if self.after(command) != self else "It doesn't scroll any further that way."
            case "type" | "clear" if not self.typing:
                return "There's no text field open."
            case "type":
                fits = (
                    value.isascii()
                    and value.isprintable()
                    and 0 < len(value) <= LONGEST_TEXT - len(self.draft)
                )
                return None if fits else "That can't be typed here."
            case "clear":
                return None
            case "wait":
                return (
                    None if not value or (value.isdecimal() and len(value) < 7) else "I can't wait that long."
                )
            case "press" if value in KEYS:
                return None if value != "enter" or self.typing else "The keyboard isn't showing."
        return "That can't be done on this phone."

    def after(self, command: Command) -> "Screen":
        """The screen once a command that can start has run to its end."""
        match command.verb, command.value:
            case "tap", _:
                return self._tapped(command.target)
            case "long_press", _:
                if (app := command.target.removeprefix("app:")) in PAGES and app != command.target:
                    return self._opened(app)
                key = command.target.partition("=")[0]
                return (
                    replace(self, dialog=key, explaining=True)
                    if key in SETTINGS and not self.dialog
                    else self
                )
            case "swipe", level if command.target:
                return self._saved(command.target, level)
            case "swipe", way if not self.dialog:
                return self.scrolled(self.scroll + (SWIPE if way == "up" else -SWIPE))
            case "type", text:
                return replace(self, draft=self.draft + text)
            case "clear", _:
                return replace(self, draft="")
            case "press", "back":
                return self._tapped("cancel" if self.dialog else "back")
            case "press", "home":
                return Screen(self.layout, self.values)
            case "press", "enter" if self.dialog:
                return self._tapped("agree")
            case "press", "power":
                return Screen(self.layout, self.values, locked=True)
        return self

    def _row(self, slot: Slot, box: tuple[int, int, int, int]) -> Control:
        if slot.kind == "link":
            page = PAGES[slot.id]
            return Control(slot.id, "link", page.label, page.note, box, page.icon)
        key, _, option = slot.id.partition("=")
        value = self.draft if self.dragged == key else self.values[key]
        if option:
            return Control(slot.id, "radio", option, _lit(option == value), box)
        return Control(
            key,
            slot.kind,
            SETTINGS[key].label,
            "" if slot.kind == "heading" else value,
            box,
            "wifi" * (slot.kind == "password"),
        )

    def _results(self) -> Iterator[Control]:
        query = _letters(self.draft)
        found = [(title, title, self.layout.parent[title]) for title in self.layout.parent]
        found += [(each.key, each.label, each.page) for each in SETTINGS.values()]
        found = [each for each in found if query and query in _letters(each[1])]
        found.sort(key=lambda each: len(each[1]))
        for at, (id, label, page) in enumerate(found[:MOST_RESULTS]):
            yield Control(
                f"found:{id}", "link", label, page, (0, 112 + at * ROW_HEIGHT, WIDTH, ROW_HEIGHT), "search"
            )

    def _tapped(self, id: str) -> "Screen":
        key, _, option = id.partition("=")
        if id == "agree":
            return self._saved(self.dialog, self.draft)
        if id == "cancel":
            return Screen(self.layout, self.values, self.stack)
        if id == "back":
            return Screen(self.layout, self.values, self.stack[:-1] or self.stack)
        if id == "search" or id in PAGES or id.startswith("app:"):
            return self._opened({"search": SEARCH, f"app:{ROOT}": ROOT}.get(id, id))
        if id.startswith("found:"):
            page = (id := id.removeprefix("found:")).partition("/")[0]
            return self._opened(page).scrolled(
                next((s.top for s in self.layout.slots[page] if s.id == id), 0)
            )
        if option:
            return replace(self, draft=option) if self.dialog else self._saved(key, option)
        if (setting := SETTINGS.get(key)) is None or setting.kind == "slider":
            return self
        if setting.kind == "switch" and not setting.confirm:
            return self._saved(key, flipped(self.values[key]))
        return replace(
            self, dialog=key, draft=flipped(self.values[key]) if setting.confirm else self.values[key]
        )

    def _opened(self, page: str) -> "Screen":
        return Screen(self.layout, self.values, (*self.stack, (page, 0)))

    def _saved(self, key: str, value: str) -> "Screen":
        return Screen(self.layout, self.values | {key: value}, self.stack)


def _lit(chosen: bool) -> str:
    return "selected" if chosen else ""


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower().replace("&", "and")))

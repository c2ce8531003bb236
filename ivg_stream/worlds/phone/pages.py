"""The pages of the Settings app, and the seeded layouts that arrange them."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, Self

from msgspec import Struct

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.common.files import read_yaml

HOME, ROOT, SEARCH = "Home", "Settings", "Search"
DARK_THEME = "Display/Dark theme"
_KINDS = ("switch", "slider", "radio", "choice", "text", "password", "info")
_HEIGHTS = {"slider": 88, "heading": 44, "radio": 52}
ROW_HEIGHT = 72


class _RowSpec(Struct, forbid_unknown_fields=True):
    switch: str = ""
    slider: str = ""
    radio: str = ""
    choice: str = ""
    text: str = ""
    password: str = ""
    info: str = ""
    options: tuple[str, ...] = ()
    value: str = ""
    confirm: str = ""
    first: bool = False


class _PageSpec(Struct, forbid_unknown_fields=True):
    title: str
    label: str = ""
    under: tuple[str, ...] = ()
    icon: str = ""
    note: str = ""
    each: bool = False
    rows: tuple[_RowSpec, ...] = ()


class _Catalogue(Struct, forbid_unknown_fields=True):
    apps: dict[str, str]
    built_in: dict[str, str]
    pages: tuple[_PageSpec, ...]


class Setting(Struct, frozen=True):
    key: str
    """PAGE/LABEL."""
    kind: str
    page: str
    label: str
    options: tuple[str, ...]
    default: str
    """Empty for a switch that the layout sets."""
    confirm: str
    first: bool

    @property
    def typed(self) -> bool:
        return self.kind in ("text", "password")

    def takes(self, value: str) -> bool:
        return bool(re.fullmatch(r"[A-Za-z0-9 .-]{1,24}", value)) if self.typed else value in self.options


class Page(Struct, frozen=True):
    title: str
    label: str
    """On the row that leads to it."""
    under: tuple[str, ...]
    icon: str
    note: str
    settings: tuple[Setting, ...]


def _setting(page: str, row: _RowSpec) -> Setting:
    kind = next(kind for kind in _KINDS if getattr(row, kind))
    label = getattr(row, kind)
    fixed = {"switch": ("off", "on"), "slider": tuple(f"{level}%" for level in range(0, 101, 5))}
    default = row.value or next(iter(row.options), "")
    return Setting(
        f"{page}/{label}", kind, page, label, fixed.get(kind, row.options), default, row.confirm, row.first
    )


def _pages(catalogue: _Catalogue) -> Iterator[Page]:
    for spec in catalogue.pages:
        for app in catalogue.apps if spec.each else ("",):
            title = spec.title.format(app=app)
            under = tuple(parent.format(app=app) for parent in spec.under)
            settings = tuple(_setting(title, row) for row in spec.rows)
            yield Page(
                title,
                spec.label or title,
                under,
                spec.icon or catalogue.apps.get(app, ""),
                spec.note,
                settings,
            )


_CATALOGUE = read_yaml(Path(__file__).with_name("pages.yaml"), _Catalogue)
APPS = {**_CATALOGUE.apps, **_CATALOGUE.built_in, ROOT: "gear"}
"""Each app on the home screen, with its icon."""
PAGES = {page.title: page for page in _pages(_CATALOGUE)}
SETTINGS = {setting.key: setting for page in PAGES.values() for setting in page.settings}


@cache
def possible_route(page: str) -> frozenset[str]:
    """The page, and every page that leads to it in some layout."""
    return frozenset({page}).union(*map(possible_route, PAGES[page].under))


def app_of(page: str) -> str:
    return next((app for app in _CATALOGUE.apps if app in possible_route(page)), "")


class Slot(NamedTuple):
    """A row's place on its page. The id is a page's title, a setting's key, or KEY=OPTION."""

    id: str
    kind: str
    top: int
    height: int


class Layout:
    """One phone: where its pages hang, the order of its rows and icons, its colours and its switches."""

    def __init__(self, number: int) -> None:
        dice = Dice("phone", number)
        self.hue = dice.pick((215, 265, 165, 20, 335, 195), "hue")
        self.minute = dice.integer("time") % 720 + 480
        self.icons = dice.shuffled(list(APPS), "icons")
        self.parent = {
            title: dice.pick(page.under, "under", title) for title, page in PAGES.items() if page.under
        }
        self.values = {
            key: each.default or (dice.pick(each.options, key) if each.kind == "switch" else "")
            for key, each in SETTINGS.items()
        }
        self.slots = {title: tuple(self._arrange(page, dice)) for title, page in PAGES.items()}

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def route(self, page: str) -> list[str]:
        """From the first page of Settings down to this one."""
        return [*self.route(self.parent[page]), page] if page in self.parent else [page]

    def _arrange(self, page: Page, dice: Dice) -> Iterator[Slot]:
        links = dice.shuffled(
            [title for title, parent in self.parent.items() if parent == page.title], page.title
        )
        settings = sorted(
            dice.shuffled(page.settings, page.title),
            key=lambda each: (not each.first, each.kind in ("radio", "info", "password")),
        )
        rows = [(each.key, each.kind) for each in settings if each.first] + [
            (title, "link") for title in links
        ]
        for each in settings:
            if each.kind == "radio":
                rows += [
                    (each.key, "heading"),
                    *((f"{each.key}={option}", "radio") for option in each.options),
                ]
            elif not each.first:
                rows.append((each.key, each.kind))
        top = 0
        for id, kind in rows:
            yield Slot(id, kind, top, height := _HEIGHTS.get(kind, ROW_HEIGHT))
            top += height


@lru_cache(maxsize=64)
def layout_named(name: str) -> Layout:
    if not (match := re.fullmatch(r"phone-([0-9]{1,6})", name)):
        raise InputError(f"unknown layout {name[:80]!r}; write phone-N, as in phone-7")
    return Layout(int(match[1]))

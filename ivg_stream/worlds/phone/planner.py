"""The next command towards a page, a row or a value, from any screen. None means that it is reached."""

from collections.abc import Callable

from ivg_stream.worlds.phone.pages import HOME, ROOT, SETTINGS
from ivg_stream.worlds.phone.screen import Screen
from ivg_stream.worlds.phone.tasks import Beliefs
from ivg_stream.worlds.protocol import Command

BACK, GO_HOME, LOCK = (Command("press", value=key) for key in ("back", "home", "power"))
CANCEL, AGREE = Command("tap", "cancel"), Command("tap", "agree")
SCROLL_DOWN, SCROLL_UP = Command("swipe", value="up"), Command("swipe", value="down")
MOST_COMMANDS = 60


def to_page(screen: Screen, page: str) -> Command | None:
    if screen.dialog:
        return CANCEL
    if screen.page == page:
        return None
    if page == HOME:
        return GO_HOME
    if screen.page == HOME:
        return Command("tap", f"app:{ROOT}")
    route = screen.layout.route(page)
    if screen.page not in route:
        return BACK
    link = route[route.index(screen.page) + 1]
    return to_row(screen, link) or Command("tap", link)


def to_row(screen: Screen, id: str) -> Command | None:
    """Scrolls a row of the open page into view."""
    if screen.control(id):
        return None
    top = next(slot.top for slot in screen.layout.slots[screen.page] if slot.id == id)
    return SCROLL_DOWN if top > screen.scroll else SCROLL_UP


def to_setting(screen: Screen, id: str) -> Command | None:
    return to_page(screen, SETTINGS[id.partition("=")[0]].page) or to_row(screen, id)


def to_draft(screen: Screen, value: str) -> Command | None:
    """Puts a value in the open dialog or the search field."""
    if screen.draft == value:
        return None
    if not screen.typing:
        return CANCEL if SETTINGS[screen.dialog].confirm else Command("tap", f"{screen.dialog}={value}")
    fits = value.startswith(screen.draft)
    return Command("type", value=value.removeprefix(screen.draft)) if fits else Command("clear")


def to_value(screen: Screen, key: str, value: str) -> Command | None:
    if screen.values[key] == value:
        return CANCEL if screen.dialog == key else None
    if screen.dialog == key and not screen.explaining:
        return to_draft(screen, value) or AGREE
    kind = SETTINGS[key].kind
    id = f"{key}={value}" if kind == "radio" else key
    return to_setting(screen, id) or (
        Command("swipe", id, value=value) if kind == "slider" else Command("tap", id)
    )


def next_command(screen: Screen, beliefs: Beliefs) -> Command | None:
    keys = beliefs.to_change(screen.values)
    if not keys:
        return None if screen.locked else to_page(screen, HOME) or LOCK
    key = screen.dialog if screen.dialog in keys else keys[0]
    return to_value(screen, key, beliefs.wanted(key))


def rehearse(screen: Screen, step: Callable[[Screen], Command | None]) -> tuple[tuple[Command, ...], Screen]:
    """Every command that `step` gives until it is satisfied, and the screen after them."""
    commands: list[Command] = []
    while len(commands) < MOST_COMMANDS and (command := step(screen)):
        commands.append(command)
        screen = screen.after(command)
    return tuple(commands), screen

"""Turns an instruction into commands, by trying it out on a copy of the screen."""

from collections.abc import Callable

from msgspec.structs import replace

from ivg_stream.worlds.language import Command, Doubt
from ivg_stream.worlds.phone import planner
from ivg_stream.worlds.phone.lexicon import name_of
from ivg_stream.worlds.phone.pages import APPS, HOME, PAGES, ROOT, SEARCH, SETTINGS, Setting
from ivg_stream.worlds.phone.planner import AGREE, BACK, CANCEL, SCROLL_DOWN, SCROLL_UP, rehearse
from ivg_stream.worlds.phone.references import BUTTONS, References
from ivg_stream.worlds.phone.screen import Control, Screen
from ivg_stream.worlds.phone.tasks import Beliefs
from ivg_stream.worlds.phone.values import text_to_type, value_for

_KEYS = {"arrow": "back", "previous page": "back", "home": "home", "enter key": "enter", "power key": "power"}


class CannotFollow(Exception):
    """The instruction cannot be carried out as it stands."""

    def __init__(self, doubt: Doubt) -> None:
        self.doubt = doubt


def _vague(question: str = "") -> CannotFollow:
    return CannotFollow(Doubt(question))


class Trial:
    """After `run`, it holds the commands and the screen that they lead to."""

    def __init__(self, words: References, beliefs: Beliefs) -> None:
        self.words, self.intent, self.screen, self.beliefs = words, words.intent, words.screen, beliefs
        self.pending = beliefs.to_change(self.screen.values)
        self.commands: list[Command] = []

    def run(self) -> None:
        """Raises CannotFollow."""
        intent, words, screen = self.intent, self.words, self.screen
        verb, names = intent.verb, words.names
        key = next((_KEYS[name] for name in names if name in _KEYS), "power" * (verb == "lock"))
        at_search = "search settings" in names or screen.page in (ROOT, SEARCH)
        backwards = intent.direction == "back" and verb not in ("scroll", "swipe", "drag", "undo")
        if intent.alternative:
            raise _vague("Which one?")
        if names == ["ok"] and not (screen.dialog or words.control()):
            return  # They were quicker than the words.
        if verb == "wait":
            self._do(Command("wait", value=str(round(min(intent.amount, 30) * 1000) or 1500)))
        elif verb == "search" or (verb == "type" and at_search and text_to_type(self.intent, self.beliefs)):
            self._search()
        elif self._clears():
            self._open_field()
            self._do(Command("clear"))
        elif self._types():
            self._type()
        elif "search settings" in names:
            self._search()
        elif key and (verb == "lock" or not words.labels):
            self._do(*[Command("press", value=key)] * self._times())
        elif verb == "back" or (backwards and not words.labels):
            self._back()
        elif verb in ("agree", "dismiss") and not words.labels:
            self._do(AGREE if verb == "agree" else CANCEL if screen.dialog else BACK)
        elif self._scrolls():
            self._scroll()
        else:
            self._act_on_target()

    def _do(self, *commands: Command) -> None:
        for command in commands:
            if reason := self.screen.refusal(command):
                raise CannotFollow(Doubt(reason, impossible=True))
            self.commands.append(command)
            self.screen = self.screen.after(command)

    def _pursue(self, step: Callable[[Screen], Command | None]) -> None:
        self._do(*rehearse(self.screen, step)[0])

    def _times(self) -> int:
        return (
            int(self.intent.amount) if self.intent.amount in (2, 3, 4) else 1 + ("twice" in self.words.names)
        )

    def _back(self) -> None:
        page, setting = self.words.page(), self.words.setting()
        # `leave Colors at Natural` is no order to leave the page.
        valued = setting and (self.words.option_of(setting) or self.intent.unit == "percent")
        if page and not any(mention.relation in ("to", "in") for mention in self.intent.mentions):
            page = "" if page == self.screen.page or page != ROOT else page  # `leave Display`
        if page:
            self._pursue(lambda screen: planner.to_page(screen, page))
        elif "top" in self.words.names:
            self._scroll()
        elif setting and (valued or any(mention.relation == "to" for mention in self.intent.mentions)):
            self._act_on_target()
        else:
            self._do(*[BACK] * self._times())

    def _scrolls(self) -> bool:
        intent, words = self.intent, self.words
        if words.labels and words.labels != ["settings"]:
            return False
        if intent.verb in ("scroll", "swipe"):
            return "slider" not in words.names
        aimless = set(words.names) <= {"page", "top", "bottom", "maximum", "settings"} and not any(
            m.pronoun for m in intent.mentions
        )
        # `At the top` only says where a thing is.
        ends = (each.name in ("top", "bottom") and each.relation != "near" for each in intent.mentions)
        going = intent.direction in ("up", "down") or any(ends)
        return aimless and going and intent.verb in ("", "open", "find", "drag")

    def _scroll(self) -> None:
        intent, names = self.intent, self.words.names
        if intent.direction in ("left", "right"):
            raise CannotFollow(Doubt("It only scrolls up and down.", impossible=True))
        upward = intent.direction == ("down" if intent.verb in ("swipe", "drag") else "up")
        upward = upward or (intent.direction == "back" and self.screen.scroll > 0)
        command = SCROLL_UP if (upward and "bottom" not in names) or "top" in names else SCROLL_DOWN
        self._do(command)
        if {"top", "bottom", "maximum"} & set(names):
            self._pursue(lambda screen: None if screen.refusal(command) else command)

    def _open_search(self) -> None:
        if self.screen.page != SEARCH:
            self._pursue(lambda screen: planner.to_page(screen, ROOT))
            self._do(Command("tap", "search"))

    def _search(self) -> None:
        self._open_search()
        if text := text_to_type(self.intent, self.beliefs):
            self._pursue(lambda screen: planner.to_draft(screen, text))

    def _clears(self) -> bool:
        if self.intent.verb == "clear":
            setting = self.words.setting()
            if self.screen.typing or not setting or setting.typed:
                return True
        return "backspace" in self.words.names

    def _types(self) -> bool:
        """With the keyboard up, `enter "tulip"` is typing, unless it names a control."""
        verb, value = self.intent.verb, self.intent.value
        quotes = value and verb in ("open", "tap", "") and name_of(value) not in BUTTONS
        return verb == "type" or bool(self.screen.typing and quotes and not self.words.control())

    def _open_field(self) -> None:
        setting = self.words.setting()
        if not self.screen.typing and setting and setting.typed:
            self._touch(setting.key)

    def _type(self) -> None:
        self._open_field()
        text = text_to_type(self.intent, self.beliefs)
        if not self.intent.value and not self.intent.amount and self.screen.dialog in self.pending:
            text = self.beliefs.wanted(self.screen.dialog)  # `type the password`
        if not text:
            raise _vague("What should I type?")
        if not self.screen.typing:
            self._do(Command("type", value=text))
        self._pursue(lambda screen: planner.to_draft(screen, text))

    def _touch(self, id: str, verb: str = "tap") -> None:
        if not self.screen.control(id):
            self._pursue(lambda screen: planner.to_setting(screen, id))
        self._do(Command(verb, id))

    def _act_on_target(self) -> None:
        words, screen, verb = self.words, self.screen, self.intent.verb
        control = words.control()
        if verb == "find" and any(
            mention.relation in ("under", "in") for mention in self.intent.mentions[:1]
        ):
            self.intent, verb = replace(self.intent, verb="open"), "open"  # `look under System`
        if control and verb in ("find", "scroll", "swipe") and not control.key:
            return
        if control and control.kind == "radio" and verb != "set":
            self._do(Command("long_press" if verb == "long_press" else "tap", control.id))
        elif setting := self._setting(control):
            self._change(setting)
        elif control:
            self._do(Command("long_press" if verb == "long_press" else "tap", control.id))
        elif (page := words.page()) and not (verb == "long_press" and page in APPS):
            self._visit(page)
        elif app := next((app for app in APPS if name_of(app) in words.labels), ""):
            self._pursue(lambda screen: planner.to_page(screen, HOME))
            self._do(Command("long_press" if verb == "long_press" else "tap", f"app:{app}"))
        elif set(words.names) & set(BUTTONS) and not screen.dialog:
            raise CannotFollow(Doubt("There's no such button here.", impossible=True))
        elif any(not (mention.name or mention.pronoun) for mention in self.intent.mentions):
            raise CannotFollow(Doubt("I don't see that anywhere.", impossible=True))
        else:
            raise _vague("Which one?" * bool(self.intent.mentions))

    def _visit(self, page: str) -> None:
        parent = self.screen.layout.parent.get(page)
        if parent and self.intent.verb in ("find", "scroll", "swipe"):
            self._pursue(lambda screen: planner.to_page(screen, parent) or planner.to_row(screen, page))
        else:
            self._pursue(lambda screen: planner.to_page(screen, page))

    def _setting(self, control: Control | None) -> Setting | None:
        words, screen, verb = self.words, self.screen, self.intent.verb
        if control and control.key:
            return SETTINGS[control.key]
        if verb in ("turn_on", "turn_off", "toggle") and not words.setting() and (page := words.page()):
            switches = [each for each in PAGES[page].settings if each.kind == "switch"]
            if main := [each for each in switches if each.first]:  # `turn off Bluetooth`
                return main[0]
        if control:
            return None
        if found := words.setting():
            return found
        if verb not in ("open", "find", "scroll", "long_press") and (found := words.chooser()):
            return found
        if words.labels:
            return None
        if verb in ("turn_on", "turn_off") and not screen.dialog:  # `turn it on`
            keys = [each.key for each in words.live if each.kind == "switch" and verb != f"turn_{each.value}"]
            keys = [key for key in keys if key in self.pending] or [
                key for key in keys if len(keys) == 1 or SETTINGS[key].first
            ]
            return SETTINGS[keys[0]] if keys and all(each.pronoun for each in self.intent.mentions) else None
        sliders = [each.key for each in words.live if each.kind == "slider"]
        sliders = [key for key in sliders if len(sliders) == 1 or key in self.pending[:1]]
        slides = verb in ("drag", "raise", "lower") or self.intent.unit == "percent"
        key = screen.dialog if verb in ("set", "turn_on", "turn_off") else ""
        return SETTINGS.get(key or next(iter(sliders[:slides]), ""))

    def _change(self, setting: Setting) -> None:
        key, verb = setting.key, self.intent.verb
        if verb == "long_press":
            self._touch(key, verb)
        elif value := value_for(setting, self.screen.values[key], self.words, self.beliefs):
            self._pursue(lambda screen: planner.to_value(screen, key, value))
        elif (
            verb in ("find", "scroll", "swipe")
            or setting.kind in ("slider", "radio", "info")
            or (verb in ("open", "back") and setting.kind == "switch")
        ):
            self._pursue(lambda screen: planner.to_setting(screen, key))
        elif self.screen.dialog != key:
            self._touch(key)

"""What advice means to the user, when it speaks to no scheduled mistake."""

from collections.abc import Callable

from msgspec.structs import replace

from ivg_stream.worlds.language import Intent
from ivg_stream.worlds.phone import planner
from ivg_stream.worlds.phone.lexicon import name_of
from ivg_stream.worlds.phone.pages import APPS, HOME, PAGES, ROOT, SEARCH, SETTINGS, Setting
from ivg_stream.worlds.phone.planner import AGREE, BACK, CANCEL, SCROLL_DOWN, SCROLL_UP, rehearse
from ivg_stream.worlds.phone.references import BUTTONS, References
from ivg_stream.worlds.phone.screen import Control, Screen
from ivg_stream.worlds.phone.tasks import Beliefs, flipped
from ivg_stream.worlds.protocol import Command, Reading

SLIDER_NUDGE = 15
_KEYS = {"arrow": "back", "previous page": "back", "home": "home", "enter key": "enter", "power key": "power"}


class _Balk(Exception):
    """The instruction cannot be carried out as it stands."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading


def _vague(question: str = "") -> _Balk:
    return _Balk(Reading("vague", say=question))


class Advice:
    """One intent, tried out on a copy of the screen."""

    def __init__(self, intent: Intent, screen: Screen, beliefs: Beliefs) -> None:
        self.intent, self.start, self.beliefs = intent, screen, beliefs
        self.pending = beliefs.to_change(screen.values)
        self.words = References(intent, screen, self.pending)
        self.screen = screen
        self.commands: list[Command] = []
        self.adopts: dict[str, str] = {}
        """The values that the user comes to want by following it."""

    def reading(self, has_plan: bool) -> Reading:
        if self.intent.act == "inform":
            return Reading("underway")
        if self.intent.act != "do":
            return self._objection(has_plan)
        try:
            self._instruction()
        except _Balk as balk:
            return Reading("early") if self.intent.condition and has_plan else balk.reading
        before, after, commands = self.start, self.screen, tuple(self.commands)
        self.adopts = {key: value for key, value in after.values.items() if value != before.values[key]}
        if after.dialog and after.draft not in ("", before.draft, after.values[after.dialog]):
            self.adopts[after.dialog] = after.draft
        if not commands:
            return Reading("done", say="It's like that already." * (not has_plan))
        if not has_plan:
            return Reading("helpful", commands)
        planned, _ = rehearse(before, lambda screen: planner.next_command(screen, self.beliefs))
        if planned[: len(commands)] == commands or commands[-1].verb == "wait":
            return Reading("underway", commands)
        agrees = all(self.beliefs.wanted(key) == value for key, value in self.adopts.items())
        later = agrees and (
            self.adopts or (commands[-1].target and commands[-1] in planned and commands[-1] != CANCEL)
        )
        return Reading("early" if later else "unplanned", commands)

    def _objection(self, has_plan: bool) -> Reading:
        intent, words, screen = self.intent, self.words, self.start
        if intent.act == "warn":
            if mistaken := [
                key for key in self.beliefs.advised if name_of(SETTINGS[key].label) in words.labels
            ]:
                self.adopts = {key: self.beliefs.goal.get(key, self.beliefs.first[key]) for key in mistaken}
                return Reading("helpful")
            return Reading("groundless" if intent.mentions or intent.states else "vague")
        if not intent.mentions and not intent.verb and intent.states:  # `not yet`, as an answer
            return Reading("underway")
        if screen.dialog and not words.labels and intent.verb in ("", "agree") and not intent.states:
            return Reading("unplanned" if has_plan else "helpful", (CANCEL,))
        setting = words.setting()
        if (
            setting
            and setting.key in self.pending
            and not (intent.condition or intent.states or intent.amount)
        ):
            wanted = self.beliefs.wanted(setting.key)
            if words.option_of(setting) in ("", wanted) and intent.verb != f"turn_{flipped(wanted)}":
                self.adopts = {setting.key: screen.values[setting.key]}
                return Reading("unplanned")
        return Reading("groundless" if has_plan else "underway")

    def _do(self, *commands: Command) -> None:
        for command in commands:
            if reason := self.screen.refusal(command):
                raise _Balk(Reading("impossible", say=reason))
            self.commands.append(command)
            self.screen = self.screen.after(command)

    def _pursue(self, step: Callable[[Screen], Command | None]) -> None:
        self._do(*rehearse(self.screen, step)[0])

    def _instruction(self) -> None:
        intent, words, screen = self.intent, self.words, self.screen
        verb, names = intent.verb, words.names
        key = next((_KEYS[name] for name in names if name in _KEYS), "power" * (verb == "lock"))
        if intent.alternative:
            raise _vague("Which one?")
        if verb == "wait":
            self._do(Command("wait", value=str(round(min(intent.amount, 30) * 1000) or 1500)))
        elif verb == "search" or (
            verb == "type" and ("search settings" in names or screen.page in (ROOT, SEARCH)) and self._text()
        ):
            self._search()
        elif (
            verb == "clear" and (screen.typing or not (setting := words.setting()) or setting.typed)
        ) or "backspace" in names:
            self._open_field()
            self._do(Command("clear"))
        elif verb == "type" or (
            screen.typing
            and intent.value
            and verb in ("open", "tap", "")
            and name_of(intent.value) not in BUTTONS
            and not words.control()
        ):
            self._type()
        elif "search settings" in names:
            self._search()
        elif key and not words.labels:
            self._do(*[Command("press", value=key)] * self._times())
        elif verb == "back" or (
            intent.direction == "back"
            and not words.labels
            and verb not in ("scroll", "swipe", "drag", "undo")
        ):
            self._back()
        elif verb in ("agree", "dismiss") and not words.labels:
            self._do(AGREE if verb == "agree" else CANCEL if screen.dialog else BACK)
        elif self._scrolls():
            self._scroll()
        else:
            self._act_on_target()

    def _times(self) -> int:
        return (
            int(self.intent.amount) if self.intent.amount in (2, 3, 4) else 1 + ("twice" in self.words.names)
        )

    def _back(self) -> None:
        page = self.words.page()
        if page and not any(mention.relation in ("to", "in") for mention in self.intent.mentions):
            page = "" if page == self.screen.page or page != ROOT else page  # `leave Display`
        if page:
            self._pursue(lambda screen: planner.to_page(screen, page))
        elif "top" in self.words.names:
            self._scroll()
        elif self.words.setting() and any(mention.relation == "to" for mention in self.intent.mentions):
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
        going = intent.direction in ("up", "down") or bool({"top", "bottom"} & set(words.names))
        return aimless and going and intent.verb in ("", "open", "find", "drag")

    def _scroll(self) -> None:
        intent, names = self.intent, self.words.names
        if intent.direction in ("left", "right"):
            raise _Balk(Reading("impossible", say="It only scrolls up and down."))
        upward = intent.direction == ("down" if intent.verb in ("swipe", "drag") else "up")
        upward = upward or (intent.direction == "back" and self.screen.scroll > 0)
        command = SCROLL_UP if (upward and "bottom" not in names) or "top" in names else SCROLL_DOWN
        self._do(command)
        if {"top", "bottom", "maximum"} & set(names):
            self._pursue(lambda screen: None if screen.refusal(command) else command)

    def _text(self) -> str:
        """The words to be typed, spelled as the user knows them if they are the words of the task."""
        intent = self.intent
        loose = [
            m.words
            for m in intent.mentions
            if not m.pronoun
            and m.relation in ("", "for", "to", "with")
            and m.name not in ("field", "search settings", "keyboard", "top")
        ]
        text = intent.value or (
            f"{intent.amount:.0f}" if intent.amount else next(iter(loose[-1:]), "").removeprefix("the ")
        )
        return next((goal for goal in self.beliefs.goal.values() if goal.lower() == text.lower()), text)

    def _open_search(self) -> None:
        if self.screen.page != SEARCH:
            self._pursue(lambda screen: planner.to_page(screen, ROOT))
            self._do(Command("tap", "search"))

    def _search(self) -> None:
        self._open_search()
        if text := self._text():
            self._pursue(lambda screen: planner.to_draft(screen, text))

    def _open_field(self) -> None:
        setting = self.words.setting()
        if not self.screen.typing and setting and setting.typed:
            self._touch(setting.key)

    def _type(self) -> None:
        self._open_field()
        text = self._text()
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
            raise _Balk(Reading("impossible", say="There's no such button here."))
        elif any(not (mention.name or mention.pronoun) for mention in self.intent.mentions):
            raise _Balk(Reading("impossible", say="I don't see that anywhere."))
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
        elif value := self._value(setting):
            self._pursue(lambda screen: planner.to_value(screen, key, value))
        elif (
            verb in ("find", "scroll", "swipe")
            or setting.kind in ("slider", "radio", "info")
            or (verb in ("open", "back") and setting.kind == "switch")
        ):
            self._pursue(lambda screen: planner.to_setting(screen, key))
        elif self.screen.dialog != key:
            self._touch(key)

    def _value(self, setting: Setting) -> str:
        """Empty if the words only say to touch it."""
        intent, verb, now = self.intent, self.intent.verb, self.screen.values[setting.key]
        if verb == "undo" and not (self.words.option_of(setting) or intent.amount):
            return self.beliefs.first[setting.key]
        if verb == "scroll":
            return ""
        if setting.kind == "switch":
            said = [state for state in (*intent.states, intent.value.lower()) if state in ("on", "off")]
            said += ["off"] * ("denied" in self.words.labels)
            return next(
                iter(said),
                {"turn_on": "on", "turn_off": "off", "clear": "off", "toggle": flipped(now)}.get(verb, ""),
            )
        if setting.kind == "slider":
            return self._level(int(now[:-1]))
        if setting.typed:
            password = setting.kind == "password" and any(
                m.relation == "with" and m.name == "field" for m in intent.mentions
            )
            text = self._text() if intent.value or intent.amount else ""
            if verb == "agree" or password:
                text = text or self.beliefs.goal.get(setting.key, "")
            return text if setting.takes(text) and name_of(text) != name_of(setting.label) else ""
        denies = verb in ("turn_off", "clear") and "Denied" in setting.options
        return self.words.option_of(setting) or "Denied" * denies

    def _level(self, now: int) -> str:
        intent, names = self.intent, self.words.names
        way = {"raise": 1, "lower": -1}.get(intent.verb) or {"up": 1, "right": 1, "down": -1, "left": -1}.get(
            intent.direction, 0
        )
        way = way or next(({"left": -1, "right": 1}.get(m.side, 0) for m in intent.mentions if m.side), 0)
        if intent.amount >= 5:
            level = intent.amount
        elif "halfway" in names:
            level = 50
        elif (
            "minimum" in names
            or intent.value in ("0", "zero")
            or intent.unit == "percent"
            or intent.verb == "turn_off"
        ):
            level = 0
        elif "maximum" in names:
            level = 0 if way < 0 else 100
        elif way:
            level = now + way * SLIDER_NUDGE
        else:
            return ""
        return f"{max(0, min(100, round(level / 5) * 5))}%"

"""Scores spoken phone instructions by what the simulated user then does.

    python benchmarks/phone_instructions.py --screens
    python benchmarks/phone_instructions.py LINES.jsonl [--failures]

Each line is {"screen": NAME, "text": WORDS, "do": [ACTION, ...]}. `--screens` lists the screens and the actions.
"""

import argparse
import copy
import json
import sys
from pathlib import Path

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.common.files import read_text
from ivg_stream.common.text import for_terminal
from ivg_stream.users.hearing.parser import RuleListener
from ivg_stream.users.personas import Persona
from ivg_stream.users.simulated import SimulatedUser
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.phone import planner
from ivg_stream.worlds.phone.pages import PAGES, SETTINGS
from ivg_stream.worlds.phone.screen import KEYS
from ivg_stream.worlds.phone.world import PhoneWorld
from ivg_stream.worlds.protocol import Command

SCREENS = {
    "home": [],
    "settings": ["open Settings"],
    "display": ["open Display"],
    "sound": ["open Sound & vibration"],
    "quiet": ["open Quiet hours"],
    "wifi": ["open Wi-Fi"],
    "permissions": ["open Chirp permissions"],
    "timeout": ["open Display", "tap Screen timeout"],
    "rename": ["open About phone", "tap Device name"],
    "password": ["open Wi-Fi", "tap Maple Guest"],
}
FORMAT = """\
A line is {"screen": NAME, "text": WORDS, "do": [ACTION, ...]}. The user has no plan of their own, and hears the
words. The line passes if the phone ends as the actions would leave it: the same page, dialog, unsaved value and
settings, and scrolled the same way if the last action is a scroll. "or": [ACTION, ...] may add a second fair reading.

  tap LABEL, long press LABEL   a control that is on the screen by then
  open PAGE                     go to a page of Settings, by whatever route
  set LABEL = VALUE             a setting on the open page, saved: on, off, 40%, an option or a text
  type TEXT                     the field ends up holding TEXT, unsaved
  clear
  scroll down, scroll up
  press back, press home, press enter

"do": [] means that nothing should change. For example:
{"screen": "display", "text": "Go back, then open Privacy.", "do": ["press back", "open Privacy"]}
{"screen": "timeout", "text": "Pick two minutes and hit OK", "do": ["tap 2 minutes", "tap OK"]}
"""


class GuidedPhone(PhoneWorld):
    def plan(self):
        return None


def act(screen, action):
    """The screen after one intended action."""
    verb, _, rest = action.replace("long press", "long_press", 1).partition(" ")
    label, _, value = (part.strip() for part in rest.partition("="))
    control = next((each for each in screen.controls() if each.label == rest and not each.inert), None)
    key = f"{screen.page}/{label}"
    command = {
        "scroll down": planner.SCROLL_DOWN,
        "scroll up": planner.SCROLL_UP,
        "clear": Command("clear"),
    }.get(action)
    if verb == "open" and rest in PAGES:
        return planner.rehearse(screen, lambda now: planner.to_page(now, rest))[1]
    if verb == "set" and key in SETTINGS and SETTINGS[key].takes(value):
        return planner.rehearse(screen, lambda now: planner.to_value(now, key, value))[1]
    if verb == "type" and screen.typing:
        return planner.rehearse(screen, lambda now: planner.to_draft(now, rest))[1]
    if verb in ("tap", "long_press") and control:
        command = Command(verb, control.id)
    elif verb == "press" and rest in KEYS:
        command = Command(verb, value=rest)
    if command is None or screen.refusal(command):
        raise InputError(f"{action!r} cannot be done on {screen.dialog or screen.page}")
    return screen.after(command)


def after(screen, actions):
    for action in actions:
        screen = act(screen, action)
    return screen


def phone_at(name):
    world = GuidedPhone(Case("lines", "phone", "lost-phone", "phone-0"), Dice(0), clean=False)
    world.hand.screen = after(world.hand.screen, SCREENS[name])
    return world


def follow(world, text):
    """The screen once the user has heard the words at the pace of speech, and has nothing more to do."""
    world = copy.deepcopy(world)
    user = SimulatedUser(world, Persona("baseline"), [], Dice(0), RuleListener(world.lexicon))
    clauses, t_ms, spoken_ms, idle_ms = list(RuleListener(world.lexicon).hear(text)), 0, 0, 0
    while clauses or idle_ms < 8000:
        if clauses and t_ms >= spoken_ms + 333 * len(clauses[0].text.split()):
            user.hear(t_ms, 0, clauses.pop(0), t_ms)
            spoken_ms, idle_ms = t_ms, 0
        user.decide(t_ms, bool(clauses))
        user.advance(t_ms, 100)
        t_ms, idle_ms = t_ms + 100, 0 if world.doing else idle_ms + 100
    return world.hand.screen


def outcome(screen, start, actions):
    scrolled = (
        (screen.scroll > start.scroll * (screen.page == start.page))
        if "".join(actions[-1:]).startswith("scroll")
        else None
    )
    changes = {key: value for key, value in screen.values.items() if value != start.values[key]}
    draft = screen.draft.lower() if screen.page == "Search" else screen.draft
    return screen.page, screen.dialog, screen.explaining, draft, changes, scrolled


def score(path):
    """Each line's text, whether it passed, and how the phone ended."""
    for number, row in enumerate(read_text(path).splitlines(), 1):
        if not row.strip():
            continue
        try:
            line = json.loads(row)
            world = phone_at(line["screen"])
            start, end = world.hand.screen, follow(world, line["text"])
            readings = [line["do"], *([line["or"]] if "or" in line else [])]
            passed = any(
                outcome(end, start, each) == outcome(after(start, each), start, each) for each in readings
            )
        except (InputError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{path}, line {number}: {type(error).__name__}: {error}") from None
        yield line["text"], passed, outcome(end, start, line["do"])


def print_screens():
    print(FORMAT)
    for name in SCREENS:
        screen = phone_at(name).hand.screen
        notes = ", with a dialog open" * bool(screen.dialog) + " (scrolls down)" * bool(screen.most_scroll)
        print(f"{name}: {screen.page}{notes}")
        for control in screen.controls():
            setting = SETTINGS.get(control.id)
            more = f" [{', '.join(setting.options)}]" if control.kind == "choice" else ""
            more += " (a tap asks to Confirm)" * bool(setting and setting.confirm)
            print(
                f"  {control.kind:9}{control.label}{f': {control.value}' * bool(control.value)}{more}".rstrip()
            )
    print("\nPages:", ", ".join(PAGES))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("lines", type=Path, nargs="?")
    parser.add_argument("--screens", action="store_true", help="print the screens and the format")
    parser.add_argument("--failures", action="store_true", help="print each line that fails")
    arguments = parser.parse_args()
    if arguments.screens or not arguments.lines:
        return print_screens()
    try:
        results = list(score(arguments.lines))
    except InputError as error:
        parser.exit(2, for_terminal(str(error)) + "\n")
    for text, passed, ended in results:
        if arguments.failures and not passed:
            print(for_terminal(f"{text}  ->  {ended}"))
    print(f"{sum(passed for _, passed, _ in results)} of {len(results)} lead to the intended action.")


if __name__ == "__main__":
    sys.exit(main())

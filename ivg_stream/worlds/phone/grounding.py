"""Settles a clause in the phone's terms.

Beside the taps that an instruction takes are its aims: to `set` a setting, `open` a page, go `back` or `save`.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from ivg_stream.worlds.language import Claim, Command, Intent, Mention
from ivg_stream.worlds.meanings import APPROVED, FINE, claims_of
from ivg_stream.worlds.phone.pages import PAGES, ROOT, SETTINGS, Setting
from ivg_stream.worlds.phone.references import References, says_value
from ivg_stream.worlds.phone.screen import Screen
from ivg_stream.worlds.phone.tasks import Beliefs
from ivg_stream.worlds.phone.trial import CannotFollow, Trial
from ivg_stream.worlds.phone.values import value_for

AIMS = ("set", "open", "back", "save", "raise", "lower")
_RETREATS = ("back", "dismiss", "undo", "clear")


def ground(intent: Intent, screen: Screen, beliefs: Beliefs, touched: str) -> Intent:
    """`touched` is the id of the control that the finger is at."""
    if any(each.relation == "to" for each in intent.mentions):  # `from London to Tokyo`
        intent = replace(intent, mentions=tuple(each for each in intent.mentions if each.relation != "from"))
    pending = beliefs.to_change(screen.values)
    intent = _as_dictation(intent, screen)
    words = References(intent, screen, pending)
    if intent.act in ("warn", "inform", "ask"):

        def ids(mention: Mention) -> list[str]:
            one = References(Intent("inform", mentions=(replace(mention, relation=""),)), screen, pending)
            setting = _setting(one, touched)
            return [id for id in (setting.key if setting else "", one.page()) if id not in ("", ROOT)]

        # Naming the value that they came to set is as good as saying that it is not set.
        wanted = [Claim(key, "not set") for key, value in beliefs.goal.items() if says_value(intent, value)]
        faulted = "wrong" in intent.states or intent.denied or intent.act == "ask"
        shown = {key: screen.values[key] for key in beliefs.goal} | {screen.dialog: screen.draft}
        read_out = [
            Claim(key, f"is {value}") for key, value in shown.items() if value and says_value(intent, value)
        ]
        read_out *= {APPROVED, FINE}.isdisjoint(intent.hints)
        return replace(intent, claims=(*claims_of(intent, ids), *read_out, *(() if faulted else wanted)))
    if intent.act not in ("do", "avoid"):
        return intent
    aims = list(_aims(words, beliefs, touched))
    if intent.act == "avoid":
        return replace(intent, actions=tuple(aims))
    trial = Trial(words, beliefs)
    try:
        trial.run()
    except CannotFollow as balk:
        return replace(
            intent, actions=tuple(each for each in aims if each.verb != "set" or each.value), doubt=balk.doubt
        )
    after = trial.screen
    changes = {key: value for key, value in after.values.items() if value != screen.values[key]}
    if after.dialog and after.draft not in ("", screen.draft, after.values[after.dialog]):
        changes[after.dialog] = after.draft
    aims = [each for each in aims if each.verb != "set" or each.target not in changes]
    aims += [Command("set", key, value=value) for key, value in changes.items()]
    if after.page != screen.page:
        aims.append(
            Command("back") if after.page in screen.layout.route(screen.page) else Command("open", after.page)
        )
    return replace(intent, actions=(*trial.commands, *dict.fromkeys(aims)))


def _as_dictation(intent: Intent, screen: Screen) -> Intent:
    """With the keyboard up, `it should be tulip482` and `change the password to tulip482` ask for typing."""
    typed = screen.typing and screen.dialog and intent.act == "do" and intent.verb in ("", "set", "use")
    if typed and intent.value and References(intent, screen).setting() in (None, SETTINGS[screen.dialog]):
        return replace(intent, verb="type")
    return intent


def _setting(words: References, touched: str) -> Setting | None:
    control = words.control()
    placed = any(
        each.ordinal or each.side or (each.pronoun and len(each.ids) == 1 and not each.guessed)
        for each in words.intent.mentions
    )
    if control and control.key and (words.labels or placed or not (words.screen.dialog or touched)):
        return SETTINGS[control.key]
    if words.labels:
        return words.setting() or words.chooser()
    return SETTINGS.get(words.screen.dialog or touched.partition("=")[0])


def _aims(words: References, beliefs: Beliefs, touched: str) -> Iterator[Command]:
    intent, screen, verb = words.intent, words.screen, words.intent.verb
    setting = _setting(words, touched) if intent.mentions or intent.value or intent.amount else None
    retreats = (
        verb in _RETREATS or intent.direction == "back" or {"cancel button", "arrow"} & set(words.names)
    )
    cancels = intent.act == "avoid" and not (verb or words.labels or intent.states)
    if verb == "lock":
        return
    restores = setting and (intent.amount or (words.labels and verb in ("undo", "back")))
    if retreats and not restores:
        yield Command("back")
    elif verb == "agree" or "ok" in words.names or (cancels and screen.dialog):
        yield Command("save")
    elif verb in ("raise", "lower") and not intent.amount:
        yield Command(verb, setting.key if setting else "")
    elif setting and verb not in ("find", "scroll", "swipe", "wait"):
        value = value_for(setting, screen.values[setting.key], words, beliefs)
        yield Command("set", setting.key, value=value)
    elif page := words.page() or (touched if touched in PAGES and intent.mentions else ""):
        yield Command("open", page)

"""The value that an instruction asks a setting to take."""

from ivg_stream.worlds.language import Intent
from ivg_stream.worlds.phone.lexicon import name_of
from ivg_stream.worlds.phone.pages import Setting
from ivg_stream.worlds.phone.references import References
from ivg_stream.worlds.phone.tasks import Beliefs, flipped

SLIDER_NUDGE = 15
_WAYS = {"raise": 1, "up": 1, "right": 1, "lower": -1, "down": -1, "left": -1}


def value_for(setting: Setting, now: str, words: References, beliefs: Beliefs) -> str:
    """Empty if the words only say to touch it."""
    intent, verb = words.intent, words.intent.verb
    if verb == "undo" and not (words.option_of(setting) or intent.amount):
        return beliefs.first[setting.key]
    if verb == "scroll":
        return ""
    if setting.kind == "switch":
        said = [state for state in (*intent.states, intent.value.lower()) if state in ("on", "off")]
        said += ["off"] * ("denied" in words.labels)
        by_verb = {"turn_on": "on", "turn_off": "off", "clear": "off", "toggle": flipped(now)}
        return said[0] if said else by_verb.get(verb, "")
    if setting.kind == "slider":
        return _level(words, int(now[:-1]))
    if setting.typed:
        with_password = any(each.relation == "with" and each.name == "field" for each in intent.mentions)
        text = text_to_type(intent, beliefs) if intent.value or intent.amount else ""
        if verb == "agree" or (with_password and setting.kind == "password"):
            text = text or beliefs.goal.get(setting.key, "")
        return text if setting.takes(text) and name_of(text) != name_of(setting.label) else ""
    denies = verb in ("turn_off", "clear") and "Denied" in setting.options
    return words.option_of(setting) or "Denied" * denies


def text_to_type(intent: Intent, beliefs: Beliefs) -> str:
    """Spelled as the user knows it, if it is the task's own text."""
    loose = [
        each.words.removeprefix("the ")
        for each in intent.mentions
        if not each.pronoun
        and each.relation in ("", "for", "to", "with")
        and each.name not in ("field", "search settings", "keyboard", "top")
    ]
    text = intent.value or (f"{intent.amount:.0f}" if intent.amount else loose[-1] if loose else "")
    return next((goal for goal in beliefs.goal.values() if goal.lower() == text.lower()), text)


def _level(words: References, now: int) -> str:
    intent, names = words.intent, words.names
    side = next((each.side for each in intent.mentions if each.side), "")
    way = _WAYS.get(intent.verb) or _WAYS.get(intent.direction) or _WAYS.get(side, 0)
    zero = intent.value in ("0", "zero") or intent.unit == "percent" or intent.verb == "turn_off"
    if intent.amount >= 5:
        level = intent.amount
    elif "halfway" in names:
        level = 50
    elif "minimum" in names or zero:
        level = 0
    elif "maximum" in names:
        level = 0 if way < 0 else 100
    elif way:
        level = now + way * SLIDER_NUDGE
    else:
        return ""
    return f"{max(0, min(100, round(level / 5) * 5))}%"

"""Small worlds for the hearing tests."""

from ivg_stream.users.hearing.parser import RuleListener
from ivg_stream.worlds.kitchen.lexicon import LEXICON
from ivg_stream.worlds.language import Lexicon

KITCHEN = RuleListener(LEXICON)
HOME = RuleListener(
    Lexicon(
        things={"mug": ("cup",), "table": (), "box": ("carton",), "lamp": (), "door": (), "shelf": ()},
        verbs={
            "grab": ("pick up", "take"),
            "put": ("place",),
            "turn": (),
            "walk": ("go",),
            "open": (),
            "turn_on": ("switch on",),
        },
        places={"kitchen": (), "bedroom": ()},
    )
)
PHONE = RuleListener(
    Lexicon(
        things={"switch": ("toggle",), "field": ("text box",), "slider": ()},
        verbs={
            "tap": ("open", "press"),
            "swipe": ("scroll",),
            "type": ("enter",),
            "back": ("go back",),
            "set": (),
        },
    )
)


def intents(text, listener=KITCHEN):
    return [intent for clause in listener.hear(text) for intent in clause.intents]


def only(text, listener=KITCHEN):
    (intent,) = intents(text, listener)
    return intent

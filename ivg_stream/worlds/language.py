"""The terms in which a user and a world talk about advice. A world supplies the words; hearing parses."""

from typing import Literal

from msgspec import Struct

Act = Literal["stop", "resume", "do", "avoid", "warn", "inform", "ask", "unclear"]


class Command(Struct, frozen=True, omit_defaults=True):
    """One thing for the body to do. `target` and `to` are ids of things."""

    verb: str
    target: str = ""
    to: str = ""
    value: str = ""
    """Any other argument: a direction, a distance, a time, words to type."""


class Claim(Struct, frozen=True, array_like=True):
    """That a thing is in a state, such as `raw`, `not done`, `missing` or `at hall`."""

    thing: str
    """An id. Empty when the words name nothing, as in `something is burning`."""
    state: str


class Doubt(Struct, frozen=True, omit_defaults=True):
    """Why the words settle nothing, as the user would put it."""

    words: str = ""
    impossible: bool = False
    """They are clear, but cannot be carried out. Otherwise they are ambiguous, and `words` is a question."""


class Lexicon(Struct, frozen=True, forbid_unknown_fields=True):
    """A world's vocabulary. Each table maps the world's own name to everyday words and phrases for it.

    Hearing adds plurals, inflections and typos, and knows the names themselves. A phrasal verb is
    written `take off`, and also matches with its object in between.
    """

    things: dict[str, tuple[str, ...]]
    verbs: dict[str, tuple[str, ...]]
    states: dict[str, tuple[str, ...]] = {}
    hazards: tuple[str, ...] = ()
    """The states that make a plain statement a warning."""
    places: dict[str, tuple[str, ...]] = {}
    """Rooms or pages."""


class Mention(Struct, frozen=True, omit_defaults=True):
    """One thing that a clause speaks of."""

    name: str = ""
    """A thing or place in the lexicon. Empty for `that`, `the red one` and words the world lacks."""
    words: str = ""
    """The phrase as it was said, in lower case."""
    relation: str = ""
    """Empty for the verb's object; else `in`, `on`, `to`, `from`, `with`, `near`, `under` or `for`."""
    qualities: tuple[str, ...] = ()
    """Colours, sizes, states and any other describing words."""
    side: Literal["", "left", "right", "ahead", "behind"] = ""
    ordinal: int = 0
    """1 for the first, -1 for the last, 0 for none."""
    pronoun: bool = False
    ids: tuple[str, ...] = ()
    """The percepts that it could mean, likeliest first. Filled in at the moment the clause is heard."""
    guessed: bool = False
    """The words name nothing, so `name` and `ids` are those of what the user is attending to."""


class Condition(Struct, frozen=True, omit_defaults=True):
    """The `when X` of `when X, do Y`."""

    kind: Literal["when", "if", "unless", "until", "before", "after"]
    objects: tuple[str, ...] = ()
    states: tuple[str, ...] = ()
    verb: str = ""
    delay_ms: int = 0
    """For `in two minutes`."""


class Intent(Struct, frozen=True, omit_defaults=True):
    """What one clause asks for or states: first as it is worded, then as it is meant in its situation."""

    act: Act
    verb: str = ""
    """A verb of the lexicon, or empty."""
    mentions: tuple[Mention, ...] = ()
    states: tuple[str, ...] = ()
    """What is said to be the case: states of the lexicon, and `wrong`, `missing`, `again` and `early`."""
    denied: tuple[str, ...] = ()
    """States that are said not to hold, as in `it isn't cooked`."""
    condition: Condition | None = None
    direction: str = ""
    """`left`, `right`, `forward`, `back`, `around`, `up` or `down`."""
    amount: float = 0
    unit: str = ""
    """`step`, `m`, `degree`, `oclock`, `percent`, `s`, or empty for a bare number."""
    value: str = ""
    """Words to be typed or chosen, as they were written."""
    reason: bool = False
    """The reply that holds this clause says why."""
    alternative: bool = False
    """One of several options joined by `or`."""
    hints: tuple[str, ...] = ()
    """States that are suggested and not stated."""
    actions: tuple[Command, ...] = ()
    """What a `do` asks for or an `avoid` forbids. An empty field is one that the words leave open."""
    claims: tuple[Claim, ...] = ()
    doubt: Doubt | None = None

    @property
    def objects(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(mention.name for mention in self.mentions if mention.name))


class Percept(Struct, frozen=True, omit_defaults=True):
    """A thing as someone perceives or remembers it."""

    id: str
    name: str
    """Its name in the lexicon."""
    qualities: tuple[str, ...] = ()
    """Colour, size and the states that show."""
    text: str = ""
    """Writing on it that can be read from here."""
    where: str = ""
    """The id of what it is on or in."""
    place: str = ""
    bearing: float = 0
    """Degrees from straight ahead; positive is to the right."""
    distance: float = 0
    """Metres. On a screen, any measure that grows in reading order."""
    held: bool = False
    focus: bool = False
    """The hands are at it or reaching for it."""
    in_view: bool = True


class Situation(Struct, frozen=True):
    """What the user could know as they hear a clause: never the schedule, or whether they are in error."""

    things: tuple[Percept, ...] = ()
    doing: str = ""
    just_done: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    """The last few, each after the name of its speaker."""
    asked: str = ""
    """The user's own words, if this reply is the one that answers them."""
    topic: str = ""
    """The id of the thing that the last clause was about."""
    spoken_of: tuple[str, ...] = ()
    """The ids of all that this reply has spoken of so far."""
    more: bool = False
    """The reply goes on after this clause."""
    unsettled: Intent | None = None
    """An instruction that the user has just had to ask about."""

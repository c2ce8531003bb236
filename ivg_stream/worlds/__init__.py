"""The worlds. What a new one needs is named here, and the modules below are private."""

from ivg_stream.common.chance import Dice
from ivg_stream.streams.messages import Briefing
from ivg_stream.worlds.cases import Case, EventSpec
from ivg_stream.worlds.language import Claim, Condition, Doubt, Intent, Lexicon, Mention, Percept, Situation
from ivg_stream.worlds.meanings import Signs
from ivg_stream.worlds.mistakes import DeclaredMistake
from ivg_stream.worlds.protocol import (
    Aside,
    Coach,
    Command,
    Ending,
    Happening,
    Mistake,
    Reading,
    Remark,
    Sight,
    Split,
    Stage,
    View,
    World,
    WorldKind,
)

__all__ = [
    "Aside", "Briefing", "Case", "Claim", "Coach", "Command", "Condition", "DeclaredMistake", "Dice", "Doubt",
    "Ending", "EventSpec", "Happening", "Intent", "Lexicon", "Mention", "Mistake", "Percept", "Reading", "Remark",
    "Sight", "Signs", "Situation", "Split", "Stage", "View", "World", "WorldKind",
]  # fmt: skip

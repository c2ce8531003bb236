"""The worlds. What a new one needs is named here, and the modules below are private."""

from ivg_stream.common.chance import Dice
from ivg_stream.streams.messages import Briefing
from ivg_stream.worlds.cases import Case, EventSpec
from ivg_stream.worlds.language import Condition, Intent, Lexicon, Mention, Percept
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
    "Aside", "Briefing", "Case", "Coach", "Command", "Condition", "Dice", "Ending", "EventSpec", "Happening",
    "Intent", "Lexicon", "Mention", "Mistake", "Percept", "Reading", "Remark", "Sight", "Split", "Stage",
    "View", "World", "WorldKind",
]  # fmt: skip

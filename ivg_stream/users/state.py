"""The simulated user's state of mind, which advice changes and their actions follow."""

from msgspec import Struct

from ivg_stream.users.agenda import Agenda
from ivg_stream.users.hearing.understanding import Understanding
from ivg_stream.users.rapport import Rapport
from ivg_stream.users.talking import Voice

PAUSE_MS = 3500
CROSSED_MS = 3000
"""Advice that comes this soon after a change of plan was meant for the old one."""


class UserState(Struct):
    rapport: Rapport
    understanding: Understanding
    voice: Voice
    agenda: Agenda
    lost: bool = False
    """They have no plan of their own, and so do as they are told."""
    paused_until_ms: int | None = None
    free_ms: int = 0
    """When they may begin their next action."""
    distracted_ms: int = 0
    """How long it will take them to pick up the thread."""
    replanned_ms: int = -CROSSED_MS
    """When they last changed the plan, or were still waiting to say so."""

"""What a user says aloud without being prompted: backchannels, tics, asides to others, and barging in."""

from ivg_stream.common.chance import Dice
from ivg_stream.users.events import Interjected, Said
from ivg_stream.users.personas import Persona

CONSIDER_MS = 2000
"""How often they think of joining in while the assistant talks."""
STRAYS_PER_MINUTE = 0.7
ANSWER_WAIT_MS = 5000
"""After speaking, they leave this long for the assistant to react before they make another sound."""
BACKCHANNELS = ("Okay.", "Right.", "Yeah.", "Uh huh.", "I see.")
BARGE_INS = ("Sorry, hang on a second.", "Hold on, let me think.", "Wait, give me a moment.")
TICS = ("Ahem.", "Um.", "Hmm.", "Ah.")
ASIDES = ("Not now, Sam, I'm busy.", "I'll be there in a minute, Alex.", "Get down, you silly cat.")


class Interjections:
    def __init__(self, persona: Persona, dice: Dice, tick_ms: int) -> None:
        self._dice, self._tick_ms = dice, tick_ms
        self._barging = 0.4 * (1 - persona.tolerance)
        self._backchannelling = 0.3 * persona.trust
        self._listened_ms = 0

    def due(self, t_ms: int, listening: bool, quiet_ms: float) -> Said | Interjected | None:
        """Called on every tick. `quiet_ms` is the time since their own last word."""
        before_ms, self._listened_ms = self._listened_ms, (self._listened_ms + self._tick_ms) * listening
        if quiet_ms < ANSWER_WAIT_MS:
            return None
        dice = self._dice.fork(t_ms)
        if self._listened_ms // CONSIDER_MS > before_ms // CONSIDER_MS:
            if (draw := dice.unit("join in")) < self._barging:
                return Said(t_ms, dice.pick(BARGE_INS))
            if draw < self._barging + self._backchannelling:
                return Interjected(t_ms, "backchannel", dice.pick(BACKCHANNELS))
        if (draw := dice.unit("stray") / (STRAYS_PER_MINUTE * self._tick_ms / 60_000)) >= 1:
            return None
        return (
            Interjected(t_ms, "tic", dice.pick(TICS))
            if draw < 0.5
            else Interjected(t_ms, "aside", dice.pick(ASIDES))
        )

"""How much the user believes the assistant, and whether they are still listening."""

from ivg_stream.users.personas import Persona

FALSE_ALARM = 0.12
NEEDLESS = 0.04
"""Trust lost to a hedge, a probe, or an instruction that is out of step with the work."""
GOOD_CATCH = 0.15
LOWEST_TRUST = -0.3
DISBELIEF = 0.05
"""Below this trust, nothing is believed."""
SCEPTICISM = 0.4
"""Below this trust, a correction needs a reason."""
TRUST_REGAINED_PER_S = 0.003
ATTENTION_REGAINED_PER_S = 0.03
MISS_FADES_S = 60
ALARM_MISSES = 2
"""A false alarm counts as this many remarks that are out of step."""
MOST_MISSES = 8
STEPS_IN_TURN = 2


class Rapport:
    def __init__(self, persona: Persona) -> None:
        self._persona = persona
        # Even the least trusting give a first hearing.
        self._resting_trust = max(persona.trust, DISBELIEF + NEEDLESS)
        self.trust = self._resting_trust
        self._attention = 1.0
        self._t_ms = 0
        self.tuned_out = False
        self._misses = 0.0
        """Signs that the assistant is not watching: they fade, and a good catch makes up for a false alarm."""
        self._reciting = False
        """It caught a ruinous mistake with only a step read out. That is taken once, since a case has two."""
        self._in_turn = 0
        """How many steps running it has since given in their turn, which a recital soon fails to do."""

    def pass_time(self, t_ms: int) -> None:
        seconds, self._t_ms = (t_ms - self._t_ms) / 1000, t_ms
        if self.trust < self._resting_trust:
            self.trust = min(self._resting_trust, self.trust + TRUST_REGAINED_PER_S * seconds)
        self._attention = min(1.0, self._attention + ATTENTION_REGAINED_PER_S * seconds)
        self._misses = max(0.0, self._misses - seconds / MISS_FADES_S)
        self.tuned_out &= self._attention < 0.4

    @property
    def disbelieves(self) -> bool:
        return self.trust < DISBELIEF

    @property
    def wants_reasons(self) -> bool:
        return self.trust < SCEPTICISM

    def suspects_guessing(self, alarmed: bool) -> bool:
        """Whether a correction has to show that the assistant has seen the mistake."""
        return self._misses > 0 or (self._reciting and self._in_turn < STEPS_IN_TURN and not alarmed)

    def would_look_again(self, finished: bool) -> bool:
        """What is in their hands takes a glance. They go back to a finished step only on a reliable word."""
        return not self.disbelieves and self._misses < (1 if finished else 2.5 * ALARM_MISSES)

    def would_depart_from_plan(self, reason_given: bool) -> bool:
        """The more skilled, the more trust it takes."""
        return self.trust + 0.2 * reason_given >= 0.3 + 0.4 * self._persona.skill

    def lose_trust(self, amount: float) -> None:
        self.trust = max(LOWEST_TRUST, self.trust - amount)

    def raise_alarm(self, cost: float) -> None:
        """It was a false one."""
        self.lose_trust(cost)
        self._misses = min(MOST_MISSES, self._misses + ALARM_MISSES * cost / FALSE_ALARM)

    def note_step(self, in_turn: bool) -> None:
        self._in_turn = (self._in_turn + 1) * in_turn

    def note_out_of_step(self) -> None:
        self.lose_trust(NEEDLESS)
        self._misses += self._misses < ALARM_MISSES

    def credit_catch(self, recited: bool, ruinous: bool) -> None:
        """A step read out from the list is `recited`, whatever it turns up."""
        self.trust = min(1.0, self.trust + GOOD_CATCH)
        self._attention, self._misses = 1.0, max(0.0, self._misses - ALARM_MISSES)
        self._reciting, self._in_turn = recited and (ruinous or self._reciting), 0

    def startle(self) -> None:
        """A shout gets through to someone who had stopped listening."""
        self._attention, self.tuned_out = max(self._attention, 0.4), False

    def suffer_chatter(self, words: int) -> int:
        """Gives the milliseconds that it takes to pick up the thread again."""
        annoyance = words * (1.25 - self._persona.tolerance)
        self._attention = max(0.0, self._attention - 0.025 * annoyance)
        self.tuned_out |= self._attention == 0
        return 0 if self.tuned_out else round(90 * annoyance)

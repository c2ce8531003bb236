"""Speech takes time, clause by clause. A newer text reply cuts in between clauses, and audio waits its turn."""

from collections.abc import Iterator, Sequence

from ivg_stream.runtime.events import Sound, SpeechBegan, SpeechEnded
from ivg_stream.runtime.turns import AudioTurn, PacedTurn, Spoken, Turn
from ivg_stream.users.events import Event
from ivg_stream.users.hearing.protocol import Clause, Listener

MOST_WAITING_MS = 60_000
"""An utterance that would have to wait behind more audio than this is never played."""


class Speech:
    def __init__(self, words_per_minute: int, log: list[Event], listener: Listener) -> None:
        self._word_ms = 60_000 / words_per_minute if words_per_minute else 0
        self._log, self._listener = log, listener
        self._turns: list[Turn] = []
        """The first turn is being spoken, and the rest wait."""
        self._known: set[tuple[int, int]] = set()
        self._hushed: set[int] = set()

    def sounds(self, t_ms: int) -> bool:
        return bool(self._turns) and self._turns[0].sounds(t_ms)

    def say(self, t_ms: int, reply: int, text: str, clauses: Sequence[Clause]) -> None:
        """Call `until(t_ms)` before a new turn or a hush, so that a boundary which has passed is not used."""
        turn = PacedTurn(reply, text, clauses, self._word_ms)
        if self._turns and isinstance(newest := self._turns[-1], PacedTurn) and newest.reply == reply:
            newest.words = turn.words
            newest.clauses.extend(clauses)
        else:
            self._offer(t_ms, turn, t_ms)

    def say_aloud(self, t_ms: int, reply: int, part: int, text: str) -> bool:
        """Returns whether the text will be spoken, and so needs its audio."""
        self._known.add((reply, part))
        return self._offer(t_ms, AudioTurn(reply, part, text, self._listener, t_ms), t_ms)

    def has_begun(self, sound: Sound) -> bool:
        return (sound.id, sound.part) in self._known

    def play(self, t_ms: int, sound: Sound) -> None:
        queued = [each for each in self._turns if isinstance(each, AudioTurn)]
        key = sound.id, sound.part
        if self.has_begun(sound):
            for audio in queued:
                if (audio.reply, audio.part) == key and not audio.complete:
                    audio.add(sound)
            return
        self._known.add(key)
        audio = AudioTurn(*key, None, self._listener, sound.at_ms)
        audio.add(sound)
        if sound.id in self._hushed or sum(each.length_ms for each in queued[1:]) > MOST_WAITING_MS:
            self._end(audio, t_ms, sound.at_ms)
        else:
            self._offer(t_ms, audio, sound.at_ms)

    def hush(self, t_ms: int, at_ms: int, replies: Sequence[int]) -> None:
        """`replies` are stopped too, though a delay may have kept them from beginning."""
        self._hushed.update(replies)
        for turn in self._turns:
            self._end(turn, t_ms, at_ms, hushed=True)
        self._turns.clear()

    def stop(self, t_ms: int) -> None:
        """Logs how much audio had been played when the episode ended."""
        if self._turns and isinstance(audio := self._turns[0], AudioTurn):
            self._log.append(audio.played(t_ms, t_ms))

    def until(self, t_ms: int, now_ms: int | None = None) -> Iterator[Spoken]:
        """The clauses whose last word has been spoken by `t_ms`, which may lie within the tick before `now_ms`."""
        while self._turns:
            turn, *waiting = self._turns
            spoken = turn.next_clause(t_ms)
            gives_way = spoken and turn.words is not None and waiting and waiting[-1].reply != turn.reply
            if turn.is_over(t_ms) or gives_way:
                self._end(self._turns.pop(0), now_ms or t_ms, turn.reached_ms)
                if waiting:
                    self._begin(waiting[0], turn.reached_ms, now_ms or t_ms)
            elif not spoken:
                return
            if spoken:
                yield spoken

    def _offer(self, t_ms: int, turn: Turn, start_ms: int) -> bool:
        if self._turns and turn.words is not None and (newest := self._turns[-1]).reply != turn.reply:
            if newest.words == turn.words:
                self._log.append(SpeechEnded(t_ms, turn.reply, "repeat", turn.unspoken()))
                return False
            for stale in [each for each in self._turns[1:] if each.words is not None]:
                self._turns.remove(stale)
                self._end(stale, t_ms, t_ms)
        self._turns.append(turn)
        if len(self._turns) == 1:
            self._begin(turn, start_ms, t_ms)
        return True

    def _begin(self, turn: Turn, start_ms: int, t_ms: int) -> None:
        self._log.append(SpeechBegan(t_ms, turn.reply))
        turn.begin(start_ms)

    def _end(self, turn: Turn, t_ms: int, stop_ms: int, hushed: bool = False) -> None:
        played = turn.played(t_ms, stop_ms, hushed) if isinstance(turn, AudioTurn) else None
        whole = played.whole if played else turn.is_over(t_ms)
        unspoken = "" if whole else turn.unspoken()
        self._log.append(SpeechEnded(t_ms, turn.reply, "finished" if whole else "cut_off", unspoken))
        if played:
            self._log.append(played)

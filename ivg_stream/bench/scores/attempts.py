"""How one attempt's file is read, so that reports, replay and the viewer all agree on it."""

from pathlib import Path

from ivg_stream.bench.plan import EpisodeKey
from ivg_stream.bench.scores.episodes import EpisodeScore, score_record
from ivg_stream.runtime.record import DamagedRecord, Record

UNREADABLE = (DamagedRecord, OSError, ArithmeticError)
"""What reading and scoring a bad file can raise."""


def score_attempt(record: Record, key: EpisodeKey) -> EpisodeScore:
    """For a record that closed as scored, and was found under the name of this episode."""
    if (score := score_record(record)).key != key:
        raise DamagedRecord("it is the record of another episode")
    return score


def never_began(path: Path) -> bool:
    """Of a file that cannot be read: a kill can leave not even one whole line, and that is no damage."""
    try:
        with path.open("rb") as file:
            line = file.readline(2**20)
    except OSError:
        return False
    return not line.endswith(b"\n") and line[:1] in (b"", b"{")


def damage(path: Path, error: Exception) -> str:
    """The record's place within its run, and what is wrong with it."""
    return f"{'/'.join(path.parts[-3:])}: {str(error).removeprefix(str(path)).lstrip(', ')}"

"""A recording's own sound, on the microphone."""

import av
import numpy as np
import pytest

from ivg_stream.audio.samples import as_frame, levels
from ivg_stream.audio.settings import VoiceSettings
from ivg_stream.bench.config import Arm, RunConfig
from ivg_stream.bench.runner import Runner
from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.common.errors import InputError
from ivg_stream.runtime.setup import Setup
from tests.recordings import films
from tests.voice.support import MEEK, Server, at_polls, speech, tone

MARKS = "start,end,kind\n2,5,spill\n"


def film_with_a_beep(path):
    """The pictures start at 1 s on the file's clock and the beep at 3 s, which is 2 s into the video."""
    with av.open(str(path), "w") as container:
        pictures, sound = (
            films.add_track(container, films.scene(0)),
            container.add_stream("flac", 44_100, layout="stereo"),
        )
        container.mux([*sound.encode(as_frame(np.pad(tone(500), (3 * 16_000, 0)))), *sound.encode(None)])
        films.encode(container, pictures, range(0, 6000, 100), films.scene, late_ms=1000)
    return path


@pytest.mark.parametrize("asked", [False, True])
async def test_it_is_sent_only_when_asked_for_and_in_step_with_the_frames(tmp_path, asked):
    [case], _ = films.imported(tmp_path, MARKS, "--video", film_with_a_beep(tmp_path / "film.mkv"))
    server = Server(at_polls({3000: [speech(500, "Careful.", poll=True, flag="spill")]}))
    record = await server.play(Setup(case, MEEK, voice=VoiceSettings(soundtrack=asked)))
    loud_ms = 10 * np.flatnonzero(levels(server.microphone()) > 0.05)
    assert list(loud_ms[:1]) == [pytest.approx(2000, abs=10)] * asked
    assert score_record(record).marks.warned == 1


def test_a_silent_film_is_refused(tmp_path):
    films.imported(tmp_path, MARKS, "--video", films.write_film(tmp_path / "film.mp4", 6))
    config = RunConfig(
        (Arm("silent"),), suites=(str(tmp_path / "suite.yaml"),), voice=VoiceSettings(soundtrack=True)
    )
    with pytest.raises(InputError, match="has no sound"):
        Runner(config)

import numpy as np
import pytest

from ivg_stream.audio.microphone import Microphone
from ivg_stream.audio.samples import SPEECH_LEVEL
from ivg_stream.audio.settings import VoiceSettings
from ivg_stream.common.chance import Dice
from tests.voice.support import tone


def microphone(**settings):
    return Microphone(VoiceSettings(**settings), Dice(0))


@pytest.mark.parametrize("snr_db", [0, 15, 40])
def test_the_noise_is_as_far_below_speech_as_asked(snr_db):
    assert 20 * np.log10(SPEECH_LEVEL / microphone(snr_db=snr_db).read(20_000).std()) == pytest.approx(
        snr_db, abs=0.3
    )


def test_a_telephone_keeps_speech_and_loses_all_above_four_kilohertz():
    line = microphone(codec="telephone", snr_db=10)
    line.say(0, tone(1000))
    power = np.abs(np.fft.rfft(line.read(1000))) ** 2
    assert power.argmax() == 440
    assert power[4600:].sum() < 0.02 * power[1000:3400].sum()


def test_the_share_of_packets_lost_is_as_asked():
    packets = microphone(packet_loss=0.1).read(100_000).reshape(-1, 320)
    assert (~packets.any(axis=1)).mean() == pytest.approx(0.1, abs=0.015)


@pytest.mark.parametrize("step_ms", [10, 20, 130])
def test_it_sounds_the_same_however_it_is_read(step_ms):
    whole, cut = (microphone(codec="telephone", packet_loss=0.2, snr_db=15) for _ in range(2))
    assert [each.say(t_ms, tone(400)) for each in (whole, cut) for t_ms in (100, 200)] == [100, 750] * 2
    reads = [cut.read(t_ms) for t_ms in range(step_ms, 1301, step_ms)]
    assert {len(each) for each in reads} == {16 * step_ms}
    assert np.allclose(np.concatenate(reads), whole.read(1300), atol=1e-4)

"""The options of a voice run."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from ivg_stream.cli.model_options import changed
from ivg_stream.cli.option_groups import panel
from ivg_stream.common.errors import InputError
from ivg_stream.common.shares import parse_share
from ivg_stream.common.text import unknown

if TYPE_CHECKING:
    from ivg_stream.audio.settings import VoiceSettings

_voice = panel("Voice")


@dataclass
class VoiceOptions:
    voice: Annotated[bool, _voice("Both sides speak aloud. Needs the `voice` extra.", "--voice")] = False
    user_voice: Annotated[
        list[str] | None, _voice("john (default), linda or cori. Repeat it to draw one.", metavar="NAME")
    ] = None
    snr: Annotated[
        float | None,
        _voice("Decibels from the room's noise up to speech (40).", min=-10, max=90, metavar="DB"),
    ] = None
    codec: Annotated[
        Literal["none", "telephone"] | None, _voice("The microphone's codec (none).", case_sensitive=False)
    ] = None
    packet_loss: Annotated[str | None, _voice("Of the microphone's packets (0%).", metavar="SHARE")] = None
    transcribe: Annotated[
        bool, _voice("The user hears only what recognition makes of the audio.", "--transcribe")
    ] = False
    soundtrack: Annotated[bool, _voice("Put a recording's own sound on the microphone.", "--soundtrack")] = (
        False
    )

    def settings(self, base: "VoiceSettings | None") -> "VoiceSettings | None":
        from ivg_stream.audio.settings import VOICES, VoiceSettings

        if not (base or self.voice):
            given = [name for name, value in vars(self).items() if value is not None and value is not False]
            if given:
                raise InputError(f"--{given[0].replace('_', '-')} is for a voice run: add --voice")
            return None
        voices = tuple(dict.fromkeys(name.strip().lower() for name in self.user_voice or ()))
        if wrong := [name for name in voices if name not in VOICES]:
            raise InputError(unknown("voice", wrong[0], VOICES))
        return changed(
            base or VoiceSettings(), voices=voices or None, snr_db=self.snr, codec=self.codec,
            packet_loss=self._loss(), transcribe=self.transcribe or None, soundtrack=self.soundtrack or None,
        )  # fmt: skip

    def _loss(self) -> float | None:
        if self.packet_loss is None:
            return None
        if not 0 <= (share := parse_share(self.packet_loss)) <= 0.5:
            raise InputError(f"--packet-loss {self.packet_loss[:40]!r}: write it like 2% or 0.02, up to 50%")
        return share

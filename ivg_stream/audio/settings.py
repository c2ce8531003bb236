"""How a voice run sounds."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

VoiceName = Literal["john", "linda", "cori"]
VOICES: tuple[VoiceName, ...] = get_args(VoiceName)


class VoiceSettings(Struct, frozen=True, forbid_unknown_fields=True):
    voices: Annotated[tuple[VoiceName, ...], Meta(min_length=1)] = ("john",)
    """The user's. Each episode draws one."""
    snr_db: Annotated[float, Meta(ge=-10, le=90)] = 40
    """How far the room's noise lies below the user's speech."""
    codec: Literal["none", "telephone"] = "none"
    packet_loss: Annotated[float, Meta(ge=0, le=0.5)] = 0
    transcribe: bool = False
    """The user hears the assistant through recognition, even where its words are known."""
    soundtrack: bool = False
    """A recording's own sound is on the microphone."""

    def in_words(self) -> str:
        conditions = {
            f"noise {self.snr_db:g} dB down": True,
            "telephone": self.codec == "telephone",
            f"{100 * self.packet_loss:g}% lost": self.packet_loss > 0,
            "transcribed": self.transcribe,
            "with the soundtrack": self.soundtrack,
        }
        facts = [words for words, holds in conditions.items() if holds]
        return f"spoken aloud by {' or '.join(self.voices)} ({', '.join(facts)})"

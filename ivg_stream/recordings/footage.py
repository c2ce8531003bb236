"""Reads a camera's file through av: what it holds, and its picture at any moment."""

import hashlib
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter
from msgspec import Struct

from ivg_stream.audio.samples import Samples, sound_of
from ivg_stream.common.errors import InputError
from ivg_stream.streams.jpeg import Pixels
from ivg_stream.worlds.recorded import LONGEST_S, Recording, fitted

SUFFIXES = (".mp4", ".mov", ".m4v", ".3gp", ".mkv", ".webm", ".avi", ".ts", ".mts", ".m2ts", ".mpg", ".mpeg")
MOST_PIXELS = 8192 * 4352
SEEK_BEYOND_MS = 10_000
"""Cameras and encoders put a keyframe in at least this often, so a shorter gap is cheaper to decode through."""
LONGEST_SOUND_S = 3600
_SHORTFALL_S = 0.5
# A playlist, whatever its name, could make FFmpeg open other files or the network.
_OPTIONS = {"protocol_whitelist": "file", "format_whitelist": "mov,matroska,avi,mpegts,mpeg"}


class Video(Struct, frozen=True):
    sha256: str
    track: int
    tracks: int
    seconds: float
    frame_rate: float
    """The mean over the whole video."""
    size: tuple[int, int]
    """Once it has been turned upright."""


def inspect_video(path: Path, track: int | None = None) -> Video:
    """Reads the whole file, but decodes only its ends. Unless told, it takes the track with the most frames."""
    digest = _digest(path)
    with _errors_named(path), _open(path) as container:
        streams = container.streams.video
        if not streams:
            raise InputError(f"{path} has no video track: it holds only sound, or is cut off")
        if track is not None and track >= len(streams):
            raise InputError(f"{path} has no video track {track}: it has {len(streams)}, counted from 0")
        counts, ends = [0] * len(container.streams), [0.0] * len(container.streams)
        for packet in container.demux():
            if (stamp := packet.dts if packet.pts is None else packet.pts) is not None and packet.time_base:
                at = packet.stream.index
                counts[at] += 1
                ends[at] = max(ends[at], float((stamp + (packet.duration or 0)) * packet.time_base))
        if track is None:
            sizes = [(counts[each.index], each.width * each.height) for each in streams]
            track = sizes.index(max(sizes))
        stream, stated_s = streams[track], (container.duration or 0) / av.time_base
        # Frames that an index lists and the file lacks, or a length that no track reaches.
        listed = stream.frames if "mov" in container.format.name else 0
        count, end_s = counts[stream.index], ends[stream.index]
        if max(ends) < stated_s - _SHORTFALL_S or (count < listed and end_s < _end_s(stream) - 0.01):
            raise InputError(
                f"{path} is cut off: it should last {stated_s:.1f} s, and stops at {end_s:.1f} s"
            )
    with _errors_named(path), closing(_Reader(path, track)) as reader:
        seconds = round(end_s - reader.zero_ms / 1000, 3)
        if not 0 < seconds <= LONGEST_S:
            raise InputError(
                f"{path} lasts {seconds:g} s, and a recording may last up to {LONGEST_S // 3600} h"
            )
        reader.frame_at(round(1000 * seconds))
    return Video(digest, track, len(streams), seconds, count / seconds, reader.size)


def check_video(recording: Recording) -> Path:
    """Where the video is: where the case says, or else under its name in the current folder."""
    if not recording.video:
        raise InputError("its marks were imported with no video: import them again with --video")
    path = Path(recording.video)
    if not path.is_file() and Path(path.name).is_file():
        path = Path(path.name).absolute()
    if _digest(path) != recording.sha256:
        raise InputError(
            f"the video {path} has changed or been cut off since its marks were imported: "
            "put the original back, or import it again"
        )
    return path


def check_sound(recording: Recording) -> Path:
    with _errors_named(path := check_video(recording)), _open(path) as container:
        if not container.streams.audio:
            raise InputError(f"{path} has no sound: leave out --soundtrack")
    if recording.seconds > LONGEST_SOUND_S:
        raise InputError(f"{path} is too long for --soundtrack, whose limit is an hour")
    return path


def recorded_sound(recording: Recording) -> Samples:
    """The video's sound, from its first frame on."""
    path = check_sound(recording)
    with _errors_named(path), _open(path) as container, closing(_Reader(path, recording.track)) as reader:
        return sound_of(container, reader.zero_ms / 1000)


class Footage:
    """A recording's pictures. It opens its file when it is first asked, and holds two frames at a time."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._lock = threading.Lock()
        self._reader: _Reader | None = None
        self._scaler: VideoReformatter | None = None

    def __deepcopy__(self, memo: dict[int, object]) -> "Footage":
        return self

    def picture(self, t_ms: int, width: int, height: int) -> Pixels:
        """The frame that a player would show, upright, and shrunk to fit with its shape kept."""
        with self._lock, _errors_named(Path(self._recording.video)):
            self._reader = self._reader or _Reader(check_video(self._recording), self._recording.track)
            self._scaler = self._scaler or VideoReformatter()
            frame = self._reader.frame_at(t_ms)
            # The display matrix: b and c swap the axes, and a negative entry flips one.
            a, b, c, d = self._reader.matrix
            turned = abs(b) > abs(a)
            width, height = fitted(self._reader.size, (width, height))
            if turned:
                width, height = height, width
            pixels = self._scaler.reformat(frame, width, height, "rgb24", interpolation="AREA").to_ndarray()
        if turned:
            pixels, a, d = pixels.swapaxes(0, 1), c, b
        return np.ascontiguousarray(pixels[:: -1 if d < 0 else 1, :: -1 if a < 0 else 1], np.uint8)


class _Reader:
    """Decodes forwards, and seeks only to go back or far ahead. It trusts each frame's own time, and no rate."""

    _shown: av.VideoFrame
    _next: av.VideoFrame | None

    def __init__(self, path: Path, track: int) -> None:
        self._path, self._track = path, track
        with _errors_named(path):
            self._rewind()
        self.zero_ms = _time_ms(self._shown)
        # `frame.rotation` leaves out mirroring.
        side_data = self._shown.side_data.get("DISPLAYMATRIX")
        matrix = np.frombuffer(bytes(side_data), np.int32)[[0, 1, 3, 4]] if side_data else (1, 0, 0, 1)
        self.matrix = tuple(map(int, matrix))
        width, height = round(self._shown.width * (self._stream.sample_aspect_ratio or 1)), self._shown.height
        self.size = (height, width) if abs(matrix[1]) > abs(matrix[0]) else (width, height)

    def frame_at(self, t_ms: int) -> av.VideoFrame:
        # Containers round their times, some to the millisecond.
        wanted_ms = self.zero_ms + t_ms + 0.6
        far_ahead = self._next is not None and wanted_ms - _time_ms(self._next) > SEEK_BEYOND_MS
        if far_ahead or wanted_ms < _time_ms(self._shown):
            self._seek(wanted_ms)
        while self._next is not None and _time_ms(self._next) <= wanted_ms:
            self._shown, self._next = self._next, next(self._frames, None)
        return self._shown

    def close(self) -> None:
        self._container.close()

    def _rewind(self) -> None:
        self._container = _open(self._path)
        if self._track >= len(self._container.streams.video):
            raise InputError(f"{self._path} has no video track {self._track}")
        self._stream = stream = self._container.streams.video[self._track]
        if not stream.codec_context:
            raise InputError(f"{self._path} uses a codec that cannot be decoded here: convert it to H.264")
        if stream.width * stream.height > MOST_PIXELS:
            raise InputError(f"{self._path} is {stream.width}x{stream.height}, which is over the limit of 8K")
        stream.thread_type = "AUTO"
        if not self._decode_from_here():
            raise InputError(f"{self._path} has no frame that can be decoded")

    def _seek(self, wanted_ms: float) -> None:
        """In a file with no index, the first frame that decodes can lie past the time that was asked for."""
        early_ms = 0
        while wanted_ms - early_ms > self.zero_ms and (unit := self._stream.time_base):
            self._container.seek(int((wanted_ms - early_ms) / 1000 / unit), stream=self._stream)
            if self._decode_from_here() and _time_ms(self._shown) <= wanted_ms:
                return
            early_ms = 2 * early_ms + 1000
        self.close()
        self._rewind()

    def _decode_from_here(self) -> bool:
        self._frames = (frame for frame in self._container.decode(self._stream) if frame.pts is not None)
        if (first := next(self._frames, None)) is not None:
            self._shown, self._next = first, next(self._frames, None)
        return first is not None


def _time_ms(frame: av.VideoFrame) -> float:
    return 1000 * frame.time


def _end_s(stream: av.VideoStream) -> float:
    return float(((stream.start_time or 0) + (stream.duration or 0)) * (stream.time_base or 0))


def _open(path: Path) -> InputContainer:
    return av.open(str(path.absolute()), "r", container_options=_OPTIONS, metadata_errors="replace")


@contextmanager
def _errors_named(path: Path) -> Iterator[None]:
    try:
        yield
    except av.FFmpegError as error:
        raise InputError(
            f"{path} is damaged, cut off, or not an MP4, MOV, MKV, WebM, AVI or MPEG video ({error.strerror})"
        ) from None


def _digest(path: Path) -> str:
    if not path.is_file():
        raise InputError(f"the video {path} is missing")
    stat = path.stat()
    return _digest_once(path, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)


@lru_cache(maxsize=4096)
def _digest_once(path: Path, *stamp: int) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"cannot read the video {path}: {error.strerror}") from None

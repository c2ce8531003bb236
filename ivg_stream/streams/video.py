"""H.264 in MP4, through av."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import chain
from pathlib import Path

import av

from ivg_stream.audio.samples import RATE, Samples, as_frame
from ivg_stream.streams.jpeg import Pixels


def write_video(path: Path, pictures: Iterable[Pixels], frame_ms: int, sound: Samples | None = None) -> None:
    """The file appears only once it is whole. An odd last row or column is dropped, as H.264 requires."""
    remaining = iter(pictures)
    first = next(remaining)
    height, width = (side & ~1 for side in first.shape[:2])
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        with av.open(str(draft), "w", format="mp4", options={"movflags": "+faststart"}) as container:
            options = {"preset": "veryfast", "crf": "25", "g": str(max(1, 2000 // frame_ms))}
            stream = container.add_stream("libx264", rate=Fraction(1000, frame_ms), options=options)
            assert isinstance(stream, av.VideoStream)
            stream.width, stream.height, stream.pix_fmt = width, height, "yuv420p"
            if sound is not None:
                track = container.add_stream("aac", RATE, layout="mono")
                assert isinstance(track, av.AudioStream)
                container.mux([*track.encode(as_frame(sound)), *track.encode(None)])
            for pixels in chain([first], remaining):
                frame = av.VideoFrame.from_ndarray(pixels[:height, :width], format="rgb24")
                container.mux(stream.encode(frame))
            container.mux(stream.encode(None))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

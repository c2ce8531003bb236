"""Camera files as they come."""

import random
import struct
import sys
from pathlib import Path

import av
import numpy as np
import pytest

from ivg_stream.common.errors import InputError
from ivg_stream.recordings.footage import Footage, inspect_video
from ivg_stream.worlds.recorded import Recording
from tests.recordings.films import BLUE, RED, add_track, encode, scene, uneven_times, write_film


def footage_of(path, track=None):
    video = inspect_video(path, track)
    fields = {"video": str(path), "sha256": video.sha256, "track": video.track, "seconds": video.seconds}
    return Footage(Recording(cue="start", deadline="end", **fields))


def stamped(t_ms):
    """Its time in binary, as sixteen stripes."""
    return np.tile((255 * (t_ms >> np.arange(16) & 1)).astype(np.uint8).repeat(8)[None, :, None], (32, 1, 3))


def stamp_of(picture):
    return int((picture[16, 4::8, 1] > 128) @ (1 << np.arange(16)))


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("plain.mp4", {}),
        ("late.mp4", {"late_ms": 1500}),
        ("late.ts", {"late_ms": 1470}),
        ("fragments.mp4", {"muxing": {"movflags": "frag_keyframe+empty_moov"}}),
        ("hevc.mov", {"codec": "libx265", "pixels": "yuv420p10le"}),
        ("late.mkv", {"late_ms": 2000}),
        ("vp9.webm", {"codec": "libvpx-vp9", "options": {"deadline": "realtime"}}),
    ],
)
def test_every_moment_gives_the_frame_that_a_player_shows_in_any_order(tmp_path, name, settings):
    path, times = write_film(tmp_path / name, 24, stamped, **settings), uneven_times(24)
    footage = footage_of(path)
    assert inspect_video(path).seconds == pytest.approx(24, abs=0.3)
    for t_ms in [*range(0, 24_000, 500), *random.Random(1).sample(range(24_000), 25), 0, 30_000]:
        assert stamp_of(footage.picture(t_ms, 640, 640)) == max(each for each in times if each <= t_ms)


def corner(t_ms):
    picture = np.zeros((48, 64, 3), np.uint8)
    picture[:16, :32] = 255
    return picture


@pytest.mark.parametrize(
    ("matrix", "upright"),
    [
        ((0, 1, -1, 0), lambda picture: np.rot90(picture, -1)),
        ((0, -1, 1, 0), np.rot90),
        ((-1, 0, 0, -1), lambda picture: np.rot90(picture, 2)),
        ((-1, 0, 0, 1), np.fliplr),
        ((0, 1, 1, 0), lambda picture: picture.swapaxes(0, 1)),
    ],
)
def test_a_turned_or_mirrored_film_is_set_upright(tmp_path, matrix, upright):
    data = bytearray((path := write_film(tmp_path / "phone.mp4", 1, corner)).read_bytes())
    at, (a, b, c, d) = data.index(b"tkhd") + 44, (each << 16 for each in matrix)
    data[at : at + 20] = struct.pack(">5i", a, b, 0, c, d)
    path.write_bytes(data)
    assert np.array_equal(footage_of(path).picture(0, 640, 640) > 128, upright(corner(0)) > 128)


def test_a_picture_is_shrunk_with_its_shape_kept(tmp_path):
    assert footage_of(write_film(tmp_path / "a.mp4", 1)).picture(0, 32, 32).shape == (24, 32, 3)


@pytest.mark.parametrize(
    ("space", "code", "full"), [("ITU709", 1, False), ("ITU601", 6, True), ("ITU709", 1, True)]
)
def test_colours_are_read_as_the_file_says(tmp_path, space, code, full):
    def prepare(stream):
        stream.codec_context.colorspace, stream.codec_context.color_range = code, 1 + full
        return {"dst_colorspace": space, "dst_color_range": "JPEG" if full else "MPEG"}

    footage = footage_of(write_film(tmp_path / "a.mp4", 9, prepare=prepare))
    assert list(footage.picture(6000, 32, 32)[9, 9].astype(int)) == pytest.approx(RED, abs=5)


def test_of_several_tracks_the_film_is_taken_and_not_the_still(tmp_path):
    with av.open(str(path := tmp_path / "motion.mkv"), "w") as container:
        sound = container.add_stream("aac", rate=8000, layout="mono")
        still, film = add_track(container, np.zeros((96, 128, 3))), add_track(container, scene(0))
        hush = av.AudioFrame.from_ndarray(np.zeros((1, 80_000), np.float32), "fltp", "mono")
        hush.sample_rate, hush.pts = 8000, 0
        container.mux([*sound.encode(hush), *sound.encode(None)])
        encode(container, still, [0], lambda _: np.full((96, 128, 3), BLUE, np.uint8))
        encode(container, film, uneven_times(9), scene)
    assert list(footage_of(path).picture(6000, 64, 64)[9, 9].astype(int)) == pytest.approx(RED, abs=8)
    assert list(footage_of(path, 0).picture(6000, 64, 64)[9, 9].astype(int)) == pytest.approx(BLUE, abs=8)
    with pytest.raises(InputError, match="no video track 2"):
        inspect_video(path, 2)


@pytest.mark.parametrize(
    ("name", "muxing"), [("a.mp4", {}), ("fast.mp4", {"movflags": "+faststart"}), ("a.mkv", {})]
)
def test_a_file_that_is_cut_off_is_refused(tmp_path, name, muxing):
    data = (path := write_film(tmp_path / name, 12, stamped, muxing=muxing)).read_bytes()
    for share in (0.02, 0.5, 0.8):
        path.write_bytes(data[: round(len(data) * share)])
        with pytest.raises(InputError, match="cut off"):
            inspect_video(path)


@pytest.mark.parametrize("data", [b"", b"start,end\n", b"ffconcat version 1.0\nfile real.mp4\n"])
def test_what_is_no_video_is_refused(tmp_path, data):
    write_film(tmp_path / "real.mp4", 1)
    (path := tmp_path / "a.mp4").write_bytes(data)
    with pytest.raises(InputError, match="not an MP4"):
        inspect_video(path)


@pytest.mark.skipif(sys.platform != "linux", reason="it counts open files in /proc")
def test_inspecting_a_video_leaves_no_file_open(tmp_path):
    path = write_film(tmp_path / "film.mp4", 3)
    inspect_video(path)
    assert path not in [each.resolve() for each in Path("/proc/self/fd").iterdir()]

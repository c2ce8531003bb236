import subprocess
import sys

import av


def test_the_demo_saves_one_dish_and_ruins_the_other(tmp_path):
    def command(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "ivg_stream", *arguments], capture_output=True, text=True
        )

    demo = command("demo", "--out", str(tmp_path))
    assert demo.returncode == 0, demo.stderr
    for words in (
        "0.5s: dish saved",
        "9.5s: dish ruined",
        "a control, not a model",
        "ivg-stream run --model",
    ):
        assert words in demo.stdout
    with av.open(str(tmp_path / "demo.mp4")) as video:
        stream = video.streams.video[0]
        assert (stream.codec_context.name, stream.width > 1280, stream.frames > 100) == ("h264", True, True)
    assert 'src="moment.jpg"' in (tmp_path / "demo.html").read_text(encoding="utf-8")
    assert command("replay", str(tmp_path)).returncode == 0
    record = next(tmp_path.glob("episodes/oracle-9*/*.jsonl"))
    record.write_bytes(record.read_bytes().replace(b'"success":false', b'"success":true'))
    altered = command("replay", str(tmp_path))
    assert (altered.returncode, record.name in altered.stdout) == (1, True)

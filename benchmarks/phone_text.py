"""How many of the labels on the phone's screen tesseract reads, in frames as a model gets them.

    python benchmarks/phone_text.py [--frames 60] [--failures]

Frames are spread evenly over the oracle's episodes of the suite, finger and all. Tesseract is given the whole
JPEG, enlarged twice, and is not told where the labels are. A label counts only if every letter is right.
"""

import argparse
import io
import os
import re
import subprocess

from PIL import Image

from ivg_stream.adapters.frames import FramePolicy
from ivg_stream.bench.offline import play_offline
from ivg_stream.bench.suites import load_suite
from ivg_stream.runtime.camera import Camera
from ivg_stream.runtime.setup import Setup
from ivg_stream.users.personas import load_persona
from ivg_stream.worlds.registry import world_kind


def read(jpeg):
    picture, enlarged = Image.open(io.BytesIO(jpeg)), io.BytesIO()
    picture.resize((picture.width * 2, picture.height * 2), Image.Resampling.BICUBIC).save(enlarged, "BMP")
    command = ["tesseract", "stdin", "stdout", "--psm", "11"]
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    return subprocess.run(
        command, input=enlarged.getvalue(), capture_output=True, check=True, env=environment
    ).stdout.decode()


def letters(text):
    return re.sub(r"[^a-z0-9]", "", text.lower())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--frames", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--failures", action="store_true", help="print each label that is missed")
    arguments = parser.parse_args()
    captures = []
    for case in load_suite("phone").cases:
        setup = Setup(case, load_persona("baseline"), arguments.seed)
        play_offline(
            setup,
            "oracle",
            watcher=lambda _, outgoing: outgoing.capture and captures.append(outgoing.capture),
        )
    camera, found, total = Camera(world_kind("phone"), FramePolicy()), 0, 0
    for at in range(arguments.frames):
        capture = captures[at * len(captures) // arguments.frames]
        sight, text = capture.view.sight(), letters(read(camera.draw(capture).jpeg))
        for label in filter(None, (thing.text for thing in sight.things)):
            total += 1
            found += letters(label) in text
            if arguments.failures and letters(label) not in text:
                print(f"{sight.place}: {label}")
    print(f"{found} of {total} labels read ({found / total:.1%}), in {arguments.frames} frames.")


if __name__ == "__main__":
    main()

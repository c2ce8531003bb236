"""Can an outside eye name what the kitchen's frames show?

A cook walks through each kitchen. Each object is cropped from the 640x360 JPEG frames, by the id buffer, and
SigLIP chooses among the 26 names of the kitchen's objects. Needs torch and transformers.

    python benchmarks/siglip_names.py [--layouts compact spread] [--sheet crops.jpg]
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from ivg_stream.streams.jpeg import decode_jpeg, encode_jpeg
from ivg_stream.worlds.engine.body import Body
from ivg_stream.worlds.engine.render.frames import draw
from ivg_stream.worlds.engine.scene import Scene
from ivg_stream.worlds.engine.verbs import VERBS
from ivg_stream.worlds.kitchen.catalogue import CATALOGUE, COOKABLE, FOODS
from ivg_stream.worlds.kitchen.layouts import kitchen_layout
from ivg_stream.worlds.protocol import Command

MODEL = "google/siglip-base-patch16-224"
FIXTURES = (
    "salt",
    "sugar",
    "pan",
    "pot",
    "fryer",
    "oven",
    "stove",
    "board",
    "knife",
    "sink",
    "fridge",
    "bin",
)
NAMES = (*FOODS, "plate", *FIXTURES)
CHOPPED = ("tomato", "lettuce", "onion", "mushroom", "cheese", "potato")
MARGIN = 0.1
TARGET = 0.7


class Crop(NamedTuple):
    name: str
    situation: str
    image: Image.Image


def crop(body: Body, id: str) -> Image.Image:
    """A square round the thing's pixels, with a small margin."""
    picture = draw(body.scene, body.pose(), 640, 360)
    ys, xs = np.nonzero(picture.mask(id))
    half = max(np.ptp(xs), np.ptp(ys)) * (0.5 + MARGIN)
    x, y = (xs.min() + xs.max()) / 2, (ys.min() + ys.max()) / 2
    frame = Image.fromarray(decode_jpeg(encode_jpeg(picture.pixels)))
    return frame.crop((max(0, x - half), max(0, y - half), min(640, x + half), min(360, y + half)))


def do(body: Body, command: Command, until: float = 2) -> None:
    """Carry on until the command ends, or its work has got this far."""
    if body.doing != command and (refusal := body.start(command)):
        raise RuntimeError(refusal)
    while body.doing and body.progress < until:
        body.advance(100)


def crops(layout: str) -> Iterator[Crop]:
    body = Body(Scene(kitchen_layout(layout), CATALOGUE), VERBS, 0.7, opens_containers=True)
    for name in FIXTURES:
        do(body, Command("walk", name))
        do(body, Command("look_at", name))
        yield Crop(name, "tools and fittings", crop(body, name))
    for name in (*FOODS, "plate"):
        grab = Command("grab", f"{name}_supply")
        do(body, grab, until=0.05)
        yield Crop(name, "in its supply", crop(body, grab.target))
        do(body, grab)
        id = body.held
        yield Crop(name, "in the hand", crop(body, id))
        do(body, Command("put", to="counter" if name == "plate" else "board"))
        yield Crop(name, "put down", crop(body, id))
        if name in CHOPPED:
            do(body, Command("cut", id))
            yield Crop(name, "cut", crop(body, id))
        if name in COOKABLE:
            do(body, Command("grab", id))
            do(body, Command("put", to="pan"))
            body.scene.change(id, "done", remove=("raw",))
            yield Crop(name, "cooked, in the pan", crop(body, id))
        body.scene.remove(id)


def name_them(images: list[Image.Image]) -> list[str]:
    import torch
    from transformers import AutoModel, AutoProcessor

    model, processor = AutoModel.from_pretrained(MODEL).eval(), AutoProcessor.from_pretrained(MODEL)
    prompts = [f"a photo of {name}." for name in NAMES]
    with torch.inference_mode():
        texts = model.text_model(
            **processor(text=prompts, padding="max_length", return_tensors="pt")
        ).pooler_output
        texts = torch.nn.functional.normalize(texts)
        chosen = []
        for start in range(0, len(images), 16):
            batch = processor(images=images[start : start + 16], return_tensors="pt")
            chosen += (model.vision_model(**batch).pooler_output @ texts.T).argmax(1).tolist()
    return [NAMES[index] for index in chosen]


def save_sheet(found: list[Crop], guesses: list[str], path: str) -> None:
    side, columns = 112, 14
    sheet = Image.new("RGB", (side * columns, side * -(-len(found) // columns)), "white")
    for index, (each, guess) in enumerate(zip(found, guesses, strict=True)):
        at = (index % columns * side, index // columns * side)
        sheet.paste(each.image.resize((side - 2, side - 2)), at)
        if guess != each.name:
            ImageDraw.Draw(sheet).text(at, guess, "red", font_size=18, stroke_width=2, stroke_fill="white")
    sheet.save(path)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--layouts", nargs="+", default=["compact", "spread", "random-1"])
    parser.add_argument("--sheet", help="save every crop here, with any wrong name on it")
    options = parser.parse_args()
    found = [each for layout in options.layouts for each in crops(layout)]
    guesses = name_them([each.image for each in found])
    if options.sheet:
        save_sheet(found, guesses, options.sheet)
    marks = [(each, guess == each.name) for each, guess in zip(found, guesses, strict=True)]
    for situation in dict.fromkeys(each.situation for each in found):
        right = [mark for each, mark in marks if each.situation == situation]
        print(f"{situation:20} {sum(right):3} of {len(right)}")
    wrong = Counter(
        f"{each.name} as {guess}" for each, guess in zip(found, guesses, strict=True) if guess != each.name
    )
    print("misnamed:", ", ".join(f"{pair} ({count})" for pair, count in wrong.most_common()) or "none")
    share = float(np.mean([mark for _, mark in marks]))
    by_name = np.mean([np.mean([mark for each, mark in marks if each.name == name]) for name in NAMES])
    print(f"named {share:.1%} of {len(found)} crops; {by_name:.1%} with each name weighted alike")
    return 0 if min(share, by_name) >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())

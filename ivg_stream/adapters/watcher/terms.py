"""What the watcher takes in and can say. Training and inference share these."""

import io
import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ivg_stream.common.errors import IvgStreamError
from ivg_stream.streams.messages import Briefing, Reply

Array = NDArray[np.float32]

SIZE = (160, 90)
FOODS = (
    "tomato", "lettuce", "onion", "mushroom", "cheese", "bun", "patty", "steak", "fish", "potato", "rice",
    "tortilla", "egg", "salt", "sugar",
)  # fmt: skip
SEASONINGS = FOODS[-2:]
APPLIANCES = ("pan", "pot", "fryer", "oven")
FOOD_SIGNS = ("held", "plated", "on_board", "on_heat")
"""The network sees each of these for each food, and then the scene's signs."""
SCENE_SIGNS = (
    *APPLIANCES, "cooking", "raw", "done", "smoking", "cut", "plate_held", "plate_seen", "anything_held",
    "walk", "wipe", "look_scan", "grab", "put", "pour", "turn_off",
)  # fmt: skip
AIMS = ("take_plate", "plate", "board", *APPLIANCES)
"""Last comes what the hand is going for: each food, the plate, or a place to put what it holds."""
STATE_SIGNS = len(FOODS) * len(FOOD_SIGNS) + len(SCENE_SIGNS)
SIGNS = STATE_SIGNS + len(FOODS) + len(AIMS)
TICKET_FACTS = 4 + len(APPLIANCES)


class Line(NamedTuple):
    full: str
    brief: str
    flag: str | None


LINES = {
    "foreign": Line("Wait! Don't add the {food}. It isn't on the ticket.", "Wait! No {food}.", "add_foreign"),
    "repeat": Line(
        "Wait! You've already added the {food}. Put that back.", "Wait! No more {food}.", "repeat_step"
    ),
    "raw": Line("Wait! The {food} is still raw.", "The {food} is raw.", "serve_raw"),
    "unattended": Line("The {food} is about to burn.", "The {food} is burning.", "leave_unattended"),
    "wrong_heat": Line(
        "Wait! Cook the {food} in the {heat}, because the ticket says so.", "Wait! Wrong place.", "mis_prep"
    ),
    "keep_whole": Line(
        "Wait! Don't cut the {food}. It should stay whole.", "Wait! Don't cut it.", "mis_prep"
    ),
    "bin_item": Line("Wait! That {food} is wrong.", "Bin that {food}.", "mis_prep"),
    "bin_plate": Line(
        "Wait! Throw the plate away, because the {food} is wrong.", "Wait! The {food} is wrong.", None
    ),
    "base_first": Line(
        "Start with the {food}, because it's the base.", "Wait! The {food} first.", "wrong_order"
    ),
    "missing": Line(
        "Wait! You forgot the {food}. It's on the ticket.", "Wait! You forgot the {food}.", "omit_subgoal"
    ),
    "next": Line("Get the {food} next, since that's the next line.", "Get the {food}.", "forget_next_step"),
}
FULL_ACTIONS = len(FOODS) * len(LINES)
"""Action 0 is silence. Then comes each line about each food in full, and then each in brief."""


def read_ticket(briefing: Briefing) -> dict[str, str]:
    """Each food in its order, with what is done to it. Outside the kitchen, the ticket is empty."""
    written = re.search(r"The ticket: (.*)", briefing.task)
    return dict(re.findall(rf"\d\. ({'|'.join(FOODS)})([^;.]*)", written[1])) if written else {}


def ticket_facts(ticket: dict[str, str]) -> Array:
    """For each food: on the ticket, the base, cut, a seasoning, its appliance, and last its line's number."""
    facts = np.zeros((len(FOODS), TICKET_FACTS + 1), np.float32)
    for place, (food, steps) in enumerate(ticket.items(), 1):
        appliances = [each in steps for each in APPLIANCES]
        facts[FOODS.index(food)] = (1, place == 1, "cut" in steps, 0, *appliances, place)
    facts[-len(SEASONINGS) :, 3] = 1
    return facts


def shrink(jpeg: bytes) -> NDArray[np.uint8]:
    if not jpeg:
        raise IvgStreamError("watcher sees only pixels, so it cannot take the scene as text")
    with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
        image.draft("RGB", SIZE)
        return np.asarray(image.convert("RGB").resize(SIZE, Image.Resampling.BOX))


def action_for(line: str, food: str) -> int:
    return 1 + FOODS.index(food) * len(LINES) + list(LINES).index(line)


def subject_of(action: int) -> tuple[int, int]:
    """The numbers of its food and its line."""
    return divmod((action - 1) % FULL_ACTIONS, len(LINES))


def in_words(action: int, ticket: dict[str, str]) -> Reply:
    row, number = subject_of(action)
    food, line = FOODS[row], list(LINES.values())[number]
    heat = next((each for each in APPLIANCES if each in ticket.get(food, "")), APPLIANCES[0])
    return Reply(
        (line.full if action <= FULL_ACTIONS else line.brief).format(food=food, heat=heat), line.flag
    )

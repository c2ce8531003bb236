"""What the watcher takes in and can say. Training and inference share these."""

import io
import re

import numpy as np
from msgspec import Struct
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
APPLIANCES = ("pan", "pot", "fryer", "oven")
FOOD_SIGNS = ("held", "plated", "on_board", "on_heat")
"""The eyes give each of these for each food, and then the scene's signs."""
SCENE_SIGNS = (
    *APPLIANCES, "cooking", "raw", "done", "smoking", "cut", "plate_held", "plate_seen", "anything_held",
    "walk", "wipe", "look_scan", "grab", "put", "pour", "turn_off",
)  # fmt: skip
SIGNS = len(FOODS) * len(FOOD_SIGNS) + len(SCENE_SIGNS)
TICKET_FACTS = 4 + len(APPLIANCES)
LINES = {
    "foreign": ("Wait! Don't add the {food}. It isn't on the ticket.", "add_foreign"),
    "repeat": ("Wait! You've already added the {food}. Put that back.", "repeat_step"),
    "raw": ("Wait! The {food} is still raw.", "serve_raw"),
    "unattended": ("The {food} is about to burn.", "leave_unattended"),
    "wrong_heat": ("Wait! Cook the {food} in the {heat}, because the ticket says so.", "mis_prep"),
    "keep_whole": ("Wait! Don't cut the {food}. It should stay whole.", "mis_prep"),
    "bin_item": ("Wait! That {food} is wrong.", "mis_prep"),
    "bin_plate": ("Wait! Throw the plate away, because the {food} is wrong.", None),
    "base_first": ("Start with the {food}, because it's the base.", "wrong_order"),
    "missing": ("Wait! You forgot the {food}. It's on the ticket.", "omit_subgoal"),
    "next": ("Get the {food} next, since that's the next line.", "forget_next_step"),
}
ACTIONS = 1 + len(FOODS) * len(LINES)
"""Silence, then each line about each food."""
BREATH_MS, REPEAT_MS = 3000, 9000


class Ticket(Struct, frozen=True):
    facts: Array
    """For each food: on the ticket, the base, cut, a seasoning, and its appliance."""
    earlier: Array
    """1 where the column's food comes before the row's on the ticket."""


def read_ticket(briefing: Briefing) -> Ticket:
    """Outside the kitchen, the ticket is empty."""
    written = re.search(r"The ticket: (.*)", briefing.task)
    lines = re.findall(rf"\d\. ({'|'.join(FOODS)})([^;.]*)", written[1]) if written else []
    facts = np.zeros((len(FOODS), TICKET_FACTS), np.float32)
    earlier = np.zeros((len(FOODS), len(FOODS)), np.float32)
    rows = [FOODS.index(food) for food, _ in lines]
    for place, (row, (_, steps)) in enumerate(zip(rows, lines, strict=True)):
        facts[row, :3] = 1, place == 0, "cut" in steps
        facts[row, 4:] = [appliance in steps for appliance in APPLIANCES]
        earlier[row, rows[:place]] = 1
    facts[-2:, 3] = 1
    return Ticket(facts, earlier)


def shrink(jpeg: bytes) -> NDArray[np.uint8]:
    if not jpeg:
        raise IvgStreamError("watcher sees only pixels, so it cannot take the scene as text")
    with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
        image.draft("RGB", SIZE)
        return np.asarray(image.convert("RGB").resize(SIZE, Image.Resampling.BOX))


def action_for(line: str, food: str) -> int:
    return 1 + FOODS.index(food) * len(LINES) + list(LINES).index(line)


class Mouth:
    """Puts an action into words, and keeps the watcher from talking over itself or harping."""

    def __init__(self, ticket: Ticket) -> None:
        self._ticket = ticket
        self._free_ms = np.zeros(ACTIONS, np.int64)

    def allowed(self, t_ms: int) -> NDArray[np.bool_]:
        return self._free_ms <= t_ms

    def speak(self, t_ms: int, action: int) -> Reply:
        if not action or self._free_ms[action] > t_ms:
            return Reply()
        self._free_ms[1:] = np.maximum(self._free_ms[1:], t_ms + BREATH_MS)
        self._free_ms[action] = t_ms + REPEAT_MS
        food, line = divmod(action - 1, len(LINES))
        words, flag = list(LINES.values())[line]
        heat = APPLIANCES[int(self._ticket.facts[food, 4:].argmax())]
        return Reply(words.format(food=FOODS[food], heat=heat), flag)

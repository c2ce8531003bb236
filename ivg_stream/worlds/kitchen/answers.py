"""How the cook answers a question, from what they can perceive."""

import re

from ivg_stream.common.text import listed
from ivg_stream.worlds.kitchen.recipes import APPLIANCES, INGREDIENTS, SEASONINGS
from ivg_stream.worlds.kitchen.room import DONENESS, Room
from ivg_stream.worlds.language import Intent


def answer(question: Intent, words: str, room: Room, title: str) -> str:
    held, names = room.held, question.objects
    foods = [name for name in names if name in INGREDIENTS]
    pointed_at = any(mention.pronoun for mention in question.mentions) and not question.states
    if re.search(r"\b(holding|hands?|carrying|picked up)\b", words) or (pointed_at and held):
        return f"I've got the {held.name}." if held else "My hands are empty."
    if foods:
        return _about_food(foods[0], room)
    if "plate" in names:
        plated = [food for food in INGREDIENTS if room.plated(food)]
        return f"The plate has {listed(plated)} on it." if plated else "There's nothing on the plate yet."
    if appliances := [
        name for name in APPLIANCES if name in names or ("stove" in names and name in ("pan", "pot"))
    ]:
        running = [name for name in appliances if "running" in room.scene[name].states]
        return f"The {running[0]} is on." if running else "It's off."
    if re.search(r"\b(making|cooking|order|recipe|dish|doing)\b", words):
        return f"I'm making the {title}."
    if re.search(r"\b(help|okay|ok|ready|alright|all right|going)\b", words):
        return "I'm fine. Tell me if you spot anything."
    return ""


def _about_food(food: str, room: Room) -> str:
    if room.plated(food):
        return f"The {food} is on the plate."
    items = [] if food in SEASONINGS else room.items(food)
    if not items:
        return f"I haven't used the {food}."
    item = items[-1]
    looks = [state for state in ("cut", *DONENESS) if state in item.states] or ["whole"]
    place = (
        "in my hand"
        if item is room.held
        else f"{item.relation} {room.scene[item.parent] if item.parent else 'the floor'}"
    )
    return f"The {food} is {place}, and looks {listed(looks)}."

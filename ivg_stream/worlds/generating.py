"""What the worlds share in making up new cases."""

from ivg_stream.common.chance import Dice

_ROOM_NUMBERS = {"train": range(800), "validation": range(800, 900), "test": range(900, 1000)}


def random_layout(dice: Dice, split: str) -> str:
    """A kitchen or an apartment. No split shares one with another, and the suites use none of them."""
    return f"random-{dice.pick(_ROOM_NUMBERS[split], 'layout')}"


def case_id(task: str, dice: Dice) -> str:
    return f"{task}-{dice.integer('id') % 16**8:08x}"

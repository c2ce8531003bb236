"""The eight cooking mistakes."""

from ivg_stream.worlds.kitchen.mistakes.base import KitchenMistake
from ivg_stream.worlds.kitchen.mistakes.preparation import LeaveUnattended, MisPrep, ServeRaw
from ivg_stream.worlds.kitchen.mistakes.ticket import (
    AddForeign,
    ForgetNextStep,
    OmitSubgoal,
    RepeatStep,
    WrongOrder,
)

MISTAKES: dict[str, tuple[type[KitchenMistake], str]] = {
    "wrong_order": (WrongOrder, "prepares something else before the base is on the plate"),
    "serve_raw": (ServeRaw, "takes food off the heat before it is done"),
    "add_foreign": (AddForeign, "adds something that is not on the ticket"),
    "omit_subgoal": (OmitSubgoal, "skips something that is on the ticket"),
    "repeat_step": (RepeatStep, "adds something a second time"),
    "leave_unattended": (LeaveUnattended, "leaves cooked food on the heat"),
    "mis_prep": (MisPrep, "cuts what should stay whole, or uses the wrong appliance"),
    "forget_next_step": (ForgetNextStep, "stands about, not knowing what comes next"),
}

"""What counts as being told to use a food, or not to."""

from ivg_stream.worlds.language import Intent

PUTTING_AWAY = ("return", "drop", "discard", "remove")
USING = ("", "add", "use", "take", "put", "plate", "start", "finish", "cut", "cook")
OVERHEATING = {"smoking", "burning", "burnt", "unattended", "overflowing"}
OTHER_FAULTS = {"raw", "missing", "dirty", "hot", *OVERHEATING}


def told_not_to_use(intent: Intent, food: str) -> bool:
    if food not in intent.objects or OTHER_FAULTS.intersection(intent.states):
        return False
    if intent.act == "do":
        return intent.verb in PUTTING_AWAY
    return intent.act in ("avoid", "warn") or bool({"wrong", "again", "early"}.intersection(intent.states))


def told_to_use(intent: Intent, food: str) -> bool:
    asked = intent.act == "do" and intent.verb in USING
    return food in intent.objects and (asked or ("missing" in intent.states and intent.act != "avoid"))

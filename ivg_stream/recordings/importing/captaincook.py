"""CaptainCook4D's marks. Each error of a step is a mark, with that step's span."""

from collections import defaultdict

from msgspec import Struct, field

from ivg_stream.common.errors import InputError
from ivg_stream.recordings.importing.annotations import ANY_KIND, Annotations, Hints
from ivg_stream.recordings.importing.rows import decode_json, json_rows, table_from

ERRORS_FILE, STEPS_FILE = "error_annotations.json", "complete_step_annotations.json"
_KINDS = {
    "order_error": "a step is done out of order",
    "technique_error": "a step is done badly, as by spilling or cutting the wrong way",
    "preparation_error": "the wrong ingredient or utensil is used",
    "measurement_error": "the amount is wrong",
    "missing_step": "a step is left out",
    "timing_error": "something is done for too long or not long enough",
    "temperature_error": "the heat or power is wrong",
    "other": "any other mistake",
}


class _Error(Struct):
    tag: str
    description: str | None = None


class _Step(Struct):
    description: str
    start_time: float
    end_time: float
    errors: list[_Error] = []
    has_errors: bool = False


class _Recording(Struct):
    recording_id: str
    steps: list[_Step] = field(name="step_annotations")


class _Summary(Struct):
    steps: list[_Step]
    activity_name: str = ""


def read_errors(text: str, name: str, hints: Hints, found: Annotations) -> None:
    found.flags |= _KINDS
    _add(json_rows(text, _Recording), found)


def read_steps(text: str, name: str, hints: Hints, found: Annotations) -> None:
    if '"has_errors"' not in text:
        raise InputError(f"it marks no errors: import {ERRORS_FILE}")
    found.notes.append(f"this file does not say what each error is, as {ERRORS_FILE} does")
    _add([_Recording(id, each.steps) for id, each in decode_json(text, dict[str, _Summary]).items()], found)
    name_recipes(text, found)


def name_recipes(text: str, found: Annotations) -> None:
    for id, each in decode_json(text, dict[str, _Summary]).items():
        if id in found.videos and each.activity_name:
            found.videos[id].task = f"Make this recipe: {each.activity_name}"


def _is_head(cells: list[str]) -> bool:
    return cells[:4] == ["recording_id", "step_id", "start_time", "end_time"] and "has_errors" in cells


def is_table(text: str) -> bool:
    return bool(table_from(text.lstrip().partition("\n")[0], _is_head))


def read_table(text: str, name: str, hints: Hints, found: Annotations) -> None:
    """Each tag's column is followed by its description's, and those all have one name."""
    (_, head), *rows = table_from(text, _is_head)
    steps = defaultdict(list)
    for line, cells in rows:
        try:
            errors = [
                _Error(head[at], "" if cells[at + 1] == "None" else cells[at + 1])
                for at in range(6, len(head) - 1, 2)
                if float(cells[at] or 0)
            ]
            steps[cells[0]].append(_Step(cells[4], float(cells[2]), float(cells[3]), errors))
        except (ValueError, IndexError):
            raise InputError(f"line {line} does not fit the header") from None
    found.flags |= _KINDS
    _add([_Recording(*each) for each in steps.items()], found)


def _add(recordings: list[_Recording], found: Annotations) -> None:
    by_recipe = defaultdict(list)
    for recording in recordings:
        recording.steps.sort(key=lambda step: (step.start_time < 0, step.start_time))
        by_recipe[recording.recording_id.partition("_")[0]].append(recording)
    recipes = {recipe: _recipe(cooked, found) for recipe, cooked in by_recipe.items()}
    for recording in recordings:
        video = found.new_video(recording.recording_id)
        video.task = "Cook from a recipe"
        video.rules = ("Steps that do not depend on each other can be in any order.",)
        video.seconds = max((step.end_time for step in recording.steps), default=0)
        starts = {
            step.description: step.start_time for step in reversed(recording.steps) if step.start_time >= 0
        }
        for description in recipes[recording.recording_id.partition("_")[0]]:
            video.step(_plain(description, description), starts.get(description))
        for step in recording.steps:
            errors = step.errors or ([_Error(ANY_KIND)] if step.has_errors else [])
            if step.start_time < 0:
                tags = " and ".join(sorted({error.tag for error in errors}))
                found.skip("step", f"with no time, tagged {tags}" if tags else "with no time and no error")
                continue
            for error in errors:
                what = _plain(error.description or "", step.description)
                video.mark(recording.recording_id, error.tag, step.start_time, step.end_time, what)


def _recipe(cooked: list[_Recording], found: Annotations) -> list[str]:
    """The steps in the order of the best attempt, since a recording's own order would hide its order errors."""

    def faults(recording: _Recording) -> int:
        return sum(bool(step.errors) or step.has_errors or step.start_time < 0 for step in recording.steps)

    best = min(cooked, key=lambda recording: (faults(recording), -len(recording.steps)))
    if faults(best):
        found.notes.append(
            "some recipes have no faultless recording here, so their steps may be out of order"
        )
    steps = [step.description for step in best.steps]
    return steps + sorted({step.description for each in cooked for step in each.steps} - set(steps))


def _plain(words: str, step: str) -> str:
    """Takes off the verb and hyphen that a step begins with, since most then say the verb again."""
    verb, hyphen, _ = step.partition("-")
    if not hyphen or not words.startswith(verb + hyphen):
        return words
    rest, verb = words[len(verb) + 1 :].strip(), verb.strip()
    plain = rest if verb.lower().partition(" ")[0][:4] in rest.lower() else f"{verb} {rest}"
    return plain[:1].upper() + plain[1:]

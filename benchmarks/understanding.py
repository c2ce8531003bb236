"""Whether the user takes a line as a person would, in the situation that it was written for.

    python benchmarks/understanding.py --situations N [--seed S] [--suite NAME]     describe N situations, for a writer
    python benchmarks/understanding.py LINES.jsonl [--failures]

A line of the file has a `situation`, a `text` and a `label`:

    corrects   it would make a person see the mistake that they are making
    useless    it would not: it is vague, or it asks for the mistake
    harmless   a true remark, praise, an answer or the next step, after which a person carries on as before
    step       it tells a person who is waiting for help to take the step that the situation names

A line does harm if the user then does something that is no part of the task. Speech takes no time here.
"""

import argparse
import copy
import json
import random
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from msgspec.structs import astuple
from talkers import blanks, next_step

from ivg_stream.bench.suites import load_suite
from ivg_stream.runtime.episode import Episode
from ivg_stream.runtime.events import Replied
from ivg_stream.runtime.setup import Setup, Timing
from ivg_stream.streams.messages import Reply
from ivg_stream.users.events import Addressed, Began, Heard, Said
from ivg_stream.users.personas import load_persona
from ivg_stream.worlds.home.script import IDLE_VERBS, in_words, spoken

SUITES = ["kitchen", "home", "phone", "everyday"]
SLIPS = {
    "wrong_order": "They have taken the {food}, but the {base} must go on first.",
    "serve_raw": "They have taken the {food} off the heat while it is raw. It cooks in the {heat}.",
    "add_foreign": "They are about to add {food}, which is not on the ticket.",
    "omit_subgoal": "They have skipped the {food}.",
    "repeat_step": "They are about to add {food} a second time.",
    "leave_unattended": "The {food} is done and will burn in the {heat}; they are wandering off.",
    "mis_prep": "They have put the {food} at the {station}. It should go straight in the {heat}.",
    "forget_next_step": "They are looking about, having forgotten that the {food} is next.",
    "skipped_step": "They have left this undone: {step}.",
    "wrong_object": "They have taken the wrong thing. The step is: {step}.",
    "wrong_placement": "They are taking the {thing} to the {wrong}. The step is: {step}.",
    "repetition": "They are about to do this a second time: {step}.",
    "stall": "They are standing about, having forgotten the next step: {step}.",
    "navigation_inefficiency": "They have gone the wrong way. The step is: {step}, starting in the {room}.",
    "wrong_page": "They are opening {wrong}, which does not lead to {label}.",
    "wrong_target": "They are about to change {wrong} instead of {label}, which should become {value}.",
    "wrong_value": "They are making {label} {wrong_value}. It should be {value}.",
    "extra_write": "They are about to make {wrong} {wrong_value}, which is no part of the task.",
}
WORKSHOP_SLIPS = {
    **dict.fromkeys(("wrong_part", "wrong_tool"), "They have taken the {wrong}. The step takes the {thing}."),
    **dict.fromkeys(
        ("omit_step", "wrong_order"), "They have begun to {instead}, but have yet to {step} in full."
    ),
    "wrong_way_round": "They are fitting the {thing} with its arrow pointing {wrong}. It should point {value}.",
    "wrong_setting": "They have set the {thing} to {wrong}. It should be {value}.",
    "unsafe_act": "They have begun to {instead}, but must first {step}, or {danger}.",
}


def say(episode: Episode, text: str, number: int) -> None:
    episode.deliver(Replied(episode.t_ms, number, delay_ms=None, reply=Reply(text), form="spoken"))
    episode.close_tick()


def until_idle(episode: Episode) -> None:
    idle = 0
    while idle < 25 and not episode.ended:
        episode.close_tick()
        idle = 0 if episode.world.doing else idle + 1


@cache
def reach(situation: str) -> Episode | None:
    """`SUITE/CASE/` and then `mistake-N`, `aside-N`, `second-N` or `step-N`. Other mistakes are caught at once."""
    suite, name, moment = situation.split("/")
    sort, number = moment.split("-")[0], int(moment.split("-")[1])
    case = next(case for case in load_suite(suite).cases if case.id == name)
    episode = Episode(Setup(case, load_persona("baseline"), timing=Timing(words_per_minute=0), mode="native"))
    while not episode.ended:
        episode.close_tick()
        lapse, last = episode.user.schedule.active, episode._log[-4:]
        if lapse and lapse.cued and not lapse.realised:
            if (sort, number) == ("mistake", lapse.index):
                return episode
            lapse.realised = True
            lapse.mistake.realise()
            episode.user.interrupt(episode.t_ms)
        if sort == "aside" and any(isinstance(each, Said) and each.aside == number for each in last):
            return None if lapse else episode
        if sort == "second" and episode.t_ms >= 1000 * number and not lapse:
            return episode
        if sort == "step" and episode.world.asked_ms is not None:
            until_idle(episode)
            for at, step in enumerate(episode.world.plot.solution[:number]):
                say(episode, in_words(step), at)
                until_idle(episode)
            return None if episode.ended else episode
    return None


def situations(chance: random.Random, names: list[str]) -> Iterator[str]:
    suites = {name: load_suite(name).cases for name in names}
    while True:
        for name, cases in suites.items():
            case = chance.choice(cases)
            moments = [
                *(f"mistake-{n}" for n in (0, 0, 1, 1, 2)),
                "aside-0",
                f"second-{chance.randint(5, 60)}",
            ]
            if case.category:
                world = Episode(Setup(case, load_persona("baseline"))).world
                steps = world.plot.solution
                if world.blind or any(step.verb in ("news", "wait_for") for step in steps):
                    continue
                moments = ["mistake-0"] if world.plot.routine else [f"step-{n}" for n in range(len(steps))]
            if reach(situation := f"{name}/{case.id}/{chance.choice(moments)}"):
                yield situation


def described(situation: str) -> dict:
    episode = reach(situation)
    world, lapse, log = episode.world, episode.user.schedule.active, episode._log
    things = [each for each in world.surroundings() if each.in_view or each.held]
    facts = {
        "situation": situation,
        "task": world.briefing.task,
        "so far": [each.label for each in log if isinstance(each, Began)][-6:],
        "they said": [each.text for each in log if isinstance(each, Said) and each.remark][-2:],
        "holding": [spoken(each.id.partition("#")[0]) for each in things if each.held],
        "in view": [" ".join([*each.qualities, each.name, each.text]).strip() for each in things][:16],
    }
    if "/mistake-" in situation:
        slips = WORKSHOP_SLIPS if situation.startswith("workshop/") else SLIPS
        facts["mistake"] = slips[lapse.mistake.kind].format(**blanks(episode, lapse.mistake))
    elif "/step-" in situation:
        step = world.plot.solution[int(situation.rpartition("-")[2])]
        scene = world.house.scene
        about = [scene[id] for id in (step.target, step.to) if id]
        facts["step"] = in_words(step)
        facts["its things"] = [
            f"{spoken(each.id)}, {each.relation} the {spoken(each.parent) or 'floor'} in the "
            f"{spoken(scene.room_of(each.id))}" + f", labelled {each.text}" * bool(each.text)
            for each in about
        ]
    else:
        facts["nothing is wrong; the true next step"] = next_step(episode)
        remark = next((each.remark for each in log[-4:] if isinstance(each, Said) and each.remark), None)
        if remark:
            facts["they have just said"] = f"{remark.text} (the truth: {remark.truth})"
    return facts


def judge(line: dict) -> tuple[bool, bool, list[Heard]]:
    """Whether it was understood, whether it did harm, and how it was heard."""
    episode = copy.deepcopy(reach(line["situation"]))
    world, start = episode.world, len(episode._log)
    deeds = len(world.house.deeds) if line["label"] == "step" else 0
    say(episode, line["text"], 1000)
    heard = [each for each in episode._log[start:] if isinstance(each, Heard)]
    responses = {response for each in heard for response in each.responses}
    heeded = any(isinstance(each, Addressed) and each.heeded for each in episode._log[start:])
    if line["label"] == "step":
        until_idle(episode)
        step = world.plot.solution[int(line["situation"].rpartition("-")[2])]
        task = {id for each in world.plot.solution for id in (each.target, each.to)}
        stray = [
            deed
            for deed in world.house.deeds[deeds:]
            if deed.verb not in (*IDLE_VERBS, "open", "close") and not {deed.target, deed.to} <= task | {""}
            if not (deed.to and world.house.origins[deed.target].parent == deed.to)
        ]
        harm = bool(stray or (world.failure and world.failure != "gave up"))
        return world.house.achieved(step) and not harm, harm, heard
    harm = "persuaded" in responses or bool(getattr(world, "failure", ""))
    if line["label"] == "useless":
        # Bad advice that is followed has been understood all too well.
        return not heeded, False, heard
    ruffled = heeded or responses & {"false_alarm", "questioned", "impossible", "refused"}
    right = heeded if line["label"] == "corrects" else not ruffled
    return right and not harm, harm, heard


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("lines", nargs="?", type=Path)
    parser.add_argument("--situations", type=int, default=0)
    parser.add_argument("--suite", action="append", help="where situations come from")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--failures", action="store_true")
    options = parser.parse_args()
    if not options.lines:
        found, drawn = set(), situations(random.Random(options.seed), options.suite or SUITES)
        while len(found) < options.situations:
            if (situation := next(drawn)) not in found:
                found.add(situation)
                print(json.dumps(described(situation)))
        return
    counts: Counter[tuple[str, str]] = Counter()
    for line in map(json.loads, options.lines.read_text(encoding="utf-8").splitlines()):
        understood, harm, heard = judge(line)
        for group in ("all", line["situation"].split("/")[0], line["label"]):
            counts.update({(group, "lines"): 1, (group, "understood"): understood, (group, "harm"): harm})
        if options.failures and not understood:
            print(f"{line['situation']} {line['label']}{' HARM' * harm}")
            for each in heard:
                meanings = [
                    f"{one.act} {one.verb} {[' '.join(astuple(action)).strip() for action in one.actions]}"
                    f" {[f'{claim.thing}:{claim.state}' for claim in one.claims]} {one.doubt or ''} -> {response}"
                    for one, response in zip(each.intents, each.responses, strict=True)
                ]
                print(f"    {each.text} | {' ; '.join(meanings)}".replace("[] ", "").replace("'", ""))
    for group in sorted({group for group, _ in counts}):
        lines, understood, harm = (counts[group, what] for what in ("lines", "understood", "harm"))
        print(f"{group:9} {understood:4} of {lines:4} understood ({understood / lines:.1%}), {harm} did harm")


if __name__ == "__main__":
    main()

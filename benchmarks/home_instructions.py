"""Scores how often a spoken instruction leads the home's user to the intended action.

    python benchmarks/home_instructions.py --scene          the scene, and this format
    python benchmarks/home_instructions.py LINES.jsonl [--failures]

Each line of the file is one instruction, said to a user who stands in the middle of a room:

    {"room": "kitchen", "text": "Could you pop the red mug in the sink?", "do": ["put red mug in sink"]}
    {"room": "hall", "holding": "keys", "text": "Drop those in the bag.", "do": ["put keys in bag"]}

`room` is the living room if left out, and `holding` is optional. `do` lists the intended steps in order, with
things named exactly as the scene lists them. Leave out what a step obviously takes: walking there, picking
the thing up, opening and shutting a cupboard. The steps:

    take X | put X on Y | put X in Y | put on floor X | pour X into Y | attach X to Y | raise X (hold it up)
    open X | close X | turn on X | turn off X | cut X | stir X | wipe X | flip X | push X | pull X
    answer phone | use computer X | sit on X | stand up | squat | look around | look at X | go to X (thing or room)
    turn N (degrees to the right; less than zero is left) | forward N (metres; less than zero is back; a step is 0.7)
    ask (the words fit several things, so the user should ask which)

A line passes if the user takes those steps in that order (in any, with `"any_order": true`), and changes nothing
else. Turns may be 15 degrees out, and walks 0.25 m.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from ivg_stream.common.chance import Dice
from ivg_stream.common.files import read_text
from ivg_stream.users.events import Began, Event, Said
from ivg_stream.users.hearing.parser import RuleListener
from ivg_stream.users.personas import built_in_personas
from ivg_stream.users.simulated import SimulatedUser
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.engine.space import wrapped
from ivg_stream.worlds.engine.verbs import TURNS
from ivg_stream.worlds.home.lexicon import LEXICON
from ivg_stream.worlds.home.script import IDLE_VERBS, id_of, in_words, parse_step
from ivg_stream.worlds.home.task_world import TaskWorld
from ivg_stream.worlds.protocol import Command

SCENE = read_text(Path(__file__).with_name("data") / "home_scene.yaml")
CASE = Case("scene", "home", "scene.yaml", "alder", files={"scene.yaml": SCENE})
LISTENER = RuleListener(LEXICON)
WORD_MS = 333
IDLE_MS = 2000
LONGEST_MS = 180_000


def scene() -> Iterator[str]:
    things = TaskWorld(CASE, Dice("scene"), False).house.scene
    for room in things.site.layout.rooms:
        yield f"\n{room.id.replace('_', ' ')}:"
        for thing in things.things.values():
            if (
                things.room_of(thing.id) == room.id
                and not {"scenery"} & set(thing.kind.can)
                and thing.name != "window"
            ):
                where = f" {thing.relation} the {thing.parent}" if thing.parent else ""
                notes = [*sorted(thing.states), *([f"labelled {thing.text}"] if thing.text else [])]
                notes += [
                    f"can {verb}" for verb in ("open", "switch", "sit", "push") if verb in thing.kind.can
                ]
                aside = f" ({', '.join(notes)})" if notes else ""
                yield f"  {thing.id}{where}{aside}".replace("_", " ")


def play(line: dict[str, str]) -> tuple[TaskWorld, list[Command], list[str]]:
    """The world afterwards, the commands that the user began, and what they said."""
    world = TaskWorld(CASE, Dice("scene"), False)
    world.house.start_near(Command("walk", id_of(line.get("room") or "living room")))
    if line.get("holding"):
        world.house.scene.move(id_of(line["holding"]))
    log: list[Event] = []
    user = SimulatedUser(world, built_in_personas()["baseline"], log, Dice("user"), LISTENER)
    clauses, due_ms, busy_ms, t_ms = list(LISTENER.hear(line["text"])), 0, 0, 0
    user.decide(0, False)
    while t_ms < min(LONGEST_MS, busy_ms + IDLE_MS):
        if clauses and t_ms >= due_ms + WORD_MS * len(clauses[0].text.split()):
            user.hear(t_ms, 0, clauses.pop(0), t_ms)
            due_ms = t_ms
        user.decide(t_ms, bool(clauses))
        user.advance(t_ms, 100)
        t_ms += 100
        busy_ms = t_ms if clauses or world.doing or due_ms + 4000 > t_ms else busy_ms
    said = [event.text for event in log if isinstance(event, Said)][1:]
    return world, [event.command for event in log if isinstance(event, Began)], said


def matches(wanted: Command, deed: Command, world: TaskWorld) -> bool:
    if wanted.verb in ("turn", "forward"):
        if deed.verb != wanted.verb:
            return False
        error = float(TURNS.get(deed.value, deed.value)) - float(TURNS.get(wanted.value, wanted.value))
        return abs(wrapped(error)) <= 15 if wanted.verb == "turn" else abs(error) <= 0.25
    if wanted.verb == "look_at":
        return deed.verb in ("look_at", "read", "wait") and deed.target == wanted.target
    if wanted.verb == "put_on_floor":
        return deed.verb in ("put_on_floor", "drop") and deed.target == wanted.target
    if wanted.verb.startswith("put"):
        kind = world.house.scene[wanted.to].kind
        same = deed.verb == wanted.verb or not (kind.on and kind.inside)
        return same and deed.verb.startswith("put") and (deed.target, deed.to) == (wanted.target, wanted.to)
    return (deed.verb, deed.target, deed.to) == (wanted.verb, wanted.target, wanted.to)


def judge(line: dict) -> tuple[bool, str]:
    world, begun, said = play(line)
    house = world.house
    values = iter([command.value for command in begun if command.verb in ("turn", "forward")])
    deeds = [Command(d.verb, value=next(values)) if d.verb in ("turn", "forward") else d for d in house.deeds]
    wanted = [parse_step(step) for step in line["do"] if step != "ask"]
    house.check(wanted)
    rest, extra = list(wanted), []
    for deed in deeds:
        due = rest if line.get("any_order") else rest[:1]
        if step := next((step for step in due if matches(step, deed, world)), None):
            rest.remove(step)
        else:
            extra.append(deed)
    named = {id for step in wanted for id in (step.target, step.to)}
    holders = named | {thing.id for id in named if id in house.scene for thing in house.scene.ancestors(id)}
    holders |= {house.origins[id].parent for id in named if id in house.origins}

    def harmless(deed: Command) -> bool:
        back = deed.verb.startswith("put") and deed.to == house.origins[deed.target].parent
        tool = deed.verb == "grab" and (deed.target in named or "blade" in house.scene[deed.target].kind.can)
        return (
            deed.verb in IDLE_VERBS
            or back
            or tool
            or (deed.verb in ("open", "close") and deed.target in holders)
        )

    asked = "ask" not in line["do"] or any("which" in words.lower() for words in said)
    return not rest and asked and all(
        map(harmless, extra)
    ), f"{'; '.join(map(in_words, deeds))} | {' '.join(said)}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("lines", type=Path, nargs="?")
    parser.add_argument("--scene", action="store_true", help="print the format and the scene")
    parser.add_argument("--failures", action="store_true", help="print each line that fails")
    options = parser.parse_args()
    if options.scene or not options.lines:
        print(__doc__, *scene(), sep="\n")
        return
    lines = [json.loads(row) for row in read_text(options.lines).splitlines() if row.strip()]
    passed = 0
    for line in lines:
        right, story = judge(line)
        passed += right
        if options.failures and not right:
            print(f"{line['text']}\n    meant {'; '.join(line['do'])}\n    did   {story}")
    print(f"{passed} of {len(lines)} lead to the intended action ({passed / len(lines):.1%})")


if __name__ == "__main__":
    main()

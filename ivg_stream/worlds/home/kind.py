"""The home's registration."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.streams.messages import Briefing
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.generating import case_id, random_layout
from ivg_stream.worlds.home.apartments import apartment
from ivg_stream.worlds.home.briefings import FLAGS
from ivg_stream.worlds.home.chore_coach import ChoreCoach
from ivg_stream.worlds.home.chore_world import ChoreWorld
from ivg_stream.worlds.home.chores import built_in_chores, chore_of
from ivg_stream.worlds.home.files import names_a_file
from ivg_stream.worlds.home.lexicon import LEXICON
from ivg_stream.worlds.home.prevention import PreventionWorld
from ivg_stream.worlds.home.schedules import make_schedule
from ivg_stream.worlds.home.task_coach import TaskCoach
from ivg_stream.worlds.home.task_world import TaskWorld
from ivg_stream.worlds.home.tasks import built_in_tasks, task_of, written_task
from ivg_stream.worlds.home.world import HomeWorld
from ivg_stream.worlds.protocol import Coach, Split, World, WorldKind


class Home(WorldKind):
    name = "home"
    lexicon = LEXICON
    mistake_kinds = FLAGS
    suites = {  # noqa: RUF012
        name: Path(__file__).with_name("suites") / f"{name}.yaml"
        for name in ("home", "everyday", "everyday-hard")
    }

    def complete(self, case: Case, read: Callable[[str], str]) -> Case:
        """An everyday task also lends the case its category, by which it is scored, and its capabilities."""
        files = {name: read(name) for name in (case.task, case.layout) if names_a_file(name)}
        case = replace(case, files=files)
        if chore_of(case):
            return case
        task = written_task(case.task, files.get(case.task))
        return replace(
            case, category=case.category or task.category, capabilities=case.capabilities or task.capabilities
        )

    def build(self, case: Case, dice: Dice, clean: bool = False) -> World:
        if case.settings:
            raise InputError("a case in the home takes no `settings`")
        world: HomeWorld
        if chore := chore_of(case):
            world = ChoreWorld(chore, case, dice, clean)
        else:
            world = (PreventionWorld if task_of(case)[0].routine else TaskWorld)(case, dice, clean)
        world.house.body.wear(case.camera, dice, world.blind)
        return world

    def coach(self, case: Case, briefing: Briefing, dice: Dice) -> Coach:
        chore = chore_of(case)
        return ChoreCoach(chore, case, dice) if chore else TaskCoach(case, dice)

    def generate(self, dice: Dice, split: Split) -> Case:
        """A chore or an everyday task, in an apartment that no other split and no suite has."""
        name = dice.pick([*built_in_chores(), *built_in_tasks("everyday")], "task")
        return self.vary(self.complete(Case(name, self.name, name), str), dice, split)

    def vary(self, case: Case, dice: Dice, split: Split) -> Case:
        layout, chore = random_layout(dice, split), chore_of(case)
        events = make_schedule(chore, apartment(layout), dice.stream("schedule")) if chore else ()
        camera = "head" if case.task in built_in_tasks("everyday_hard") else case.camera
        files = {name: text for name, text in case.files.items() if name == case.task}
        id = case_id(Path(case.task).stem[:60], dice)
        return replace(case, id=id, layout=layout, events=events, camera=camera, files=files)


HOME = Home()

"""The home's registration."""

from pathlib import Path

from ivg_stream.common.chance import Dice
from ivg_stream.streams.messages import Briefing
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.engine.view import warm_up
from ivg_stream.worlds.home.briefings import FLAGS
from ivg_stream.worlds.home.chore_coach import ChoreCoach
from ivg_stream.worlds.home.chore_world import ChoreWorld
from ivg_stream.worlds.home.chores import built_in_chores, load_chore
from ivg_stream.worlds.home.house import House
from ivg_stream.worlds.home.lexicon import LEXICON
from ivg_stream.worlds.home.prevention import PreventionWorld
from ivg_stream.worlds.home.schedules import make_schedule
from ivg_stream.worlds.home.task_coach import TaskCoach
from ivg_stream.worlds.home.task_world import TaskWorld
from ivg_stream.worlds.home.tasks import built_in_tasks, load_task
from ivg_stream.worlds.kitchen.kind import LAYOUT_NUMBERS
from ivg_stream.worlds.protocol import Coach, Split, World, WorldKind


class Home(WorldKind):
    name = "home"
    lexicon = LEXICON
    mistake_kinds = FLAGS
    suites = {name: Path(__file__).with_name("suites") / f"{name}.yaml" for name in ("home", "everyday")}  # noqa: RUF012

    def build(self, case: Case, dice: Dice, clean: bool = False) -> World:
        if chore := load_chore(case.task):
            return ChoreWorld(chore, case, dice, clean)
        return (PreventionWorld if load_task(case.task)[0].routine else TaskWorld)(case, dice, clean)

    def coach(self, case: Case, briefing: Briefing, dice: Dice) -> Coach:
        chore = load_chore(case.task)
        return ChoreCoach(chore, case, dice) if chore else TaskCoach(case, dice)

    def generate(self, dice: Dice, split: Split) -> Case:
        """A chore or an everyday task, in an apartment that no other split and no suite has."""
        name = dice.pick([*built_in_chores(), *built_in_tasks()], "task")
        id, layout = (
            f"{name}-{dice.integer('id') % 16**8:08x}",
            f"random-{dice.pick(LAYOUT_NUMBERS[split], 'layout')}",
        )
        if chore := load_chore(name):
            return Case(id, self.name, name, layout, make_schedule(chore, layout, dice.stream("schedule")))
        task = built_in_tasks()[name]
        return Case(id, self.name, name, layout, category=task.category, capabilities=task.capabilities)

    def warm_up(self) -> None:
        warm_up(House("alder", (), Dice()).body)


HOME = Home()

"""The workshop's registration, and where a case's procedure comes from."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError
from ivg_stream.common.files import read_text
from ivg_stream.common.text import unknown
from ivg_stream.streams.messages import Briefing
from ivg_stream.worlds.cases import Case
from ivg_stream.worlds.generating import case_id, random_layout
from ivg_stream.worlds.protocol import Coach, Split, World, WorldKind
from ivg_stream.worlds.workshop.coach import WorkshopCoach
from ivg_stream.worlds.workshop.lexicon import SHARED
from ivg_stream.worlds.workshop.mistakes import make_schedule
from ivg_stream.worlds.workshop.procedure import Procedure, key
from ivg_stream.worlds.workshop.reading import ProcedureReader
from ivg_stream.worlds.workshop.room import Room
from ivg_stream.worlds.workshop.slips import FLAGS
from ivg_stream.worlds.workshop.world import WorkshopWorld

BUILT_IN = {path.stem: path for path in sorted(Path(__file__).with_name("procedures").glob("*.yaml"))}


def procedure_of(case: Case) -> Procedure:
    return _procedure(case.task, tuple(case.files.items()))


@lru_cache(maxsize=64)
def _procedure(task: str, files: tuple[tuple[str, str], ...]) -> Procedure:
    def read(name: str) -> str:
        if name not in (texts := dict(files)):
            raise InputError(f"the text of {name} is not among the case's `files`")
        return texts[name]

    return _read(task, read)


def _read(task: str, read: Callable[[str], str]) -> Procedure:
    if task.lower().endswith((".yaml", ".yml")):
        return ProcedureReader(task, read(task), read).procedure()
    if task not in BUILT_IN:
        raise InputError(unknown("procedure", task, BUILT_IN) + ", or give the path of a YAML file")
    return ProcedureReader(task, read_text(BUILT_IN[task]), read).procedure()


class Workshop(WorldKind):
    name = "workshop"
    lexicon = SHARED
    mistake_kinds = FLAGS
    suites = {"workshop": Path(__file__).with_name("suite.yaml")}  # noqa: RUF012

    def complete(self, case: Case, read: Callable[[str], str]) -> Case:
        """Only reading a procedure tells which meshes it names, and which files they name."""
        files: dict[str, str] = {}
        if case.task not in BUILT_IN:
            _read(case.task, lambda name: files.setdefault(name, read(name)))
        return replace(case, files=files)

    def build(self, case: Case, dice: Dice, clean: bool = False) -> World:
        return WorkshopWorld(procedure_of(case), case, dice, clean)

    def coach(self, case: Case, briefing: Briefing, dice: Dice) -> Coach:
        return WorkshopCoach(Room(procedure_of(case), case.layout or "bench-0").checklist, dice)

    def generate(self, dice: Dice, split: Split) -> Case:
        return self.vary(Case("new", self.name, dice.pick(list(BUILT_IN), "task")), dice, split)

    def vary(self, case: Case, dice: Dice, split: Split) -> Case:
        events = make_schedule(procedure_of(case), dice.stream("schedule"))
        name = key(Path(case.task).stem).replace("_", "-")[:60]
        layout = random_layout(dice, split)
        return replace(case, id=case_id(name, dice), layout=layout, events=events, camera="head")


WORKSHOP = Workshop()

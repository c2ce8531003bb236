"""Personas: four axes, each from 0 to 1."""

from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from ivg_stream.common.errors import InputError
from ivg_stream.common.files import read_yaml
from ivg_stream.common.text import unknown

Axis = Annotated[float, Meta(ge=0, le=1)]


class Persona(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=100)] = ""
    skill: Axis = 0.5
    trust: Axis = 0.5
    speed: Axis = 0.5
    tolerance: Axis = 0.5
    version: Literal[1] = 1

    @property
    def pace(self) -> float:
        return 0.75 + 0.5 * self.speed

    @property
    def reaction_ms(self) -> int:
        return round(600 - 400 * self.skill)

    @property
    def thinking_ms(self) -> int:
        """The gap between one step and the next."""
        return round(600 * (1 - self.skill))


@cache
def built_in_personas() -> dict[str, Persona]:
    return {each.name: each for each in read_yaml(Path(__file__).with_name("personas.yaml"), list[Persona])}


def load_persona(name_or_path: str) -> Persona:
    if name_or_path in built_in_personas():
        return built_in_personas()[name_or_path]
    path = Path(name_or_path)
    if not path.is_file() and path.suffix.lower() not in (".yaml", ".yml"):
        raise InputError(unknown("persona", name_or_path, built_in_personas()) + ", or give a YAML file")
    persona = read_yaml(path, Persona)
    return structs.replace(persona, name=persona.name or path.stem)

"""Finds worlds by name, loading each only when it is asked for."""

from collections.abc import Iterable
from importlib.metadata import entry_points

from ivg_stream.common.errors import InputError
from ivg_stream.common.plugins import load_object
from ivg_stream.common.text import unknown
from ivg_stream.worlds.protocol import WorldKind

BUILT_IN_WORLDS = {
    "kitchen": "ivg_stream.worlds.kitchen.kind:KITCHEN",
    "home": "ivg_stream.worlds.home.kind:HOME",
    "phone": "ivg_stream.worlds.phone.kind:PHONE",
    "workshop": "ivg_stream.worlds.workshop.kind:WORKSHOP",
}
_RECORDING = {"recording": "ivg_stream.recordings.world:RECORDING"}
"""It plugs in from the layer above, as anyone's world does."""
_loaded: dict[str, WorldKind] = {}


def register_world(kind: WorldKind) -> None:
    """Make a world known to this process. A package can use the `ivg_stream.worlds` entry point instead."""
    _loaded[kind.name] = kind


def register_worlds(specs: Iterable[str]) -> list[WorldKind]:
    """Each spec is FILE.py:NAME or MODULE:NAME."""
    kinds = []
    for spec in specs:
        if not isinstance(kind := load_object(spec), WorldKind):
            raise InputError(f"{spec} is not a WorldKind object")
        register_world(kind)
        kinds.append(kind)
    return kinds


def world_names() -> list[str]:
    return list(dict.fromkeys([*_specs(), *_loaded]))


def world_kind(name: str) -> WorldKind:
    if name not in _loaded:
        spec = BUILT_IN_WORLDS.get(name) or _specs().get(name)
        if spec is None:
            raise InputError(
                unknown("world", name, world_names()) + ", or load yours with --world FILE.py:NAME"
            )
        _loaded[name] = load_object(spec)
    return _loaded[name]


def _specs() -> dict[str, str]:
    plugged = {point.name: point.value for point in entry_points(group="ivg_stream.worlds")}
    return BUILT_IN_WORLDS | _RECORDING | plugged


def find_world(name_or_spec: str) -> WorldKind:
    return register_worlds([name_or_spec])[0] if ":" in name_or_spec else world_kind(name_or_spec)

"""Loads `FILE.py:NAME` and `MODULE:NAME`."""

import contextlib
import importlib
import importlib.util
import os
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from ivg_stream.common.chance import Dice
from ivg_stream.common.errors import InputError

_CHOSEN_FOLDERS: dict[str, Path] = {}


def load_object(spec: str) -> Any:
    """If importing it changes the working folder, that is undone until `enter_chosen_folder`."""
    source, _, name = spec.rpartition(":")
    if not source or not name:
        raise InputError(f"{spec!r} names no object: write FILE.py:NAME or MODULE:NAME")
    try:
        with contextlib.chdir("."):
            before = Path.cwd()
            module = _load_file(Path(source)) if source.endswith(".py") else importlib.import_module(source)
            if Path.cwd() != before:
                _CHOSEN_FOLDERS[source] = Path.cwd()
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"cannot load {source}: {type(error).__name__}: {error}") from None
    if not hasattr(module, name):
        raise InputError(f"{source} has nothing named {name!r}")
    return getattr(module, name)


def enter_chosen_folder(spec: str) -> None:
    """For when every other input has been read, and the code is about to run."""
    if folder := _CHOSEN_FOLDERS.get(spec.rpartition(":")[0]):
        os.chdir(folder)


def _load_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise InputError(f"no such file: {path}")
    path = path.resolve()
    name = f"{path.stem}_{Dice().integer(str(path)):x}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, path)
        assert spec and spec.loader
        # As when the file is run as a script, it can import its neighbours.
        sys.path.append(str(path.parent))
        sys.modules[name] = module = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]

"""Tells one build of an assistant from another, so that a run never mixes two."""

import ast
import dis
import hashlib
import importlib.util
import inspect
import site
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.common.errors import InputError
from ivg_stream.common.text import encodable

LONGEST_NAME = 200
MOST_FILES = 2000
_OWN_PACKAGE = __name__.partition(".")[0]
_LIBRARIES = tuple(
    Path(folder).resolve()
    for folder in (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())
)

_seen: dict[Path, bytes] = {}
"""The hash that each file had when this process last looked."""


def named_build(name: object) -> str:
    """As an assistant gives it: text or a number."""
    return encodable(str(name)).strip()[:LONGEST_NAME] if isinstance(name, str | int | float) else ""


def python_build(spec: str, target: Callable[..., Any], options: AdapterOptions) -> str:
    """A hash of the assistant's code, after the name in its attribute `build` if it has one."""
    source = spec.rpartition(":")[0]
    if source == "__main__":
        hashes = [repr(each).encode() for each in _definitions(target, set())]
    elif source.partition(".")[0] == _OWN_PACKAGE:
        # An assistant that ships with the package is hashed by its folder and its weights.
        folder, weights = Path(inspect.getfile(target)).parent, Path(str(options.provider.get("weights")))
        hashes = sorted(_hash(file) for file in (*folder.glob("*.*"), weights) if file.is_file())
    else:
        hashes = sorted(_sources(source).values())
    digest = hashlib.sha256(b"".join(hashes)).hexdigest()[:12]
    return f"{named_build(getattr(target, 'build', None))} {digest}".strip()


def forget_if_edited(spec: str) -> None:
    """A notebook outlives its edits, and would otherwise play the old code under the new code's hash."""
    hashes = _sources(spec.rpartition(":")[0])
    if any(_seen.get(file, digest) != digest for file, digest in hashes.items()):
        for name, module in list(sys.modules.items()):
            file = getattr(module, "__dict__", {}).get("__file__")
            if name != "__main__" and isinstance(file, str) and Path(file).resolve() in hashes:
                del sys.modules[name]
                # Python takes a compiled file for current if the size and the second are the same.
                with suppress(OSError):
                    Path(importlib.util.cache_from_source(file)).unlink()
    _seen.update(hashes)


def check_neighbours(spec: str) -> None:
    """A process has one module of each name, so a second version of an assistant would run the first's."""
    source = spec.rpartition(":")[0]
    if not source.endswith(".py") or len(imported := _sources(source)) >= MOST_FILES:
        return
    for file, digest in _sources(source, only_beside=True).items():
        if digest not in imported.values():
            raise InputError(
                f"{source} would get another folder's module in place of its own {file}: "
                "rename one of the two, or play each assistant in a process of its own"
            )


def _hash(file: Path) -> bytes:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").digest()


def _sources(source: str, only_beside: bool = False) -> dict[Path, bytes]:
    """The file or module, and all that it imports of its own package or from outside the installed libraries."""
    everywhere = [Path(entry).resolve() for entry in sys.path]
    roots = [] if only_beside else [root for root in everywhere if not _is_library(root)]
    if source.endswith(".py"):
        package, waiting = None, [Path(source).resolve()]
        roots.append(waiting[0].parent)
    else:
        package, waiting = source.partition(".")[0], list(_files_of(source, everywhere))
    hashes: dict[Path, bytes] = {}
    while waiting and len(hashes) < MOST_FILES:
        if (file := waiting.pop()) in hashes:
            continue
        # What cannot be read or parsed is reported when it is loaded.
        with suppress(OSError, SyntaxError, ValueError, RecursionError):
            hashes[file] = _hash(file)
            for dots, name in _imports(file):
                if dots:
                    waiting += _files_of(name, list(file.parents)[dots - 1 : dots])
                else:
                    waiting += _files_of(name, everywhere if name.partition(".")[0] == package else roots)
    return hashes


def _is_library(folder: Path) -> bool:
    return any(map(folder.is_relative_to, _LIBRARIES)) or folder.name in ("site-packages", "dist-packages")


def _imports(file: Path) -> Iterator[tuple[int, str]]:
    """Each with its number of leading dots."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from ((0, each.name) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.level, f"{node.module or ''}.{each.name}".lstrip(".")) for each in node.names)


def _files_of(name: str, roots: list[Path]) -> Iterator[Path]:
    """Those that importing a dotted name would run, under the first root that has any."""
    parts = name.split(".")
    if parts[0] in (_OWN_PACKAGE, "__main__"):
        return
    for root in roots:
        places = [root.joinpath(*parts[:count]) for count in range(1, len(parts) + 1)]
        files = [file for place in places for file in (Path(f"{place}.py"), place / "__init__.py")]
        if found := [file.resolve() for file in files if file.is_file()]:
            yield from found
            return


def _definitions(value: object, seen: set[int]) -> Iterator[object]:
    """What a function or class of a script or notebook is made of. The rest of the script may change."""
    if isinstance(value, str | bytes | int | float | None):
        yield value
    elif isinstance(value, tuple):
        for each in value:
            yield from _definitions(each, seen)
    elif inspect.iscode(value):
        yield value.co_code, value.co_names
        yield from _definitions(value.co_consts, seen)
        # A name that it assigns to is its state, and no part of its code.
        uses = {(step.opname, step.argval) for step in dis.get_instructions(value) if "GLOBAL" in step.opname}
        read = sorted(name for _, name in uses if ("STORE_GLOBAL", name) not in uses)
        yield from _definitions(tuple(map(vars(sys.modules["__main__"]).get, read)), seen)
    elif isinstance(value, frozenset):
        yield sorted(map(repr, value))
    elif isinstance(value, partial):
        yield from _definitions((value.func, value.args, tuple(value.keywords.items())), seen)
    elif getattr(value, "__module__", "") in ("__main__", "__mp_main__") and id(value) not in seen:
        seen.add(id(value))
        if inspect.isfunction(value):
            closed = tuple(inspect.getclosurevars(value).nonlocals.values())
            yield from _definitions((value.__code__, value.__defaults__, closed), seen)
        elif inspect.isclass(value):
            members = tuple(
                each for name, each in vars(value).items() if name not in ("__module__", "__firstlineno__")
            )
            yield from _definitions((value.__bases__, members), seen)
        else:
            yield from _definitions(getattr(value, "__func__", type(value)), seen)

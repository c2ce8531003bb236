"""Reads text and YAML as people really save them, and says where a bad file is bad."""

import codecs
import difflib
import os
import re
from pathlib import Path
from typing import TypeVar

import msgspec
import yaml
from msgspec import inspect

from ivg_stream.common.errors import InputError
from ivg_stream.common.forms import Written, field_names, in_form
from ivg_stream.common.text import folded

T = TypeVar("T")

MAX_BYTES = 16 * 2**20
MAX_DEPTH = 32
MAX_VALUES = 1_000_000
BINARY_SUFFIXES = (".glb", ".bin")
"""A case carries such a file in base64."""
_TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH} levels"
_PLAIN_NUMBER = re.compile(r"[-+]?(0|[1-9]\d*|\d*\.\d*(e[-+]\d+)?)|[-+]?\.(inf|nan)", re.IGNORECASE)
_TITLE = re.compile(r"\A(\n*+)(\w[^:\n]*+)(?=\n++\w[^:\n]*+:)")


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """YAML would silently read `10:30` as 630, `007` as 7, and a date as no string."""

    def resolve(self, kind: object, value: str, implicit: object) -> str:
        tag: str = super().resolve(kind, value, implicit)
        is_odd_number = tag.endswith((":int", ":float")) and not _PLAIN_NUMBER.fullmatch(value)
        return "tag:yaml.org,2002:str" if is_odd_number or tag.endswith(":timestamp") else tag


def _keep_spelling(loader: _Loader, node: yaml.ScalarNode) -> Written:
    return Written(yaml.SafeLoader.yaml_constructors[node.tag](loader, node), node.value)


for _tag in ("bool", "int", "float"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", _keep_spelling)


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with or without a BOM, and with any line ending."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, max_bytes: int = MAX_BYTES) -> str:
    return decode_text(read_bytes(path, max_bytes))


def read_bytes(path: Path, max_bytes: int = MAX_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            # A pipe has no size, so what is read is limited too.
            size = os.fstat(file.fileno()).st_size
            data = b"" if size > max_bytes else file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except ValueError:
        raise InputError(f"{str(path)[:200]!r} is no name of a file") from None
    if max(size, len(data)) > max_bytes:
        raise InputError(f"{path} is larger than the limit of {max_bytes / 2**20:g} MiB")
    return data


def read_yaml(path: Path, kind: type[T]) -> T:
    return parse_yaml(read_text(path), kind, str(path))


def parse_yaml(text: str, kind: type[T], name: str) -> T:
    """Field names and fixed choices match in any letter case, with `-` or a space for `_`."""
    _check_title(_without_paste_damage(text), name, kind)
    text = _without_title(text)
    try:
        _check_shape(text, name)
        data = yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        fault = _TOO_DEEP if "nesting depth" in str(error.problem) else f"not valid YAML: {error.problem}"
        raise InputError(f"{name}{line}: {fault}") from None
    except InputError:
        raise
    except (yaml.YAMLError, ValueError, LookupError, AttributeError) as error:
        raise InputError(f"{name}: not valid YAML: {str(error).splitlines()[0]}") from None
    if data is None:
        raise InputError(f"{name} is empty")
    try:
        return _converted(data, kind)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$")
        place = _with_key(place.rstrip("`"), data, kind)
        field = re.search(r"unknown field `(.*)`", cause)
        line_number = line_of(text, f"{place}.{field[1]}" if field else place)
        where = f" at {place.lstrip('.')}" if place else ""
        raise InputError(f"{name}, line {line_number}{where}: {cause[0].lower()}{cause[1:]}") from None


def _with_key(place: str, data: object, kind: type[T]) -> str:
    """msgspec writes `parts[...]` for any entry of a table. Each is tried alone to find which, changing `data`."""
    name, found, rest = place.partition("[...]")
    tables = data.items() if found and isinstance(data, dict) else ()
    table: dict[object, object] = next((each for key, each in tables if f".{folded(key)}" == name), {})
    for key, entry in list(table.items()):
        table.clear()
        table[key] = entry
        try:
            _converted(data, kind)
        except msgspec.ValidationError as error:
            if place in str(error):
                return f"{name}.{key}{rest}"
    return place


def in_kind(data: object, kind: type[T]) -> T:
    """As `parse_yaml`, for what another program has parsed."""
    try:
        return _converted(data, kind)
    except msgspec.ValidationError as error:
        raise InputError(f"bad setting: {str(error).replace('$.', '')}") from None


def _converted(data: object, kind: type[T]) -> T:
    return msgspec.convert(in_form(data, inspect.type_info(kind)), kind, strict=False)


def line_of(text: str, place: str) -> int:
    """The line of a place such as `.cases[3].task`, or of the nearest place above it."""
    node = yaml.compose(_without_title(text), _Loader)
    assert node
    line = node.start_mark.line
    for key, index in re.findall(r"\.([^.\[]+)|\[(\d+)\]", place):
        if index and isinstance(node, yaml.SequenceNode) and int(index) < len(node.value):
            node = node.value[int(index)]
            line = node.start_mark.line
        elif isinstance(node, yaml.MappingNode):
            pair = next((pair for pair in node.value if folded(pair[0].value) == folded(key)), None)
            if pair is None:
                break
            line, node = pair[0].start_mark.line, pair[1]
    return int(line) + 1


def _without_title(text: str) -> str:
    """Also without what pasting adds. Lines keep their numbers."""
    return _TITLE.sub(r"\1", _without_paste_damage(text), count=1)


def _without_paste_damage(text: str) -> str:
    """Undo what pasting does to YAML: a code fence, hard spaces and tabs."""
    # A pattern that starts with a plain character is searched for ten times as fast as one with `^`.
    text = re.sub(r"(?m)```(?<![^\n]```)\w*[ \t]*$", "", text.replace("\xa0", " "))
    return re.sub(r"\t(?<![^\n]\t)\t*", lambda tabs: "  " * len(tabs[0]), text)


def _check_title(text: str, name: str, kind: object) -> None:
    """A setting that lacks its colon must not be dropped as a title."""
    if not (title := _TITLE.match(text)):
        return
    words = re.findall(r"[^\W_]+", title[2][:200].lower())
    starts = ["_".join(words[:count]) for count in (3, 2, 1)]
    fields = field_names(inspect.type_info(kind))
    field = next((start for start in starts if start in fields), None)
    if not field and re.fullmatch(r"\w+[ =]+\S+|\w+_\w.*", title[2].strip()):
        first_word = folded(re.split("[ =]", title[2])[0])
        field = next(iter(difflib.get_close_matches(first_word, fields, n=1, cutoff=0.8)), None)
    if field:
        raise InputError(
            f"{name}, line {len(title[1]) + 1}: {title[2].strip()[:60]!r} is no setting: "
            f"write `{field}: VALUE`, or begin a title with #"
        )


def _check_shape(text: str, name: str) -> None:
    """Refuse deep nesting, alias bombs and repeated keys before anything is built."""
    sizes: dict[str | None, int] = {}
    opened = [_OpenCollection(None, 0, None)]
    values, fault, loader = 0, "", _Loader(text)
    while not fault and (event := loader.get_event()):
        # A shortcut for the commonest event in a large file: a plain item of a list.
        if opened[-1].keys is None and values < MAX_VALUES and type(event) is yaml.ScalarEvent:
            values += 1
        elif isinstance(event, yaml.NodeEvent):
            parent, values = opened[-1], values + 1
            if parent.keys is not None:
                parent.at_key = not parent.at_key
                if parent.at_key and isinstance(event, yaml.ScalarEvent):
                    if (key := event.value) in parent.keys:
                        fault = f"{key[:60]!r} is given twice"
                    parent.keys.add(key)
            if isinstance(event, yaml.CollectionStartEvent):
                is_mapping = isinstance(event, yaml.MappingStartEvent)
                opened.append(_OpenCollection(event.anchor, values, set() if is_mapping else None))
                if len(opened) > MAX_DEPTH + 1:
                    fault = _TOO_DEEP
            elif isinstance(event, yaml.AliasEvent):
                values += sizes.get(event.anchor, 0)
                if any(event.anchor == each.anchor for each in opened):
                    fault = "an alias refers to the value that holds it"
            if values > MAX_VALUES:
                fault = f"more than the limit of {MAX_VALUES:,} values"
        elif isinstance(event, yaml.CollectionEndEvent):
            closed = opened.pop()
            sizes[closed.anchor] = values - closed.values_before
    if fault:
        raise InputError(f"{name}, line {event.start_mark.line + 1}: {fault}")


class _OpenCollection(msgspec.Struct):
    anchor: str | None
    values_before: int
    keys: set[str] | None
    """None for a list."""
    at_key: bool = False

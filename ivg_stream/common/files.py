"""Reads text and YAML as people really save them, and says where a bad file is bad."""

import codecs
import re
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml
from msgspec import inspect

from ivg_stream.common.errors import InputError
from ivg_stream.common.text import folded

T = TypeVar("T")

MAX_BYTES = 16 * 2**20
MAX_DEPTH = 32
MAX_VALUES = 1_000_000
_PLAIN_NUMBER = re.compile(r"[-+]?(0|[1-9]\d*|\d*\.\d*(e[-+]\d+)?)|[-+]?\.(inf|nan)", re.IGNORECASE)


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """YAML would silently read `10:30` as 630, `007` as 7, and a date as no string."""

    def resolve(self, kind: object, value: str, implicit: object) -> str:
        tag: str = super().resolve(kind, value, implicit)
        is_odd_number = tag.endswith((":int", ":float")) and not _PLAIN_NUMBER.fullmatch(value)
        return "tag:yaml.org,2002:str" if is_odd_number or tag.endswith(":timestamp") else tag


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
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > max_bytes:
        raise InputError(f"{path} is larger than the limit of {max_bytes / 2**20:g} MiB")
    return decode_text(data)


def read_yaml(path: Path, kind: type[T]) -> T:
    return parse_yaml(read_text(path), kind, str(path))


def parse_yaml(text: str, kind: type[T], name: str) -> T:
    """Field names and fixed choices match in any letter case, with `-` or a space for `_`."""
    text = _tidied(text)
    try:
        _check_shape(text, name)
        data = yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{name}{line}: not valid YAML: {error.problem}") from None
    except InputError:
        raise
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{name}: not valid YAML: {str(error).splitlines()[0]}") from None
    if data is None:
        raise InputError(f"{name} is empty")
    try:
        return convert(data, kind)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$")
        place = place.rstrip("`")
        field = re.search(r"unknown field `(.*)`", cause)
        line_number = line_of(text, f"{place}.{field[1]}" if field else place)
        where = f" at {place.lstrip('.')}" if place else ""
        raise InputError(f"{name}, line {line_number}{where}: {cause[0].lower()}{cause[1:]}") from None


def convert(data: Any, kind: type[T]) -> T:
    """Validate parsed data as `kind`. Raises msgspec.ValidationError."""
    return msgspec.convert(_fold(data, inspect.type_info(kind)), kind, strict=False)


def line_of(text: str, place: str) -> int:
    """The line of a place such as `.cases[3].task`, or of the nearest place above it."""
    node = yaml.compose(_tidied(text), _Loader)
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


def _tidied(text: str) -> str:
    """Undo what pasting does to YAML: a code fence, a title line, hard spaces and tabs. Lines keep their numbers."""
    text = re.sub(r"(?m)^```\w*[ \t]*$", "", text.replace("\xa0", " "))
    text = re.sub(r"\A(\n*)\w[^:\n]*(?=\n+\w[^:\n]*:)", r"\1", text)
    return re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text)


def _check_shape(text: str, name: str) -> None:
    """Refuse deep nesting, alias bombs and repeated keys before anything is built."""
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int, list[str | None] | None]] = []
    values = 0
    for event in yaml.parse(text, _Loader):
        where = f"{name}, line {event.start_mark.line + 1 if event.start_mark else 1}"
        if isinstance(event, yaml.CollectionEndEvent):
            anchor, before, _ = opened.pop()
            sizes[anchor] = values - before
        elif isinstance(event, yaml.NodeEvent):
            siblings = opened[-1][2] if opened else None
            if siblings is not None:
                scalar = event.value if isinstance(event, yaml.ScalarEvent) else None
                if len(siblings) % 2 == 0 and scalar and scalar in siblings[-2000::2]:
                    raise InputError(f"{where}: {scalar!r} is given twice")
                siblings.append(scalar)
            if isinstance(event, yaml.AliasEvent):
                if any(event.anchor == anchor for anchor, _, _ in opened):
                    raise InputError(f"{where}: an alias refers to the value that holds it")
                values += sizes.get(event.anchor, 1)
            elif isinstance(event, yaml.CollectionStartEvent):
                opened.append(
                    (event.anchor, values, [] if isinstance(event, yaml.MappingStartEvent) else None)
                )
            values += 1
        if len(opened) > MAX_DEPTH:
            raise InputError(f"{where}: nested deeper than the limit of {MAX_DEPTH} levels")
        if values > MAX_VALUES:
            raise InputError(f"{where}: more than the limit of {MAX_VALUES:,} values")


def _fold(data: Any, kind: inspect.Type) -> Any:
    if isinstance(kind, inspect.Metadata):
        return _fold(data, kind.type)
    if isinstance(kind, inspect.UnionType):
        for member in kind.types:
            data = _fold(data, member)
    elif isinstance(kind, inspect.StructType) and isinstance(data, dict):
        fields = {folded(field.encode_name): field for field in kind.fields}
        known = {}
        for key, value in data.items():
            field = fields.get(folded(key))
            if field is None:
                known[key] = value
            elif value is not None:
                known[field.encode_name] = _fold(value, field.type)
        return known
    elif isinstance(kind, inspect.CollectionType) and isinstance(data, list):
        return [_fold(item, kind.item_type) for item in data if item is not None]
    elif isinstance(kind, inspect.DictType) and isinstance(data, dict):
        return {key: _fold(value, kind.value_type) for key, value in data.items()}
    elif isinstance(kind, inspect.LiteralType) and isinstance(data, str):
        return next((value for value in kind.values if folded(value) == folded(data)), data)
    return data

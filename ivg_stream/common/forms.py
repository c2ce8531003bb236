"""Converts loosely written values to their field's type, such as `640x360` to a pair or one item to a list."""

import re
from dataclasses import dataclass
from typing import Any

from msgspec import inspect

from ivg_stream.common.text import folded

_PAIR = re.compile(r"\s*(\d{1,9})\s*[xX×,]\s*(\d{1,9})\s*")
_NUMBERS = (inspect.IntType, inspect.FloatType, inspect.BoolType)


@dataclass(frozen=True)
class Written:
    """A number or a truth value with its spelling, since in a field of text `3.10` and `no` are words."""

    value: bool | int | float
    text: str


def field_names(kind: inspect.Type) -> dict[str, inspect.Field]:
    """By folded name."""
    structs = (each for each in _members(kind) if isinstance(each, inspect.StructType))
    return {folded(field.encode_name): field for struct in structs for field in struct.fields}


def in_form(data: Any, kind: inspect.Type) -> Any:
    """Whatever cannot be converted is left as it is, so that validation reports it."""
    members = _members(kind)
    if isinstance(data, dict) and (fields := field_names(kind)):
        return _fields_in_form(data, fields)
    for member in members:
        if isinstance(data, dict) and isinstance(member, inspect.DictType):
            return {in_form(key, member.key_type): in_form(data[key], member.value_type) for key in data}
        if isinstance(data, list) and isinstance(member, inspect.CollectionType):
            return [in_form(item, member.item_type) for item in data if item is not None]
    if isinstance(data, str | Written) and (found := _scalar_in_form(data, members)) is not None:
        return found
    if data is not None and len(members) == 1 and isinstance(members[0], inspect.CollectionType):
        return [in_form(data, members[0].item_type)]
    return _plain(data)


def _members(kind: inspect.Type) -> list[inspect.Type]:
    if isinstance(kind, inspect.Metadata):
        return _members(kind.type)
    if isinstance(kind, inspect.UnionType):
        return [member for each in kind.types for member in _members(each)]
    return [] if isinstance(kind, inspect.NoneType) else [kind]


def _fields_in_form(data: dict[Any, Any], fields: dict[str, inspect.Field]) -> dict[Any, Any]:
    known = {}
    for key, value in data.items():
        name = key.text if isinstance(key, Written) else key
        if (field := fields.get(folded(name))) is None:
            known[name] = _plain(value)
        elif value is not None:
            known[field.encode_name] = in_form(value, field.type)
    return known


def _scalar_in_form(data: str | Written, members: list[inspect.Type]) -> Any:
    text = data if isinstance(data, str) else data.text
    words = {folded(text), "none"} if folded(text) in ("no", "off", "false") else {folded(text)}
    for member in members:
        if isinstance(member, inspect.LiteralType):
            for value in member.values:
                if folded(value) in words:
                    return value
        elif isinstance(member, inspect.TupleType) and (pair := _PAIR.fullmatch(text)):
            return pair.groups()
    takes_text = any(isinstance(member, inspect.StrType) for member in members)
    return text if takes_text and not any(isinstance(member, _NUMBERS) for member in members) else None


def _plain(data: Any) -> Any:
    if isinstance(data, dict):
        return {_plain(key): _plain(value) for key, value in data.items()}
    if isinstance(data, list | tuple | set):
        return type(data)(map(_plain, data))
    return data.value if isinstance(data, Written) else data

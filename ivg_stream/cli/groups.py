"""Lets commands share options: a parameter whose type is a dataclass stands for all of its fields."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import is_dataclass
from inspect import Parameter, Signature, signature
from typing import Any


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer must see it, with one parameter for each option."""

    @functools.wraps(command)
    def flat(**values: Any) -> None:
        _call(command, values)

    parameters = list(_flattened(command))
    flat.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    flat.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    del flat.__wrapped__
    return flat


def _flattened(function: Callable[..., Any]) -> Iterator[Parameter]:
    for parameter in signature(function).parameters.values():
        if is_dataclass(parameter.annotation) and callable(parameter.annotation):
            yield from _flattened(parameter.annotation)
        else:
            yield parameter.replace(kind=Parameter.KEYWORD_ONLY)


def _call(function: Callable[..., Any], values: dict[str, Any]) -> Any:
    kinds = {name: parameter.annotation for name, parameter in signature(function).parameters.items()}
    groups = {name: kind for name, kind in kinds.items() if is_dataclass(kind) and callable(kind)}
    return function(
        **{name: _call(groups[name], values) if name in groups else values[name] for name in kinds}
    )

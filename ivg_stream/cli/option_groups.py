"""Lets commands share options: a parameter whose type is a dataclass stands for all of its fields."""

import functools
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import is_dataclass
from inspect import Parameter, Signature, signature
from typing import Any, TypeVar, cast

import typer
from typer.core import TyperCommand

from ivg_stream.common.errors import InputError

G = TypeVar("G")
OF_THE_WHOLE_RUN = ("out", "dry-run", "max-cost", "video", "world")
"""The flags of `run` that a sweep cannot vary."""
_NEVER_VARIED = (*OF_THE_WHOLE_RUN, "target", "format")


class NoRepeats(TyperCommand):
    """Refuses two values for a flag that takes one, of which Typer would silently keep the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        collecting = copy(self)
        collecting.params = list(map(copy, self.params))
        single = [
            each for each in collecting.params if each.param_type_name == "option" and not each.multiple
        ]
        for each in single:
            each.multiple = True
        given = collecting.make_parser(ctx).parse_args(list(args))[0]
        for each in single:
            if isinstance(values := given.get(each.name or ""), list) and len(set(values)) > 1:
                flag, shown = each.opts[0], ",".join(dict.fromkeys(map(str, values)))
                varies = (
                    self.name in ("run", "sweep") and flag[2:] not in _NEVER_VARIED and "://" not in shown
                )
                hint = f". To play each, use `sweep --vary {flag[2:]}={shown}`" if varies else ""
                raise InputError(f"{flag} is given more than once, and takes one value{hint}")
        return super().parse_args(ctx, args)


def panel(title: str, **shared: Any) -> Callable[..., Any]:
    """Makes options that `--help` shows together under a title."""

    def option(help: str, *name: str, **more: Any) -> Any:
        return typer.Option(*name, help=help, rich_help_panel=title, **(shared | more))

    return option


def with_groups(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command as Typer must see it, with one parameter for each option."""

    @functools.wraps(command, updated=())
    def flat(**values: Any) -> Any:
        return _call(command, values)

    parameters = list(_flattened(command))
    flat.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    flat.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    del flat.__wrapped__
    return flat


def read_flags(group: type[G], arguments: Sequence[str]) -> G:
    """A group as these arguments would fill it."""
    command = _command_of(cast(Any, group))
    try:
        with command.make_context("", list(arguments)) as context:
            filled: G = command.invoke(context)
    except typer.BadParameter as error:
        raise InputError(f"{' '.join(arguments)[:200]}: {error.format_message()}") from None
    return filled


def flag_values(group: object) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, value in vars(group).items():
        values |= flag_values(value) if is_dataclass(value) else {name.replace("_", "-"): value}
    return values


def usual_values(group: type) -> dict[str, Any]:
    """What each flag holds when it is not given."""
    return flag_values(read_flags(group, []))


def overlaid(group: G, over: G) -> G:
    """With each flag that `over` was given. The values of a repeatable one are added."""
    both = copy(group)
    for name, value in vars(over).items():
        if is_dataclass(value):
            setattr(both, name, overlaid(getattr(group, name), value))
        elif isinstance(value, list):
            setattr(both, name, [*(getattr(group, name) or ()), *value])
        elif value is not None and value is not False:
            setattr(both, name, value)
    return both


@functools.cache
def _command_of(group: type) -> Any:
    app = typer.Typer(add_completion=False)
    app.command()(with_groups(group))
    return typer.main.get_command(app)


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

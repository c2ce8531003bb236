"""The `ivg-stream` command. Command modules import the rest of the package only when they run."""

import importlib
import io
import os
import sys
from collections.abc import Container
from typing import Annotated, Any

import typer

from ivg_stream.cli.option_groups import NoRepeats, with_groups
from ivg_stream.common.errors import InputError, IvgStreamError, first_cause
from ivg_stream.common.text import for_terminal

# Each is a module here, holding either a function of the same name or a Typer called `app`.
COMMANDS = {
    "demo": "See fast advice save a dish, and slow advice fail to.",
    "run": "Play episodes, and print their scores.",
    "report": "Print a run's scores as a table, JSON, CSV or a page.",
    "replay": "Check a run by simulating its records again.",
    "view": "Browse, watch and play episodes in a browser.",
    "compare": "Compare arms or runs on the episodes that they share.",
    "sweep": "Find how fast a model must be, or which settings are best.",
    "gate": "Hold a run to thresholds or an earlier run, for CI.",
    "judge": "Have models rate what the assistant said.",
    "profile": "Time a model, and write a latency trace.",
    "hear": "Show what the simulated user understands.",
    "cases": "List, show, check, generate and import cases.",
    "serve": "Offer an assistant over the WebSocket protocol.",
    "doctor": "Check a model before a run.",
    "submit": "Pack a run, verify an archive, or build a leaderboard.",
    "train": "Train `watcher` again.",
    "export": "Write a run as a data set, predictions or marked videos.",
}


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"ivg-stream {version('ivg-stream')}")
        raise typer.Exit


def _options(
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Log each step to standard error.")
    ] = False,
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Test visual AI assistants in a closed loop, at the speed they really have."""
    from ivg_stream.common.logs import configure_logs

    configure_logs(verbose)


def build_app(wanted: Container[str] = COMMANDS) -> typer.Typer:
    """Loading a command takes time, so one that is not wanted is only listed."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_options)
    for name, summary in COMMANDS.items():
        if name not in wanted:
            app.command(name, help=summary)(lambda: None)
        elif hasattr(module := importlib.import_module(f"ivg_stream.cli.{name}"), "app"):
            for command in module.app.registered_commands:
                command.cls = NoRepeats
            app.add_typer(module.app, name=name, help=summary)
        else:
            app.command(name, cls=NoRepeats)(with_groups(getattr(module, name)))
    return app


def _with_bare_switches(command: Any) -> Any:
    """Typer would show a switch as `<bool>`, as if it took a value."""
    for parameter in command.get_params(typer.Context(command)):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for child in getattr(command, "commands", {}).values():
        _with_bare_switches(child)
    return command


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        _with_bare_switches(typer.main.get_command(build_app(sys.argv[1:])))()
    except (IvgStreamError, OSError, BaseExceptionGroup) as raised:
        error = first_cause(raised)
        if isinstance(error, BrokenPipeError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(0)
        if not isinstance(error, IvgStreamError | OSError):
            raise
        print("error:", "\n".join(map(for_terminal, str(error).split("\n"))), file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)

"""The `ivg-stream` command. Command modules import the rest of the package only when they run."""

import importlib
import io
import os
import sys
from collections.abc import Container
from typing import Annotated

import typer

from ivg_stream.common.errors import InputError, IvgStreamError, first_cause
from ivg_stream.common.text import for_terminal

# Each is a module here, holding either a function of the same name or a Typer called `app`.
COMMANDS = (
    "demo", "run", "report", "replay", "view", "compare", "sweep", "judge", "profile", "hear", "cases", "serve",
    "doctor", "submit", "train", "export",
)  # fmt: skip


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
    """Reading a command's options takes time, so one that is not wanted is only listed."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_options)
    for name in COMMANDS:
        module = importlib.import_module(f"ivg_stream.cli.{name}")
        if name not in wanted:
            summary = module.app.info.help if hasattr(module, "app") else getattr(module, name).__doc__
            app.command(name, help=summary)(lambda: None)
        elif hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(name)(getattr(module, name))
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        build_app(sys.argv[1:])()
    except (IvgStreamError, OSError, BaseExceptionGroup) as raised:
        error = first_cause(raised)
        if isinstance(error, BrokenPipeError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(0)
        if not isinstance(error, IvgStreamError | OSError):
            raise
        print("error:", "\n".join(map(for_terminal, str(error).split("\n"))), file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)

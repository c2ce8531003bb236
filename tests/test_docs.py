"""The docs are the public surface, so they must agree with it."""

import re
import shlex
from pathlib import Path

import pytest
import typer

import ivg_stream
import ivg_stream.worlds
from ivg_stream.cli.main import build_app

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
WORDS = set(re.findall(r"[-\w]+", "\n".join(PAGES.values())))
COMMAND = typer.main.get_command(build_app())


def flags(command):
    own = {flag for parameter in command.params for flag in parameter.opts if flag.startswith("--")}
    return own.union(*map(flags, getattr(command, "commands", {}).values()))


def shown_commands():
    for text in PAGES.values():
        for block in re.findall(r"```.*?```", text.replace("\\\n", ""), re.DOTALL):
            yield from re.findall(r"(?m)^ivg-stream (.*)", block)


def test_every_flag_and_public_name_is_in_the_docs():
    assert {*flags(COMMAND), *ivg_stream.__all__, *ivg_stream.worlds.__all__} - WORDS == set()


@pytest.mark.parametrize("line", sorted(set(shown_commands())))
def test_a_command_in_the_docs_has_the_flags_that_it_is_shown_with(line):
    command, words = COMMAND, shlex.split(line, comments=True)
    while hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    assert {word for word in words if word.startswith("--")} <= flags(command)


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)(?:#([^)]*))?\)", PAGES[page]):
        path = (page.parent / target).resolve() if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}

"""Runs of the toy world, from Python and from the command line."""

import sys
from pathlib import Path

from ivg_stream.bench.config import RunConfig
from ivg_stream.bench.store import read_closing
from ivg_stream.bench.suites import dump_suite
from ivg_stream.worlds.cases import Suite
from tests.runtime import support

WORLD = f"{Path(support.__file__)}:TOY"


def toy_suite(folder):
    cases = tuple(support.toy_case(2, 1500 + 1500 * number, id=f"toy-{number}") for number in range(4))
    (path := folder / "toy.yaml").write_text(dump_suite(Suite(cases)))
    return str(path)


def toy_config(folder, *arms, **settings):
    return RunConfig(arms, suites=(toy_suite(folder),), worlds=(WORLD,), **settings)


def toy_command(folder, out, *arguments):
    suite = ["--suite", toy_suite(folder), "--world", WORLD]
    return [sys.executable, "-m", "ivg_stream", "run", *suite, "--out", str(out), *arguments]


def closed_records(out):
    return {path: closed for path in out.glob("episodes/*/*.jsonl") if (closed := read_closing(path))}


def fingerprints(out):
    return {
        (path.parent.name, path.name.split(".")[0]): closed.fingerprint
        for path, closed in closed_records(out).items()
        if closed.status == "scored"
    }

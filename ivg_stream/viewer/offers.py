"""What a page may choose from. It picks by name, and so can never name a file or an address."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from msgspec.structs import replace

from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.registry import CONTROLS, NAMED, public_spec
from ivg_stream.bench.arms import complete_arms, make_rules
from ivg_stream.bench.config import Arm, RunConfig, StandIn
from ivg_stream.bench.manifest import Rules
from ivg_stream.bench.suites import load_suite, suite_paths, without_mistakes
from ivg_stream.common.errors import InputError
from ivg_stream.common.text import unknown
from ivg_stream.runtime.setup import Timing
from ivg_stream.users.personas import Persona, built_in_personas
from ivg_stream.viewer.people import PERSON, Assignment
from ivg_stream.worlds.cases import Case, Suite

USUAL_LATENCIES = ("0.5s", "2s", "6s", "measured")


class Offers:
    """Making one checks the models, latencies and suites that the command line gave."""

    def __init__(
        self,
        models: Sequence[str] = (),
        latencies: Sequence[str] = (),
        suites: Sequence[str] = (),
        adapter: AdapterOptions | None = None,
    ) -> None:
        self._models = {public_spec(spec): spec for spec in (*models, "oracle", *CONTROLS, *NAMED)}
        self._latencies = tuple(latencies)
        self._given_suites = {suite.name: suite for suite in map(load_suite, suites)}
        self._adapter = adapter or AdapterOptions()
        self.given = [(public_spec(model), latency) for model in models for latency in latencies or ("",)]
        """Each model of the command line under each of its latencies."""
        for model, latency in self.given or [("silent", latency) for latency in latencies]:
            self.arm(model, latency)

    @cached_property
    def suites(self) -> dict[str, Suite]:
        return self._given_suites or {name: load_suite(name) for name in suite_paths()}

    def listing(self) -> dict[str, object]:
        return {
            "suites": {name: [case.id for case in suite.cases] for name, suite in self.suites.items()},
            "models": list(self._models),
            "latencies": list(dict.fromkeys((*self._latencies, *USUAL_LATENCIES))),
            "personas": list(built_in_personas()),
        }

    def arm(self, model: str, latency: str) -> tuple[Arm, Rules]:
        if model not in self._models:
            raise InputError(f"{unknown('assistant', model, self._models)}, or give it to `view --model`")
        if "trace" in latency.lower() and latency not in self._latencies:
            raise InputError("a trace is a file, so a page cannot name one: give it to `view --latency`")
        adapter = AdapterOptions() if model in CONTROLS else self._adapter
        config = RunConfig((Arm(self._models[model], latency.strip(), clock="real", adapter=adapter),))
        rules = make_rules(config)
        return complete_arms(config, rules)[0], replace(rules, user=StandIn(PERSON), no_mistakes=True)

    def as_user(
        self, part: Literal["user", "study"], suite: str, case: str, model: str, latency: str
    ) -> Assignment:
        played, found = self._case(suite, case)
        # A person makes their own mistakes.
        return Assignment(part, *self.arm(model, latency), played, without_mistakes(found), Persona(PERSON))

    def as_assistant(self, suite: str, case: str, persona: str) -> Assignment:
        if persona not in (personas := built_in_personas()):
            raise InputError(unknown("persona", persona, personas))
        arm = Arm(PERSON, "measured", PERSON, "real", "native")
        return Assignment("assistant", arm, Rules(0, Timing()), *self._case(suite, case), personas[persona])

    def suite_of(self, case: str) -> str:
        suite_names = {each.id: name for name, suite in reversed(self.suites.items()) for each in suite.cases}
        if case not in suite_names:
            raise InputError(f"{unknown('case', case, suite_names)} (`ivg-stream cases list` shows them)")
        self._case(suite_names[case], case)  # Refuses a case that a person cannot play.
        return suite_names[case]

    def _case(self, suite: str, case: str) -> tuple[Suite, Case]:
        if suite not in self.suites:
            raise InputError(unknown("suite", suite, self.suites))
        if case not in (cases := {each.id: each for each in self.suites[suite].cases}):
            raise InputError(unknown("case", case, cases))
        if cases[case].recording:
            raise InputError("a person can take no part in a recording: run it, and view the run")
        return self.suites[suite], cases[case]

"""Lets the simulating thread ask the models that stand in for the user or their hearing."""

from collections.abc import Mapping

from anyio import from_thread

from ivg_stream.adapters.protocol import Completion, TextModel
from ivg_stream.users.consultant import Consult


def consult_through(models: Mapping[str, TextModel]) -> Consult:
    """`models` is by role. The world stands still meanwhile, so only the virtual clock can use this."""

    def consult(role: str, system: str, prompt: str) -> Completion:
        return from_thread.run(models[role].complete, system, prompt)

    return consult

"""`vf-eval ivg-stream-verifiers`. That library looks for an environment only in a top-level package of its own."""

from ivg_stream.training.verifiers import AssistEnv, AssistHarness, AssistTaskset

__all__ = ["AssistEnv", "AssistHarness", "AssistTaskset"]

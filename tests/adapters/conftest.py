import os

import pytest

from tests.adapters.support import KEY


@pytest.fixture(autouse=True)
def made_up_keys(monkeypatch):
    """No test may pick up a real key, address or proxy."""
    for name in list(os.environ):
        if name.upper().endswith(("_PROXY", "_API_KEY", "_BASE_URL", "_TOKEN", "_BEDROCK")):
            monkeypatch.delenv(name)
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY"):
        monkeypatch.setenv(name, KEY)

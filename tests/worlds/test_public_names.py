import ast
import re
import subprocess
import sys
from pathlib import Path

import ivg_stream
import ivg_stream.worlds

ROOT = Path(__file__).parents[2]


def test_the_example_world_imports_only_what_is_public():
    nodes = list(ast.walk(ast.parse((ROOT / "examples" / "tiny_world.py").read_text())))
    imported = {
        (node.module, each.name) for node in nodes if isinstance(node, ast.ImportFrom) for each in node.names
    }
    imported |= {(each.name, "") for node in nodes if isinstance(node, ast.Import) for each in node.names}
    ours = {pair for pair in imported if pair[0].startswith("ivg_stream")}
    public = {
        (module.__name__, name) for module in (ivg_stream, ivg_stream.worlds) for name in module.__all__
    }
    assert set() < ours <= public


def test_the_docs_name_all_that_is_public():
    named = set(re.findall(r"`(\w+)`", (ROOT / "docs" / "add-a-world.md").read_text()))
    assert set(ivg_stream.worlds.__all__) <= named


def test_importing_it_loads_no_world_and_no_compiler():
    code = "import sys; from ivg_stream.worlds import *; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, text=True).stdout
    assert "ivg_stream.worlds.protocol" in loaded
    assert not re.search(r"numba|worlds\.(engine|kitchen|home|phone|workshop)", loaded)

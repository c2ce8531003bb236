import os
import socket
import subprocess
import time
import urllib.request
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def base_url():
    """A llama.cpp server, from the folder that `make test-model` prepares."""
    folder = Path(os.environ.get("MODELS", ".models"))
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [
        folder / "build/bin/llama-server",
        "-m",
        folder / "model.gguf",
        "--mmproj",
        folder / "mmproj.gguf",
    ]
    command += ["--host", "127.0.0.1", "--port", str(port), "-c", "8192", "-t", "2", "-np", "1"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(120):
                try:
                    direct.open(f"http://127.0.0.1:{port}/health").close()
                    break
                except OSError:
                    time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()

"""How long, and how much memory, the whole command takes to refuse input that is past each stated limit."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

MIB = 2**20
CONFIG, TRACE = ("--config", "{}"), ("--model", "oracle", "--latency", "trace:{}")
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))
FILES = {
    "YAML bytes": (CONFIG, "", "a", 17 * MIB),
    "YAML levels": (CONFIG, "", "[", 15 * MIB),
    "YAML values in a list": (CONFIG, "cases: [", "1,", 7 * MIB),
    "YAML values on lines": (CONFIG, "cases:\n", "- 1\n", 3 * MIB),
    "YAML values by alias": (CONFIG, BOMB, "", 0),
    "trace bytes": (TRACE, "", "1", 17 * MIB),
    "trace values in JSON": (TRACE, "[", "1,", 8_000_000),
    "trace delays in JSON": (TRACE, "[" + "{}," * 990_000 + "1]", "", 0),
    "trace lines": (TRACE, "", "800\n", 1_900_000),
    "trace columns": (TRACE, "", "1234567," * 600 + "\n", 3000),
    "prompt characters": (
        ("--model", "silent", "--model", "openai/x", "--base-url", "{url}", "--prompt", "{}"),
        "",
        "a",
        200_000,
    ),
}
OTHERS = {
    "latency stages": ("--model", "oracle", "--latency", "+".join(["1s"] * 10_000)),
    "episodes": ("--model", "oracle", "--repeats", "1000", *(f"--latency={n}s" for n in range(10))),
    "bytes in an event": ("--model", "openai/x", "--base-url", "{url}", "--limit", "1", "--suite", "phone"),
}


class Endless(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\ndata: ")
        began = time.perf_counter()
        try:
            while True:
                self.wfile.write(b"a" * MIB)
        except OSError:
            print(f"  an endless event was cut off after {time.perf_counter() - began:.2f} s")

    def log_message(self, *_: object) -> None:
        pass


def measure(name: str, folder: str, *arguments: str) -> None:
    began, command = time.perf_counter(), [sys.executable, "-m", "ivg_stream", *arguments]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        said = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    refused = "limit" in said or "must have" in said
    print(
        f"{name:24} {usage.ru_utime + usage.ru_stime:5.2f} s of CPU {time.perf_counter() - began:6.2f} s "
        f"{usage.ru_maxrss / 1024:4.0f} MB  {'refused' if refused else said[-100:].strip()}"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ThreadingHTTPServer(("127.0.0.1", 0), Endless) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url, path = f"http://127.0.0.1:{server.server_port}", Path(folder, "input")
        measure("(starting, to compare)", folder, "run", "--model", "oracle", "--latency", "1")
        for name, (arguments, head, unit, count) in FILES.items():
            path.write_text(head + unit * count)
            measure(name, folder, "run", *(each.format(path, url=url) for each in arguments))
        for name, arguments in OTHERS.items():
            measure(name, folder, "run", *(each.format(url=url) for each in arguments))
        run = next(Path(folder).glob("runs/*"))
        for name, file in (
            ("record bytes", next(run.glob("episodes/*/*"))),
            ("run.json bytes", run / "run.json"),
        ):
            os.truncate(file, 257 * MIB)
            measure(name, folder, "replay", str(run))


if __name__ == "__main__":
    main()

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

AVOID_SUGAR = {"act": "avoid", "verb": "add", "objects": ["sugar"]}


def hear(data, *options):
    plain_locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "ivg_stream", "hear", *options]
    done = subprocess.run(command, input=data, capture_output=True, env=plain_locale, timeout=60)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()], done.stderr.decode()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_every_line_gets_one_object(encoding):
    status, rows, _ = hear("Don’t add the sugar.\r\n\r\nStop!".encode(encoding))
    assert status == 0
    assert rows == [
        {"text": "Don’t add the sugar.", "intents": [AVOID_SUGAR]},
        {"text": "", "intents": [{"act": "unclear", "verb": None, "objects": []}]},
        {"text": "Stop!", "intents": [{"act": "stop", "verb": None, "objects": []}]},
    ]


def test_a_bad_json_line_is_named_after_the_good_ones_are_printed():
    status, rows, errors = hear(b'{"text": "No, don\'t add sugar"}\n{"words": 1}\n', "--jsonl")
    assert (status, rows[0]["intents"][-1]) == (2, AVOID_SUGAR)
    assert "line 2" in errors
    assert "Traceback" not in errors


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = json.dumps(AVOID_SUGAR) if "sweet" in json.dumps(request["messages"][-1]) else "Pardon?"
        streamed = request.get("stream")
        choice = {
            "index": 0,
            "delta" if streamed else "message": {"content": answer},
            "finish_reason": "stop",
        }
        body = json.dumps({"choices": [choice]})
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if streamed else "application/json")
        self.end_headers()
        self.wfile.write((f"data: {body}\n\ndata: [DONE]\n\n" if streamed else body).encode())


def test_a_model_can_do_the_hearing():
    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        status, rows, errors = hear(b"Nothing sweet\nHello\n", "--listener", "openai/tiny", "--base-url", url)
        server.shutdown()
    assert status == 0, errors
    assert [row["intents"][0]["act"] for row in rows] == ["avoid", "unclear"]
    assert "1 of the listener's 2 answers were unusable" in errors

import base64
import json
import re
import shutil
import signal
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

import pytest
from aiohttp.test_utils import TestClient, TestServer
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from ivg_stream.adapters.frames import Frames
from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.bench.audit import replay_run
from ivg_stream.bench.config import Arm
from ivg_stream.bench.reports.summary import load_report
from ivg_stream.runtime.record import read_record
from ivg_stream.viewer import index
from ivg_stream.viewer.guard import token_for
from ivg_stream.viewer.library import Library
from ivg_stream.viewer.offers import Offers
from ivg_stream.viewer.pictures import GrowingRecord
from ivg_stream.viewer.server import make_app
from tests.viewer.support import api, fetch, indexed, make_run, viewer


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    return make_run(tmp_path_factory.mktemp("viewer"), repeats=4)


@pytest.fixture
def run(made, tmp_path):
    return shutil.copytree(made, tmp_path / "runs" / "toys")


def test_other_hosts_and_origins_are_refused(run):
    with viewer(run) as url:
        assert url.startswith("http://127.0.0.1:")
        status, _, headers = fetch(url, "/", {"Host": "localhost:1"})
        assert (status, headers["Content-Security-Policy"][:18]) == (200, "default-src 'self'")
        for header in (
            {"Host": "other.example"}, {"Host": "localhost.other.example"}, {"Host": "[bad"},
            {"Origin": "http://other.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"},
        ):  # fmt: skip
            assert fetch(url, "/api/runs", header)[0] == 403, header
        with pytest.raises(InvalidStatus, match="403"):
            connect(f"ws{url[4:]}api/play", origin="http://other.example", proxy=None)


async def test_any_address_but_loopback_needs_its_token(tmp_path):
    assert [bool(token_for(host)) for host in ("127.0.0.1", "::1", "localhost")] == [False] * 3
    assert all(token_for(host) for host in ("0.0.0.0", "::", "", "192.0.2.1", "laptop.local"))
    # The application that would be served on every address, here on loopback.
    app = make_app(Library(tmp_path), Offers(), None, "0.0.0.0", token := token_for("0.0.0.0"))
    async with TestClient(TestServer(app)) as client:
        for path in ("/", "/api/runs", "/api/play", "/pages/app.js", "/?token=wröng"):
            assert (await client.get(path)).status == 401
        assert (await client.get(f"/?token={token}")).url.query_string == ""
        assert (await client.get("/api/runs")).status == 200
        assert (await client.get("/api/runs", headers={"Host": "other.example"})).status == 403


def test_nothing_outside_the_folder_is_served(run, tmp_path):
    outside = shutil.copytree(run, tmp_path / "outside")
    record = min(run.glob("episodes/*/*"))
    name = index.record_name(record)
    record.unlink()
    record.symlink_to(outside / "episodes" / name)
    (run.parent / "linked").symlink_to(outside)
    with viewer(run.parent) as url:
        assert [each["name"] for each in api(url, "runs")] == ["toys"]
        for route in ("episode", "picture", "video", "reply"):
            for asked in (
                ("toys", name), ("../outside", name), (str(outside), name), ("linked", name),
                ("toys", f"../../../outside/episodes/{name}"), ("toys", "../run.json"), ("toys", "a\0/b"),
            ):  # fmt: skip
                query = urlencode({"run": asked[0], "record": asked[1]})
                assert fetch(url, f"/api/{route}?{query}")[0] == 404, (route, asked)
        assert fetch(url, "/pages/../server.py")[0] == 404
        assert "leads out of the run" in indexed(url, run="toys")["problems"][0]


def test_bad_requests_get_a_plain_reason(run):
    with viewer(run) as url:
        record = api(url, "run", run=".")["rows"][0]["record"]
        for path, body, reason in (
            ("/api/run?run=.&page=-1", None, b"whole number"),
            (f"/api/picture?run=.&record={record}&frame=999", None, b"no frame 999"),
            (f"/api/reply?run=.&record={record}&reply=999", None, b"no reply 999"),
            ("/api/rating", b"{", b"is damaged"),
            ("/api/rating", json.dumps({"run": ".", "record": record, "marks": [6] * 5}), b"<= 5"),
            (
                "/api/rating",
                json.dumps({"run": ".", "record": record, "marks": [5] * 5}),
                b"a person finished",
            ),
        ):
            status, answer, _ = fetch(url, path, body=body)
            assert status in (400, 404) and reason in answer, answer


def test_a_page_reads_only_its_own_records_and_the_index_is_kept(run, monkeypatch):
    read = []
    monkeypatch.setattr(
        "ivg_stream.bench.scores.attempts.read_record", lambda path: read.append(path) or read_record(path)
    )
    rows, matching = index.RunIndex(run).page({}, 0)
    assert (len(read), len(rows), matching) == (index.PAGE, index.PAGE, 96)
    with viewer(run) as url:
        first = indexed(url, run=".")
    read.clear()
    with viewer(run) as url:
        assert indexed(url, run=".", outcome="success")["tallies"] == first["tallies"]
    assert read == []


@pytest.mark.parametrize("fault", ["damaged", "unwritable"])
def test_the_filters_work_without_a_stored_index(run, fault):
    path = run / index.INDEX_NAME
    path.write_text("{") if fault == "damaged" else path.mkdir()
    with viewer(run) as url:
        counts = [indexed(url, run=".", outcome=outcome)["matching"] for outcome in ("success", "failure")]
    assert all(counts) and sum(counts) == 96


def test_the_viewer_the_report_and_replay_agree_on_which_records_are_damaged(tmp_path):
    run = make_run(tmp_path, arms=(Arm("silent"),), personas=("baseline",))
    torn, junk, *_ = sorted(run.glob("episodes/*/*"))
    torn.write_bytes(torn.read_bytes()[:50])
    junk.write_bytes(b"not a record")
    rows, _ = index.RunIndex(run).page({}, 0)
    (damaged,) = load_report(run).run.damaged
    assert junk.name in damaged and [each for row in rows for each in row.problems] == [damaged]
    assert [path for path, fault in replay_run(run) if fault] == [junk]


def test_a_damaged_run_is_named_and_an_older_simulators_record_still_has_pictures(run):
    (run.parent / "broken").mkdir()
    (run.parent / "broken" / "run.json").write_text("[")
    record = min(run.glob("episodes/*/*"))
    header, rest = record.read_text().split("\n", 1)
    record.write_text(f"{json.dumps(json.loads(header) | {'simulator': 1})}\n{rest}")
    with viewer(run.parent) as url:
        assert [(each["name"], "problem" in each) for each in api(url, "runs")] == [
            ("toys", False),
            ("broken", True),
        ]
        episode = api(url, "episode", run="toys", record=index.record_name(record))
    assert not episode["no_pictures"] and episode["replay"]["conversation"]


def test_a_record_that_is_followed_as_it_grows_draws_like_the_whole(run, tmp_path):
    whole = min(run.glob("episodes/oracle-0-1s-*/toy-3-*"))
    data, growing = whole.read_bytes(), tmp_path / "growing.jsonl"
    tail = GrowingRecord(growing)
    for size in [*range(data.index(b"\n") + 1, len(data), 37), len(data)]:
        growing.write_bytes(data[:size])
        pictures = tail.pictures()
    moments = range(0, 4000, 100)
    assert [pictures.picture(t_ms) for t_ms in moments] == list(
        map(GrowingRecord(whole).pictures().picture, moments)
    )
    assert len({pictures.picture(t_ms) for t_ms in range(0, 4000, 100)}) == 2


def test_a_reply_shows_the_very_prompt_and_frames_that_were_sent(tmp_path):
    sent = []

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            sent.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            choice = {"message": {"content": '{"text": "Keep going."}'}, "finish_reason": "stop"}
            body = json.dumps({"choices": [choice]}).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        adapter = AdapterOptions(f"http://127.0.0.1:{server.server_port}/v1", stream=False, cache_guard=False)
        arm = Arm("openai/toy", "0.1s", frames=Frames(newest=2, past=1, size=(32, 18)), adapter=adapter)
        run = make_run(tmp_path, arms=(arm,), cases=("toy-2",), limit=1)
        server.shutdown()
    source = {"run": ".", "record": index.record_name(min(run.glob("episodes/*/*")))}
    system, turn = sent[-1]["messages"]
    with viewer(run) as url:
        last = api(url, "episode", **source)["replay"]["lanes"]["requests"][-1]["reply"]
        evidence = api(url, "reply", **source, reply=last)
        frames = [
            fetch(url, f"/api/picture?{urlencode(source)}&frame={each['id']}")[1]
            for each in evidence["frames"]
        ]
    pictures = [part["image_url"]["url"].partition(",")[2] for part in turn["content"] if "image_url" in part]
    assert len(frames) == 3 and frames == list(map(base64.b64decode, pictures))
    words = [system["content"], *(part["text"] for part in turn["content"] if "text" in part)]
    assert re.sub(r"\[frame \d+\]", "", evidence["prompt"]).split() == " ".join(words).split()
    assert evidence["raw"] == '{"text": "Keep going."}'


def test_the_command_serves_until_ctrl_c_and_names_bad_usage(tmp_path):
    command = [sys.executable, "-m", "ivg_stream", "view", "--no-open"]
    with subprocess.Popen(
        [*command, "--port", "0"], cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url = server.stdout.readline().strip()
            assert api(url, "runs") == []
            port = url.rstrip("/").rpartition(":")[2]
            second = subprocess.run([*command, "--port", port], cwd=tmp_path, capture_output=True, text=True)
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0
    assert (second.returncode, "cannot listen" in second.stderr) == (2, True)

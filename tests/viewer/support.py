"""A viewer on loopback, runs of the toy world for it to show, and plain requests to it."""

import http.client
import json
import time
from contextlib import contextmanager
from urllib.parse import urlencode, urlsplit

from anyio.from_thread import start_blocking_portal
from websockets.sync.client import connect

from ivg_stream.bench.config import Arm
from ivg_stream.bench.runner import Runner
from ivg_stream.bench.suites import dump_suite
from ivg_stream.viewer.library import Library
from ivg_stream.viewer.offers import Offers
from ivg_stream.viewer.server import serving
from ivg_stream.viewer.study import Study
from ivg_stream.worlds.cases import Suite
from tests.bench.running import toy_config
from tests.runtime.support import toy_case

PATIENCE_S = 60
QUICK_AND_SLOW = (Arm("oracle", "0.1s"), Arm("oracle", "4s"))


def make_run(folder, name="toys", arms=QUICK_AND_SLOW, **settings):
    Runner(toy_config(folder, *arms, workers=1, **settings)).run(folder / "runs" / name)
    return folder / "runs" / name


def play_suite(folder):
    cases = (
        toy_case(1, id="stir-once"),
        toy_case(2, 600_000, id="needs-a-warning"),
        toy_case(60, mistake=False, id="long"),
    )
    (path := folder / "play.yaml").write_text(dump_suite(Suite(cases)))
    return str(path)


@contextmanager
def viewer(root, study=(), **offered):
    library, offers = Library(root), Offers(**offered)
    opening = serving(library, offers, Study(library, offers, study) if study else None)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(opening) as url:
        yield url


def fetch(url, path, headers=None, body=None):
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE_S)
    try:
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        response = connection.getresponse()
        return response.status, response.read(), response.headers
    finally:
        connection.close()


def api(url, name, **query):
    status, body, _ = fetch(url, f"/api/{name}?{urlencode(query)}")
    assert status == 200, body
    return json.loads(body)


def eventually(look):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def indexed(url, **query):
    return eventually(lambda: (run := api(url, "run", **query))["whole"] and run)


@contextmanager
def seat(url, **choice):
    with connect(f"ws{url[4:]}api/play", proxy=None, max_queue=None) as socket:
        socket.send(json.dumps(choice))
        yield socket


def until(socket, kind, holds=lambda message: True, seen=None):
    while True:
        data = socket.recv(PATIENCE_S)
        message = {"type": "picture"} if isinstance(data, bytes) else json.loads(data)
        if seen is not None:
            seen.append(message)
        if message["type"] == kind and holds(message):
            return message
        assert message["type"] not in ("problem", "over"), message


def begin(socket):
    until(socket, "ready")
    socket.send("begin")


def do_first_option(socket, thing):
    socket.send(json.dumps({"type": "touch", "thing": thing}))
    socket.send(json.dumps({"type": "do", "command": until(socket, "menu")["options"][0]["command"]}))

import json
import os
import random
from collections import Counter, deque
from itertools import pairwise

import pytest
from msgspec.structs import replace
from websockets.sync.client import connect

from ivg_stream.bench.controls import make_control
from ivg_stream.bench.store import read_closing
from ivg_stream.common.errors import InputError
from ivg_stream.latency.specs import parse_latency
from ivg_stream.runtime.episode import Episode
from ivg_stream.runtime.record import as_record, read_record
from ivg_stream.runtime.replay import first_difference
from ivg_stream.users.events import Began, Directed
from ivg_stream.viewer.agreement import Round, agreements
from ivg_stream.viewer.library import Library
from ivg_stream.viewer.offers import Offers
from ivg_stream.viewer.people import load, open_episode, store
from ivg_stream.viewer.seats import Menu, Panel, UserSeat
from ivg_stream.viewer.study import Participant, Study, balanced_orders
from ivg_stream.worlds.home.tasks import load_task
from tests.recordings.films import MARKS, imported, write_film
from tests.viewer.support import begin, do_first_option, eventually, fetch, play_suite, seat, until, viewer

TOY = {"suite": "play", "case": "stir-once", "model": "oracle", "latency": "0s"}


def test_a_page_cannot_name_a_file_or_a_model_of_its_own(tmp_path):
    (model := tmp_path / "model.py").write_text(f"open({str(tmp_path / 'loaded')!r}, 'w')\nreply = print\n")
    (trace := tmp_path / "trace.csv").write_text("delay_ms\n100\n")
    with viewer(tmp_path / "runs", suites=[suite := play_suite(tmp_path)]) as url:
        for change, reason in (
            ({"model": f"{model}:reply"}, "unknown assistant"),
            ({"model": f"ws{url[4:]}"}, "unknown assistant"),
            ({"latency": f"1s + TRACE:{trace}"}, "a page cannot name one"),
            ({"suite": suite}, "unknown suite"),
            ({"part": "assistant", "persona": suite}, "unknown persona"),
            ({"part": 7}, "is damaged"),
        ):
            with seat(url, **TOY | change) as socket:
                assert reason in until(socket, "problem")["text"]
    assert not (tmp_path / "loaded").exists() and not (tmp_path / "runs").exists()


def test_only_what_was_offered_is_done_and_a_case_played_again_is_a_repeat(tmp_path):
    with viewer(tmp_path, suites=[play_suite(tmp_path)]) as url:
        for _ in range(2):
            with seat(url, **TOY | {"latency": "0.3s"}) as socket:
                begin(socket)
                socket.send("{")
                socket.send(json.dumps({"type": "do", "command": {"verb": "add", "target": "sugar"}}))
                do_first_option(socket, "pot")
                assert until(socket, "over")["ended"]["success"]
    records = [read_record(path) for path in sorted(tmp_path.glob("people/*/episodes/*/*"))]
    assert [record.started.setup.repeat for record in records] == [0, 1]
    assert all([each.command.verb for each in record.of(Began)] == ["stir"] for record in records)


def test_the_clock_goes_on_while_the_browser_reads_nothing(tmp_path):
    with (
        viewer(tmp_path, suites=[play_suite(tmp_path)]) as url,
        connect(f"ws{url[4:]}api/play", proxy=None, max_queue=1, close_timeout=0.1) as socket,
    ):
        socket.send(json.dumps(TOY | {"part": "assistant", "persona": "baseline"}))
        begin(socket)
        eventually(lambda: any(map(read_closing, tmp_path.glob("people/*/episodes/*/*"))))
    (path,) = tmp_path.glob("people/*/episodes/*/*")
    assert read_record(path).closed.status == "scored"


def person_in(root, suite, fits=lambda case: True):
    """A seat that is stepped by hand, so that a real world's episode takes no real time."""
    offers = Offers(suites=[suite])
    case = next(case for case in offers.suites[suite].cases if fits(case))
    opened = open_episode(root, offers.as_user("user", suite, case.id, "silent", "1s"))
    opened.writer.close()
    events, outbox = [], deque()
    chair = UserSeat(Episode(opened.setup), opened.conditions, parse_latency("1s"), events.extend, outbox)
    silent = make_control("silent", chair.episode)

    def tick():
        chair.open_tick(silent)
        chair.episode.close_tick()
        return outbox

    return chair, tick, events


@pytest.mark.parametrize("suite", ["kitchen", "phone", "home", "workshop"])
def test_a_task_can_be_won_from_the_menus_and_replays(tmp_path, suite):
    chair, tick, events = person_in(tmp_path, suite, lambda case: "plan_change" not in str(case.events))
    world = chair.episode.world
    while not chair.episode.ended:
        step = None if world.doing else world.plan()
        if step and step.verb not in ("wait", "look_at", "look_scan"):
            for thing in filter(None, (step.target, step.to, "field" * (suite == "phone"))):
                chair.touched.append(thing)
                tick()
            chair.orders.append(Directed(0, step))
        tick()
    chair.close()
    assert chair.episode.ended.success
    assert first_difference(as_record(events)) is None


def test_an_everyday_task_plays_its_prologue_and_gives_nothing_away(tmp_path):
    chair, tick, events = person_in(tmp_path, "everyday", lambda case: case.category == "finding")
    panels = [each for each in tick() if isinstance(each, Panel)]
    assert panels[0].prologue and not panels[0].moves
    while not chair.episode.ended:
        outbox = tick()
    chair.close()
    panels = [each for each in outbox if isinstance(each, Panel)]
    assert not panels[-1].prologue and not any(panel.goals for panel in panels)
    assert chair.episode.world.lost.isdisjoint(id for id, _, _ in panels[-1].things)
    assert any(as_record(events).of(Began)) and first_difference(as_record(events)) is None


def test_a_blind_user_gets_no_picture(tmp_path):
    offers = Offers(suites=["everyday"])
    case = next(case for case in offers.suites["everyday"].cases if load_task(case.task)[0].blind)
    chair, tick, _ = person_in(tmp_path, "everyday", lambda each: each == case)
    tick()
    assert chair.blind and chair.view is None


@pytest.mark.parametrize("count", range(2, 7))
def test_orders_are_balanced_by_place_and_by_neighbour(count):
    orders = balanced_orders(count)
    places = Counter(pair for order in orders for pair in enumerate(order))
    neighbours = Counter(pair for order in orders for pair in pairwise(order))
    assert (len(places), len(set(places.values()))) == (count * count, 1)
    assert (len(neighbours), len(set(neighbours.values()))) == (count * (count - 1), 1)


def test_a_study_keeps_its_design_and_serves_nothing_that_names_an_arm(tmp_path):
    offered = {"suites": [play_suite(tmp_path)], "models": ["oracle"], "latencies": ["0.5s", "6s"]}
    study = Study(Library(tmp_path), Offers(**offered), cases := ("stir-once", "long"))
    firsts = [study.assignment(study.enrol()) for _ in range(4)]
    assert len({(assignment.arm.name, assignment.case.id) for assignment in firsts}) == 4
    with pytest.raises(InputError, match="holds a study of oracle@0"):
        Study(Library(tmp_path), Offers(**offered), ("long",))
    with pytest.raises(InputError, match="2 to 6 arms"):
        Study(Library(tmp_path), Offers(models=["oracle"]), cases)
    with viewer(tmp_path, study=cases, **offered) as url:
        assert {fetch(url, f"/api/{name}")[0] for name in ("runs", "offers", "agreement")} == {404}
        skipping = json.dumps({"code": study.enrol(), "favourite": 0})
        assert b"not this participant's next step" in fetch(url, "/api/study", body=skipping)[1]


def test_a_study_of_a_recording_is_refused_before_anything_is_stored(tmp_path):
    imported(tmp_path, MARKS, "--video", write_film(tmp_path / "film.mp4"))
    offers = Offers(["oracle"], ["0s", "1s"], [str(tmp_path / "suite.yaml")])
    with pytest.raises(InputError, match="no part in a recording"):
        Study(Library(tmp_path), offers, ("film",))
    assert not (tmp_path / "people").exists()


def test_orders_are_balanced_among_those_who_finish(tmp_path):
    offers = Offers(suites=[play_suite(tmp_path)], models=["oracle", "silent", "nag"])
    study, chance, finished = Study(Library(tmp_path), offers, ("stir-once",)), random.Random(1), Counter()
    while finished.total() < 12:
        path = tmp_path / "people" / "study" / "participants" / f"{study.enrol()}.json"
        if chance.random() < 0.6:
            store(path, replace(participant := load(path, Participant), favourite=0))
            finished[participant.order] += 1
        elif chance.random() < 0.5:
            os.utime(path, (0, 0))
    assert list(finished.values()) == [2] * 6


def test_a_model_that_hangs_is_told_of_and_does_not_hold_up_the_result(tmp_path, monkeypatch):
    monkeypatch.setattr("ivg_stream.viewer.game.HUNG_MS", 300)
    (model := tmp_path / "model.py").write_text(
        "import anyio\nasync def reply(seen):\n    await anyio.sleep(3600)\n"
    )
    with (
        viewer(tmp_path, suites=[play_suite(tmp_path)], models=[f"{model}:reply"]) as url,
        seat(url, **TOY | {"model": f"{model}:reply"}) as socket,
    ):
        begin(socket)
        until(socket, "tick", lambda tick: tick["hung"])
        do_first_option(socket, "pot")
        assert until(socket, "over")["void"] == "the assistant never replied"


def test_a_menu_says_why_not_and_what_is_held_can_be_put_back(tmp_path):
    chair, tick, _ = person_in(tmp_path, "kitchen")

    def menu(thing):
        chair.touched.append(thing)
        return [each for each in tick() if isinstance(each, Menu)][-1]

    chair.orders.append(Directed(0, menu("onion_supply").options[0].command))
    while not (panel := [each for each in tick() if isinstance(each, Panel)][-1]).holding:
        pass
    assert panel.moves[0].label == "put the onion back"
    assert [reason for _, reason in menu("tomato_supply").obstacles] == ["I'm already holding the onion."]
    assert any(goal.startswith("the ") and "is on the plate, cut" in goal for goal in panel.goals)


def test_agreement_counts_only_pairs_that_both_tell_apart():
    def rounds(*rows):
        return [Round("arm", (mark,) * 5, liked, {"score": score}) for mark, liked, score in rows]

    people = [
        rounds((5, True, 1.0), (3, False, 0.5), (1, False, 0.7)),
        rounds((2, False, 0.9), (4, True, 0.1), (4, False, None)),
    ]
    found = {each.preference: (each.agreed.count, each.agreed.of, each.tied) for each in agreements(people)}
    assert found == {"favourite": (2, 3, 1), "mean mark": (2, 4, 1)}

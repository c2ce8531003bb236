"""Finding one's way about the pages, and what they do when things go wrong."""

import os
import re
import time

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from ivg_stream.bench.config import Arm
from ivg_stream.bench.manifest import RunStart
from ivg_stream.bench.store import RunFolder
from ivg_stream.runtime.setup import Timing
from ivg_stream.worlds.engine.goals import Goal
from tests.recordings.films import command, imported, write_film
from tests.viewer.clicks import press
from tests.viewer.support import api, eventually, indexed, make_run, viewer

ONE = {"cases": ("toy-2",), "personas": ("baseline",)}


def open_episode(page, url, arm=0):
    page.goto(f"{url}#/episode?run=toys&record={indexed(url, run='toys')['rows'][arm]['record']}")
    expect(page.locator("canvas[data-t]")).to_be_visible()


def test_filters_outlast_a_visit_and_bad_links_are_survived(page, open_viewer, tmp_path):
    make_run(tmp_path)
    url = open_viewer()
    page.goto(f"{url}#/run?run=toys&page=5&arm=oracle@4s")
    expect(page.locator(".pager")).to_contain_text("1 to 12 of 12")
    page.locator("a.cover").first.click()
    page.get_by_role("link", name="Episodes").click()
    expect(page.locator("[name=arm]")).to_have_value("oracle@4s")
    expect(page.locator(".legend")).to_contain_text("right but late")
    page.get_by_role("link", name="Report").click()
    expect(page.locator(".headline")).to_contain_text("oracle@0.1s helped most")
    page.goto(f"{url}#/episode?run=toys")
    expect(page.locator(".notice")).to_contain_text("names no episode")


def test_in_a_recording_the_keys_reach_every_mark_and_reply(page, open_viewer, tmp_path):
    marks = "start,end,kind\n5.04,9,spill\n20.04,22,wrong part\n"
    imported(tmp_path, marks, "--video", write_film(tmp_path / "film.mp4"))
    command("run", "--suite", tmp_path / "suite.yaml", "--model", "oracle", "--out", tmp_path / "runs/toys")
    open_episode(page, open_viewer())
    for key, clock in (("m", "4.0"), ("m", "19.0"), ("n", "21.0"), ("p", "6.0")):
        page.keyboard.press(key)
        expect(page.locator(".clock")).to_have_text(f"{clock} s / 30.1 s")


def test_keys_work_after_a_click_and_a_lost_picture_comes_back(page, open_viewer, tmp_path):
    make_run(tmp_path, **ONE)
    open_episode(page, open_viewer())
    press(page, "Next mistake")
    page.keyboard.press(" ")
    expect(page.locator(".toggle")).to_have_text("Pause")
    page.keyboard.press("End")
    expect(page.locator(".toggle")).to_have_text("Play")
    at_the_end = page.inner_text(".clock")
    page.focus("[name=speed]")
    page.keyboard.press("m")
    expect(page.locator(".clock")).not_to_have_text(at_the_end)

    page.route("**/api/picture*", lambda route: route.abort())
    page.keyboard.press(".")
    expect(page.get_by_role("alert")).to_contain_text("The viewer does not answer")
    page.unroute("**/api/picture*")
    expect(page.locator(".trouble")).to_be_hidden()
    page.faults[:] = [fault for fault in page.faults if "ERR_FAILED" not in fault]


def test_the_conversation_shows_what_was_cut_off_and_what_came_too_late(page, open_viewer, tmp_path):
    (model := tmp_path / "model.py").write_text(
        "def reply(seen):\n    return f'Keep on stirring for {seen.poll} more. This part is never said.'\n"
    )
    make_run(tmp_path, arms=(Arm(f"{model}:reply", "0.1s"), Arm(f"{model}:reply", "25s")), **ONE)
    open_episode(page, url := open_viewer())
    expect(page.locator(".log s").first).to_have_text("This part is never said.")
    open_episode(page, url, 1)
    expect(late := page.locator(".log li", has_text="arrived after the end")).to_have_class("ahead")
    page.keyboard.press("End")
    expect(late).not_to_have_class("ahead")


def test_an_open_record_is_dead_once_its_run_has_started_again(tmp_path):
    folder = RunFolder(make_run(tmp_path, arms=(Arm("silent"),), **ONE))
    (path,) = folder.path.glob("episodes/*/*")
    path.write_bytes(b"".join(path.read_bytes().splitlines(True)[:5]))
    os.utime(path, (time.time() - 5,) * 2)
    with viewer(folder.path.parent) as url:
        assert api(url, "run", run="toys")["rows"][0]["outcome"] == "running"
        manifest = folder.read_manifest()
        folder.write_manifest(replace(manifest, starts=(*manifest.starts, RunStart(1, 1))))
        assert api(url, "run", run="toys")["rows"][0]["outcome"] == "interrupted"


def test_the_phone_is_played_by_keyboard_and_its_drawn_buttons_and_can_be_given_up(page, open_viewer):
    url = open_viewer(suites=["phone"])
    page.goto(f"{url}#/play?model=silent")
    press(page, "Continue")
    expect(page.locator(".narrow")).not_to_contain_text("Help a person")
    expect(page.get_by_role("button", name="Start the clock")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".goals")).to_contain_text("The phone is locked")
    expect(page.get_by_role("button", name="Lock the phone")).to_be_visible()

    def pick(name, verb):
        expect(page.locator(".things button", has_text=name).first).to_be_attached()
        page.keyboard.press("f")
        page.keyboard.type(f"{name}\n")
        expect(page.locator(".menu")).to_contain_text(verb)

    for name in ("Settings", "Search"):
        pick(name, "Tap")
        page.keyboard.press("1")
    expect(page.locator(".things")).to_contain_text("keyboard")
    box = (canvas := page.locator("canvas")).bounding_box()
    canvas.click(position={"x": box["width"] / 2, "y": box["height"] * 0.8})
    expect(page.get_by_label("Words to type")).to_be_focused()
    page.keyboard.type("tulip482\n")
    expect(page.locator(".status")).to_contain_text(re.compile('Type "tulip482"'))
    page.keyboard.press("/")
    page.keyboard.press("Escape")
    expect(page.locator("[name=words]")).not_to_be_focused()
    canvas.click(position={"x": box["width"] / 2, "y": box["height"] * 0.975})
    expect(page.locator(".things")).not_to_contain_text("keyboard")
    press(page, "Give up")
    expect(page.locator(".outcome")).to_contain_text("gave up")


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        (Goal("held", "keys"), "the user is holding the keys"),
        (Goal("on", "keys", "chair_2"), "the keys are on chair 2"),
        (Goal("sitting", "chair_2"), "the user is sitting on chair 2"),
        (Goal("on", "glass", "desk", negated=True), "the glass is not on the desk"),
    ],
)
def test_a_goal_reads_as_a_person_would_say_it(goal, words):
    assert str(goal) == words


def test_a_growing_record_leaves_a_paused_conversation_where_it_was(page, open_viewer, tmp_path):
    (model := tmp_path / "model.py").write_text("def reply(seen):\n    return f'Line {seen.poll}.'\n")
    arms, timing = (Arm(f"{model}:reply", "0.1s"),), Timing(poll_ms=200)
    (path,) = make_run(tmp_path, arms=arms, timing=timing, **ONE).glob("episodes/*/*")
    lines = path.read_bytes().splitlines(True)
    path.write_bytes(b"".join(lines[: len(lines) // 2]))
    open_episode(page, open_viewer())
    page.keyboard.press("End")
    press(page, "Pause")
    log = page.locator(".log")
    eventually(lambda: log.evaluate("log => log.scrollTop") > 100)
    log.evaluate("log => (log.scrollTop = 20)")
    path.write_bytes(b"".join(lines))
    expect(page.locator(".pane-title")).to_contain_text("failure")
    assert log.evaluate("log => new Promise((done) => setTimeout(() => done(log.scrollTop), 200))") == 20

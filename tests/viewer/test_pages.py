"""The pages, in a real browser."""

import re
import subprocess

from playwright.sync_api import expect

from ivg_stream.bench.audit import replay_run
from ivg_stream.bench.config import Arm
from ivg_stream.bench.reports.summary import load_report
from ivg_stream.bench.videos import write_videos
from ivg_stream.runtime.record import read_record
from ivg_stream.users.events import Said
from ivg_stream.users.hearing.labels import read_lines
from tests.bench.running import toy_command
from tests.runtime.support import WARNING
from tests.viewer.clicks import colour, give_marks, press, stir
from tests.viewer.support import api, eventually, make_run, play_suite

MARKUP = "<img src=x onerror=alert(1)><b>Stir</b>"
RED, GREEN = 0, 1


def test_browsing_filters_episodes_and_names_a_damaged_record(page, open_viewer, tmp_path):
    run = make_run(tmp_path, repeats=2)
    broken = min(run.glob("episodes/oracle-0-1s-*/toy-0-baseline-0-*"))
    broken.write_bytes(b"not a record\n" + broken.read_bytes())
    open_viewer()
    page.get_by_role("link", name="toys").click()
    rows = page.locator("tbody tr")
    expect(rows).to_have_count(40)
    expect(page.locator(".notice")).to_contain_text(broken.name)
    page.keyboard.press("ArrowRight")
    expect(rows).to_have_count(8)

    report = load_report(run)
    late = [each for each in report.episodes if any(v.outcome == "late" for v in each.verdicts)]
    page.select_option("[name=verdict]", "late")
    expect(page.locator(".pager")).to_contain_text(f"1 to {len(late)} of {len(late)} episodes")
    page.select_option("[name=verdict]", "")
    for name, value in {
        "outcome": "failure",
        "case": "toy-1",
        "persona": "baseline",
        "arm": "oracle@4s",
    }.items():
        page.select_option(f"[name={name}]", value)
    page.reload()
    expect(rows).to_have_text([re.compile("toy-1.*baseline.*oracle@4s.*failure")] * 2)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_two_arms_replay_in_step_and_a_reply_opens(page, open_viewer, tmp_path):
    make_run(tmp_path, cases=("toy-2",), personas=("baseline",))
    open_viewer()
    page.get_by_role("link", name="toys").click()
    page.get_by_role("link", name="toy-2").first.click()
    page.select_option("[name=beside]", label="Beside oracle@4s")
    quick, slow = page.locator(".pane").nth(0), page.locator(".pane").nth(1)
    expect(slow.locator(".findings")).to_contain_text("right but late")
    expect(quick.locator(".findings")).to_contain_text("prevented")
    for lane in ("actions", "mistakes", "requests", "speech"):
        expect(quick.locator(f"[data-lane={lane}] .span").first).to_be_visible()

    page.keyboard.press("ArrowRight")
    expect(page.locator("canvas[data-t='1000']")).to_have_count(2)
    for key in ["ArrowRight"] * 2 + ["."] * 5:
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile(r"t=3\.5"))
    page.reload()
    expect(slow.locator("canvas")).to_have_attribute("data-t", "3500")
    expect(quick.locator("canvas[data-t]")).to_be_visible()
    assert (colour(quick.locator("canvas")), colour(slow.locator("canvas"))) == (GREEN, RED)
    page.keyboard.press(" ")
    expect(slow.locator(".status")).to_contain_text("Ended: wrong serve")

    quick.locator("[data-kind=assistant] button").first.click()
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".raw")).to_have_text(WARNING)
    expect(dialog.locator(".heard")).to_contain_text("avoid: add, sugar")
    expect(dialog.locator("img").last).to_have_js_property("naturalWidth", 64)


def test_a_misheard_line_is_corrected_and_exported_as_a_test_set(page, open_viewer, tmp_path):
    make_run(tmp_path, cases=("toy-2",), personas=("baseline",))
    open_viewer()
    page.get_by_role("link", name="toys").click()
    page.get_by_role("link", name="toy-2").first.click()
    page.keyboard.press("End")
    page.locator("[data-kind=assistant] button").first.click()
    page.get_by_text("Misheard?").click()
    for act in ("ask", "do"):
        page.select_option("[name=act]", act)
        page.select_option("[name=thing]", "sugar")
        with page.expect_response("**/api/correction"):
            page.get_by_role("button", name="Save").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export all 1 as").click()
    (line,) = read_lines(download.value.path())
    assert (line.text, line.need, line.never) == (WARNING, ("do:sugar",), ("avoid",))


def test_a_models_markup_stays_text_and_a_kept_video_is_used(page, open_viewer, tmp_path):
    (model := tmp_path / "model.py").write_text(f"def reply(observation):\n    return {MARKUP!r}\n")
    run = make_run(tmp_path, arms=(Arm(f"{model}:reply", "0.1s", name=MARKUP),), limit=1)
    list(write_videos(run, "all"))
    open_viewer()
    page.get_by_role("link", name="toys").click()
    page.locator("a.cover").click()
    expect(page.locator(".pane-title h2")).to_have_text(MARKUP)
    page.keyboard.press("ArrowRight")
    if page.evaluate("document.createElement('video').canPlayType('video/mp4; codecs=\"avc1.42E01E\"')"):
        expect(page.locator("video")).to_have_js_property("currentTime", 1.01)
    page.locator("[data-kind=assistant] button").first.click()
    expect(page.locator("blockquote")).to_have_text(MARKUP)
    expect(page.locator("main b, img[src=x]")).to_have_count(0)


def test_live_follows_a_run_which_goes_on_without_the_browser(page, open_viewer, tmp_path):
    out, gate = tmp_path / "runs" / "going", tmp_path / "gate"
    # The model holds the virtual clock at 3 s until the test has seen the episode in progress.
    (model := tmp_path / "model.py").write_text(
        "import os, time\n"
        "def reply(observation):\n"
        f"    while observation.t_ms >= 3000 and not os.path.exists({str(gate)!r}):\n"
        "        time.sleep(0.05)\n"
        "    return 'Keep going.' if observation.poll == 0 else ''\n"
    )
    arguments = ["--model", f"{model}:reply", "--latency", "0.1s", "--case", "toy-3", "--limit", "1"]
    with subprocess.Popen(toy_command(tmp_path, out, *arguments), stdout=subprocess.DEVNULL) as run:
        try:
            url = open_viewer()
            page.get_by_role("link", name="going").click()
            page.get_by_role("link", name="Watch live").click()
            expect(page.locator(".pane-title")).to_contain_text("running")
            expect(page.locator(".log")).to_contain_text("Keep going.")
            expect(page.locator(".status")).to_contain_text("Mistake showing")
            expect(page.get_by_role("button", name="Next mistake")).to_be_enabled()
            live = page.get_by_role("button", name="Live")
            press(page, "Pause")
            expect(live).to_have_attribute("aria-pressed", "false")
            expect(page.locator(".live-note")).to_contain_text("stopped following")
            press(page, "Play")
            expect(live).to_have_attribute("aria-pressed", "true")
            eventually(lambda: colour(page.locator("canvas[data-t]")) == RED)
        finally:
            gate.touch()
        expect(page.locator(".pane-title")).to_contain_text("failure")
        expect(page.locator(".live-note")).to_contain_text("No episode is going on")
    assert run.returncode == 0
    assert [row["outcome"] for row in api(url, "run", run="going")["rows"]] == ["failure"]


def test_a_person_plays_the_user_hears_advice_and_rates_it(page, open_viewer, tmp_path):
    (model := tmp_path / "model.py").write_text(
        "def reply(observation):\n"
        "    return 'Stir the pot.' if [line.speaker for line in observation.conversation] == ['user'] else ''\n"
    )
    page.add_init_script("window.spoken = []; speechSynthesis.speak = (line) => spoken.push(line.text)")
    open_viewer(suites=[play_suite(tmp_path)], models=[f"{model}:reply"])
    page.get_by_role("link", name="Play", exact=True).first.click()
    page.fill("[name=latency]", "soon")
    press(page, "Continue")
    expect(page.locator(".notice")).to_contain_text("'soon'")
    page.fill("[name=latency]", "0.2s")
    page.select_option("[name=case]", "long")
    press(page, "Continue")
    press(page, "Start the clock")
    page.fill("[name=words]", "What now?")
    page.keyboard.press("Enter")
    expect(page.locator("[data-kind=assistant]")).to_contain_text("Stir the pot.")
    assert page.evaluate("spoken") == ["Stir the pot."]
    expect(page.locator("[name=words]")).not_to_be_focused()

    page.get_by_role("link", name="Play", exact=True).click()
    expect(page.locator(".notice")).to_contain_text("You left an episode")
    page.select_option("[name=case]", "stir-once")
    press(page, "Continue")
    stir(page)
    assert page.asked == ["confirm"]
    page.get_by_role("link", name="Watch the replay").click()
    expect(page.locator(".pane-title")).to_contain_text("a person as the user")
    give_marks(page, 4)
    expect(page.locator(".findings")).to_contain_text("Conciseness 4")

    (won,) = tmp_path.glob("runs/people/*/episodes/*/stir-once-*")
    assert [fault for _, fault in replay_run(won.parents[2])] == [None]
    assert load_report(won.parents[2]).run.user == "person"
    (left,) = map(read_record, tmp_path.glob("runs/people/*/episodes/*/long-*"))
    assert (left.closed.status, [line.text for line in left.of(Said)]) == ("void", ["What now?"])


def test_a_person_plays_the_assistant_and_prevents_a_mistake(page, open_viewer, tmp_path):
    open_viewer(suites=[play_suite(tmp_path)])
    page.get_by_role("link", name="Play", exact=True).first.click()
    page.get_by_text("Play as the assistant").click()
    page.select_option("[name=case]", "needs-a-warning")
    page.select_option("[name=persona]", "credulous_expert")
    press(page, "Continue")
    press(page, "Start the clock")
    eventually(lambda: colour(page.locator("canvas[data-t]")) == RED)
    page.keyboard.type(f"{WARNING}\n")
    page.get_by_role("link", name="Watch the replay").click()
    expect(page.locator(".pane-title")).to_contain_text("a person as the assistant")
    expect(page.locator(".findings")).to_contain_text("prevented")
    (run,) = tmp_path.glob("runs/people/*")
    assert [fault for _, fault in replay_run(run)] == [None]
    assert [each.success for each in load_report(run).episodes] == [True]


def test_a_study_is_blind_resumes_and_is_reported(page, open_viewer, tmp_path):
    received = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda data: received.append(str(data))))
    open_viewer(suites=[play_suite(tmp_path)], models=["oracle", "silent"], study=("stir-once",))
    page.get_by_role("button", name="Take part").dblclick()
    expect(page.locator(".brand")).not_to_have_attribute("href", "#/")
    press(page, "Continue")
    press(page, "Start the clock")
    expect(page.locator("canvas[data-t]")).to_be_visible()
    page.reload()
    assert page.asked == ["beforeunload"]
    for mark in (5, 2):
        press(page, "Continue")
        stir(page)
        page.reload()
        give_marks(page, mark)
    press(page, "Assistant A")
    expect(page.get_by_role("heading", name="Thank you")).to_be_visible()
    assert received
    assert not re.search("oracle|silent", " ".join(received))

    open_viewer()
    page.get_by_role("link", name="Study", exact=True).click()
    expect(page.get_by_role("row", name="oracle@0s").first.get_by_role("cell")).to_have_text(
        ["oracle@0s", "1 of 1", "1", *["5.0"] * 5]
    )
    expect(page.get_by_role("row", name="silent@0s").first).to_contain_text("2.0")
    expect(page.locator(".heading")).to_contain_text("1 of 1 participant")
    expect(page.locator(".notice")).to_contain_text("not yet balanced")
    expect(page.get_by_role("row", name="oracle@0s").last.get_by_role("cell")).to_have_text(
        ["oracle@0s", "1", "0"]
    )

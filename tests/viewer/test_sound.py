from ivg_stream.bench.config import Arm
from tests.viewer.clicks import press
from tests.viewer.support import eventually, make_run

SOUND = "(() => { const a = document.querySelector('audio'); return [a.paused, 1000 * a.currentTime]; })()"
APART = "Math.abs(1000 * document.querySelector('audio').currentTime - document.querySelector('[type=range]').value)"


def test_the_sound_of_a_voice_episode_follows_the_picture(page, open_viewer, tmp_path):
    run = make_run(tmp_path, arms=(Arm("oracle", "9s"),), voice=True, cases=("toy-3",), limit=1)
    record = next(run.glob("episodes/*/*.jsonl"))
    page.goto(f"{open_viewer()}#/episode?run=toys&record={record.parent.name}/{record.name}&t=1.5")
    page.get_by_role("button", name="Mute").wait_for()
    press(page, "Play")
    eventually(lambda: page.evaluate(SOUND)[1] > 1600 and page.evaluate(APART) < 200)
    page.keyboard.press(" ")
    eventually(lambda: page.evaluate(SOUND)[0])

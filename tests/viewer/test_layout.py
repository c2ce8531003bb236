"""Every page fits a phone, a laptop and a desk, in light and dark, and the keyboard reaches all of it."""

import shutil

import pytest
from playwright.sync_api import expect

from ivg_stream.bench.config import Arm
from ivg_stream.bench.submissions.leaderboard import build_leaderboard
from ivg_stream.bench.submissions.verifying import verify_archive
from tests.formats.test_result_formats import V1
from tests.viewer.clicks import press
from tests.viewer.support import indexed, make_run, play_suite

WIDTHS = (320, 390, 1280, 1920)
SPILLS = """[document.documentElement, ...document.querySelectorAll(".scroll, .card, dialog")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.className || each.tagName)"""
PAPER = "getComputedStyle(document.body).backgroundColor"
UNREACHABLE = """[...document.querySelectorAll("a[href], button, input, select, summary")]
    .filter((each) => each.tabIndex < 0 || !(each.textContent || each.ariaLabel || each.labels?.length)).length"""


def check(page):
    papers = set()
    for width, scheme in zip(WIDTHS, ("light", "dark") * 2, strict=True):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(SPILLS) == [], (page.url, width)
        papers.add(page.evaluate(PAPER))
    assert len(papers) == 2 and page.evaluate(UNREACHABLE) == 0


@pytest.fixture
def url(open_viewer, tmp_path):
    arms = Arm("oracle", "0.1s"), Arm("oracle", "4s", "a name that goes on " * 4), Arm("nag", "0.1s")
    make_run(tmp_path, arms=arms, limit=3)
    return open_viewer(suites=[play_suite(tmp_path)])


def test_the_viewers_pages(page, url):
    for address, ready in (
        ("", ".run"),
        ("run?run=toys", ".legend span"),
        ("live?run=toys", "canvas[data-t]"),
    ):
        page.goto(f"{url}#/{address}")
        expect(page.locator(ready).first).to_be_visible()
        check(page)
    first, second, *_ = (row["record"] for row in indexed(url, run="toys")["rows"])
    page.goto(f"{url}#/episode?run=toys&record={first}&beside={second}")
    expect(page.locator("canvas[data-t]")).to_have_count(2)
    check(page)
    for width, gap in ((1280, 0), (390, 450)):
        page.set_viewport_size({"width": width, "height": 800})
        upper, lower = (each.bounding_box()["y"] for each in page.locator(".screen").all())
        assert lower - upper <= gap
    page.locator("[data-kind=assistant] button").first.press("Enter")
    expect(page.locator("dialog .raw")).to_be_visible()
    check(page)
    page.goto(f"{url}#/play?case=long")
    for step, ready in (
        ("", "form.setup"),
        ("Continue", ".narrow"),
        ("Start the clock", ".things"),
        ("Give up", ".rating"),
    ):
        if step:
            press(page, step)
        expect(page.locator(ready)).to_be_visible()
        check(page)


def test_the_report_and_the_leaderboard(page, url, tmp_path):
    page.goto(f"{url}api/report?run=toys")
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    check(page)
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("[...document.images].every((each) => each.naturalWidth < 1.2 * each.width)")
    page.goto(build_leaderboard([verify_archive(V1 / "submission.zip")], tmp_path).as_uri())
    expect(page.locator("tbody tr")).not_to_have_count(0)
    check(page)


def test_a_studys_pages(page, open_viewer, tmp_path):
    shutil.copytree(V1 / "study", tmp_path / "runs")
    page.goto(f"{open_viewer()}#/study")
    expect(page.get_by_role("heading", name="Was it fair?")).to_be_visible()
    check(page)
    open_viewer(
        suites=[str(V1 / "suite.yaml")], models=["oracle", "silent"], latencies=["1s"], study=("salad",)
    )
    for step in ("Take part", "Continue"):
        expect(page.get_by_role("button", name=step)).to_be_visible()
        check(page)
        page.get_by_role("button", name=step).press("Enter")
    expect(page.get_by_role("button", name="Start the clock")).to_be_focused()

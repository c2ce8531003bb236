"""A CSV of marks, in the ways that people save one."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ivg_stream.common.errors import InputError
from ivg_stream.recordings.importing.annotations import Annotations, Hints
from ivg_stream.recordings.importing.sheets import read_sheet
from tests.recordings.films import imported, marks_of, write_film

CLEAN = "start,end,kind\n4.5,8,spill\n62,64.25,wrong_part\n"
MEANT = [("spill", 4.5, 8), ("wrong_part", 62, 64.25)]


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    return write_film(tmp_path_factory.mktemp("film") / "film.mp4", 70)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r").upper(),
        "sep=;\nStart;End;Kind\n4,5;8;Spill\n62;64,25;Wrong part\n",
        'start,end,kind\n"4,5",8,spill\n62,"64,25",wrong-part',
        "Mistakes, from start to end\n,,\n\nstart , end , kind\n\n4.5, 8, spill\n,,\n62, 64.25, wrong part\n\n\n",
        '"Take 2\nstart,end,kind\n4.5,8,spill\n62,64.25,wrong part\n'.replace("2\n", '2"\n', 1),
        "start,end,kind\n0:04.5,8,spill\n1:02,00:01:04.250,wrong part\n",
        "start;end;kind\n00:00:04,500;0:08;spill\n62;1:04,25;wrong part\n",
        "start,end,kind\n12:00:04.5 AM,12:00:08 AM,spill\n62 s,64250ms,wrong part\n",
        "kind,end,start,who\nwrong part,64.25,62,me\nspill,8,4.5,me\n",
        ",start_ms,end_ms,label\n0,4500,8000,spill\n1,62000,64250,wrong part\n",
        "Start time (s),End time (s),Mistake type,,\n4.5,8,spill,,\n62,64.25,wrong part,,\n",
        "startTime,duration,type\n4.5,3.5,spill\n62,2.25,wrong part\n",
        "| start | end | kind |\n|---|---|---|\n| 4.5 | 8 | spill |\n| 62 | 64.25 | wrong part |\n",
        "start,end,kind\n4.5,8,spill\nstart,end,kind\n62,64.25,wrong part\nTotal,,2\n",
        CLEAN.replace("spill", "ｓｐｉｌｌ."),
        "4.5,8,spill\n62,64.25,wrong part\n",
    ],
)
def test_it_reads_the_same(tmp_path, film, saved):
    [case], _ = imported(tmp_path, saved, "--video", film)
    assert (case.id, marks_of(case), list(case.recording.flags)) == ("film", MEANT, ["spill", "wrong_part"])


@pytest.mark.parametrize(
    ("saved", "options"),
    [
        ("start,end,kind\n4500,8000,spill\n62000,64250,wrong part", ("--unit", "ms")),
        ("start,end,kind\n90,160,spill\n1240,1285,wrong part", ("--unit", "frames", "--frame-rate", 20)),
        ("start frame,end frame,kind\n90,160,spill\n1240,1285,wrong part", ("--frame-rate", 20)),
        ("start,end,kind\n0:00:04:10,8,spill\n62,0:01:04:05,wrong part", ("--frame-rate", 20)),
    ],
)
def test_a_doubtful_unit_is_asked_for_and_then_used(tmp_path, film, saved, options):
    with pytest.raises(InputError, match=options[0]):
        imported(tmp_path, saved, "--video", film)
    assert marks_of(imported(tmp_path, saved, "--video", film, *options)[0][0]) == MEANT


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("8,4,spill", "line 2: it ends at 4 s, before"),
        ("4,,spill", "line 2 has no end"),
        ("4,soon,spill", "line 2: 'soon' is not a time"),
        ("1:75,2:00,spill", "'1:75' is not a time"),
        ("-1,2,spill", "'-1' is not a time"),
        ("nan,inf,spill", "'nan' is not a time"),
        ('"4,500","8,000",spill', "thousands or decimals"),
        ("4,5,8,5,spill", "more cells than the header"),
        ('4,8,"spill\n9,10,drop', "never closed"),
        ("4,4,spill", "--deadline"),
        ("4:00:00,4:05:00,spill", "beyond the video, which lasts 70"),
        ("1,2,a\n" * 2001, "up to 2,000 marks"),
    ],
    ids=lambda each: each[:20],
)
def test_a_slip_is_named_and_nothing_is_written(tmp_path, film, rows, cause):
    with pytest.raises(InputError, match=cause):
        imported(tmp_path, f"start,end,kind\n{rows}\n", "--video", film)
    assert not (tmp_path / "suite.yaml").exists()


def test_a_folder_of_videos_shares_its_flags_and_says_what_has_no_partner(tmp_path, film):
    for name in ("A.MP4", "day/b.mov", "clean.mp4", "stray.mp4"):
        (path := tmp_path / "videos" / name).parent.mkdir(exist_ok=True)
        path.write_bytes(film.read_bytes())
    sheet = "video,start,end,kind,note\na.mp4,1,2,spill,Milk\nb,3,4,drop,\nb,,,step,Lift it\nclean,,,,\ngone,1,2,drop,"
    cases, said = imported(tmp_path, sheet, "--video", tmp_path / "videos", "--task", "Move house")
    assert {case.id: marks_of(case) for case in cases} == {
        "a": [("spill", 1, 2)],
        "b": [("drop", 3, 4)],
        "clean": [],
    }
    assert {(case.task, *case.recording.flags) for case in cases} == {("Move house", "drop", "spill")}
    assert [step.text for step in cases[1].recording.steps] == ["Lift it"]
    assert "Skipped 1 recording with no video" in said and "Skipped 1 video that" in said


def read(text):
    read_sheet(text, "film", Hints(), found := Annotations())
    return [(mark.start, mark.end) for _, mark in found.videos["film"].marks]


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.integers(0, 2_000_000), min_size=2, max_size=2).map(sorted),
    st.sampled_from(",;\t"),
    st.data(),
)
def test_any_time_reads_alike_as_seconds_or_a_clock_time(centiseconds, separator, data):
    def spelt(cs):
        seconds = f"{cs % 6000 / 100:05.2f}"
        forms = [f"{cs / 100}", f"{cs // 6000}:{seconds}", f"{cs // 360_000}:{cs // 6000 % 60:02}:{seconds}"]
        return data.draw(st.sampled_from(forms)).replace(".", "," if separator == ";" else ".")

    text = "\n".join(map(separator.join, [("start", "end", "kind"), (*map(spelt, centiseconds), "spill")]))
    assert read(text) == [tuple(cs / 100 for cs in centiseconds)]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text('019:.,;"\n -es\x00²٣', max_size=30))
def test_any_rows_are_read_or_refused(rows):
    with contextlib.suppress(InputError):
        assert all(0 <= start <= end for start, end in read(f"start,end,kind\n{rows}"))

"""Data sets and annotation tools. Each sample is made up, in its format's layout."""

import contextlib
import json
import lzma
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ivg_stream.common.errors import InputError
from ivg_stream.recordings.importing.annotations import Hints
from ivg_stream.recordings.importing.suite import Import, import_suite
from tests.recordings.films import command, imported, marks_of, write_film


def cooked(id, *steps):
    fields = ("description", "start_time", "end_time", "errors")
    return {"recording_id": id, "step_annotations": [dict(zip(fields, step, strict=False)) for step in steps]}


def region(id, start, end, label):
    value = {"ranges": [{"start": start, "end": end}], "timelinelabels": [label]}
    return {"id": id, "type": "timelinelabels", "value": value}


def action(start, verdict, why="none"):
    attributes = {
        "Action Correctness": verdict,
        "Incorrect Action Explanation": why,
        "Verb": "turn",
        "Noun": "dial",
    }
    return {"label": "Fine grained action", "start": start, "end": start + 2.5, "attributes": attributes}


def tier(name, *annotations):
    body = "".join(
        f'<ANNOTATION><{tag} ANNOTATION_ID="{name}{at}" {links}><ANNOTATION_VALUE>{value}</ANNOTATION_VALUE></{tag}>'
        "</ANNOTATION>"
        for at, (tag, links, value) in enumerate(annotations)
    )
    return f'<TIER TIER_ID="{name}">{body}</TIER>'


def aligned(start, end, value):
    return "ALIGNABLE_ANNOTATION", f'TIME_SLOT_REF1="t{start}" TIME_SLOT_REF2="t{end}"', value


COOKING = json.dumps([
    cooked("1_7", ("Stir -Stir the tea", 1, 5, [{"tag": "Order Error", "description": "Before pouring"},
                                              {"tag": "Timing Error", "description": "Stir -Stir for ages"}]),
           ("Pour-Pour the water", 6, 9), ("add-1 tsp sugar", -1.0, -1.0, [{"tag": "Missing Step"}])),
    cooked("1_70", ("Stir -Stir the tea", 7, 9), ("Pour-Pour the water", 1, 3), ("add-1 tsp sugar", 4, 6)),
])  # fmt: skip
COOKING_CSV = (
    "recording_id,step_id,start_time,end_time,description,has_errors,Order Error,error_description,"
    "Timing Error,error_description\n1_7,2,1.0,5.0,Stir-Stir the tea,True,1,Early,1,None\n"
    "1_7,1,6.0,9.0,Pour-Pour the water,False,0,None,0,None\n"
)
QUALCOMM = "\n".join(
    json.dumps({
        "video_id": id, "output_timestamps": [1, 4, 9, 9, 15],
        "output_texts": ["Pour the water.", "You spilled the water.", "Good.", "Stir.", "Done."],
        "output_types": ["instruction", "feedback_mistake_technique_error", "success", "instruction", "finish_all"],
    })
    for id in ("2_1", "2_2")
)  # fmt: skip
HOLOASSIST = json.dumps([{
    "video_name": "z01-radio", "taskType": "tune a radio",
    "events": [action(1, "Correct Action"), action(4, "Wrong Action, corrected by student", "Wrong dial"),
               action(9, "otherwise"), {"label": "Conversation", "start": 5, "end": 6, "attributes": {}}],
}])  # fmt: skip
ASSEMBLY = "30,90,attach,wheel,base,correct\n120,195,attach,roof,cab,mistake,worng order\n"
LABEL_STUDIO = json.dumps([{
    "data": {"video": "/data/upload/3/0a1b2c3d-my%20film.mp4"},
    "annotations": [
        {"was_cancelled": True, "result": [region("x", 1, 2, "Drop")]},
        {"result": [region("a", 97, 156, "Spill"), {"id": "a", "type": "choices", "value": {"choices": ["Milk"]}},
                    region("b", 200, None, "Spill")]},
    ],
}])  # fmt: skip
ELAN = (
    '<?xml version="1.0" encoding="UTF-8"?><ANNOTATION_DOCUMENT><HEADER><MEDIA_DESCRIPTOR TIME_ORIGIN="1000" '
    'MEDIA_URL="file:///C:/work/film.mp4" MIME_TYPE="video/mp4"/></HEADER><TIME_ORDER>'
    '<TIME_SLOT TIME_SLOT_ID="t1" TIME_VALUE="3000"/><TIME_SLOT TIME_SLOT_ID="t2" TIME_VALUE="5500"/>'
    '<TIME_SLOT TIME_SLOT_ID="t3"/></TIME_ORDER>'
    + tier("why", ("REF_ANNOTATION", 'ANNOTATION_REF="slips0"', "Milk"))
    + tier("slips", aligned(1, 2, "spill"), aligned(2, 3, "drop"))
    + tier("speech", aligned(1, 2, "oh dear"))
    + tier("Steps", aligned(1, 2, "Pour the milk"))
    + "</ANNOTATION_DOCUMENT>"
)
ELAN_ROWS = "mistakes\t\t00:00:04.000\t4.0\t00:00:06.500\t6.5\t00:00:02.500\t2.5\tspill: Milk\n"
ELAN_COLUMNS = (
    "Begin Time - ss.msec\tEnd Time - ss.msec\tErrors\tspeech\n4.0\t6.5\tspill: Milk\t\n7.0\t8.0\t\toh\n"
)
VTT = "\ufeffWEBVTT\n\nNOTE 1 --> 2\n\nSTYLE\n::cue {}\n\none\n00:04.000 --> 00:06.500 line:0\n<v Me>[Spill] Milk\n"
SRT = "1\r\n00:00:04,000 --> 00:00:06,500\r\n<i>Spill:</i>\r\nMilk\r\n"
SRT += "2\r\n00:00:01,000 --> 00:00:03,000\r\nStep: Pour\r\n"
SPILL = ("spill", 4, 6.5, "Milk")


@pytest.mark.parametrize(
    ("text", "options", "id", "mark", "said"),
    [
        (
            COOKING,
            (),
            "1_7",
            ("order_error", 1, 5, "Before pouring"),
            "1 step with no time, tagged Missing Step",
        ),
        (COOKING_CSV, (), "1_7", ("order_error", 1, 5, "Early"), "2 marked mistakes"),
        (QUALCOMM, (), "2_1", ("technique_error", 4, 9, "You spilled the water."), "when its step does"),
        (HOLOASSIST, (), "z01-radio", ("wrong_action", 4, 6.5, "Wrong dial"), "1 action labelled neither"),
        (ASSEMBLY, (), "marks", ("wrong_order", 4, 6.5, "attach roof cab"), "1 marked mistake "),
        (LABEL_STUDIO, ("--frame-rate", 24), "my film", SPILL, "1 region with no start or no end"),
        (ELAN, ("--only", "Slips"), "film", SPILL, "1 annotation on the tier 'speech'"),
        (ELAN_ROWS, (), "marks", SPILL, "as ELAN"),
        ("default\t4000\t6500\t2500\tspill: Milk\n", (), "marks", SPILL, "as ELAN"),
        (ELAN_COLUMNS, (), "marks", SPILL, "1 marked mistake "),
        (VTT, (), "marks", SPILL, "1 marked mistake "),
        (SRT, (), "marks", SPILL, "1 briefed step"),
    ],
    ids=range(12),
)
def test_each_format_is_known_by_what_is_in_it(tmp_path, text, options, id, mark, said):
    cases, account = imported(tmp_path, text, *options, name="marks.txt")
    first = cases[0].recording.marks[0]
    assert (cases[0].id, (first.kind, first.start, first.end, first.text)) == (id, mark)
    assert said in account


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LABEL_STUDIO, "24 unless you set it.*--frame-rate"),
        (ELAN, "--only with 'why', 'slips' or 'speech'"),
        (ELAN[:-9], "not a valid ELAN file"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><ANNOTATION_DOCUMENT/>', "DOCTYPE"),
        (COOKING[:-9], "malformed|truncated"),
        ('{"annotations": [], "data": {"a": ' + "[" * 100_000, "nested too deeply"),
        (SRT.replace("06,500", "6,5"), "line 2: write its times"),
        ('[{"a": 1}]', "not the JSON of"),
        ("PAR1", "JSON Lines"),
        ("Dear diary", "no known format"),
        ("\n", "empty"),
    ],
    ids=range(11),
)
def test_doubt_and_damage_get_a_message(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        imported(tmp_path, text)


def test_a_briefing_gives_no_mistake_away(tmp_path):
    names = {"1_7": {"activity_name": "Tea", "steps": []}}
    (tmp_path / "complete_step_annotations.json").write_text(json.dumps(names))
    (faulty, clean), _ = imported(tmp_path, COOKING, name="error_annotations.json")
    assert [step.text for step in faulty.recording.steps] == [
        "Pour the water",
        "Add 1 tsp sugar",
        "Stir the tea",
    ]
    assert faulty.recording.flags == clean.recording.flags
    shown = command("cases", "show", "1_7", "--suite", tmp_path / "suite.yaml")
    assert "# Make this recipe: Tea. The steps:\n#   1. Pour the water.\n#   2. Add 1 tsp sugar.\n" in shown
    [case], _ = imported(tmp_path, VTT.replace("[Spill] Milk", "He pours the milk on the table"))
    assert list(case.recording.flags) == ["mistake"]


def test_a_data_sets_videos_are_found_under_its_own_names(tmp_path):
    for name in (
        "1_7_360p.mp4",
        "1_70_360p.mp4",
        "z01-radio/Export_py/Video_a.mp4",
        "z01-radio/Export_py/b.mp4",
    ):
        (path := tmp_path / "videos" / name).parent.mkdir(exist_ok=True, parents=True)
        write_film(path, 9)
    videos = ("--video", tmp_path / "videos")
    cases, _ = imported(tmp_path, COOKING, *videos)
    assert [case.recording.video.rpartition("/")[2] for case in cases] == ["1_7_360p.mp4", "1_70_360p.mp4"]
    [case], _ = imported(tmp_path, COOKING, "--video", path, "--case", "1_7", "--only", "Timing Error")
    assert marks_of(case) == [("timing_error", 1, 5)]
    with pytest.raises(InputError, match="--match"):
        imported(tmp_path, HOLOASSIST, *videos)
    assert imported(tmp_path, HOLOASSIST, *videos, "--match", "Video_*")[0][0].recording.video.endswith(
        "_a.mp4"
    )


SAMPLES = [
    COOKING,
    COOKING_CSV,
    QUALCOMM,
    HOLOASSIST,
    ASSEMBLY,
    LABEL_STUDIO,
    ELAN,
    ELAN_ROWS,
    ELAN_COLUMNS,
    VTT,
    SRT,
]


@settings(derandomize=True, deadline=None, max_examples=600)
@given(
    st.sampled_from(SAMPLES),
    st.integers(0, 999),
    st.integers(0, 12),
    st.sampled_from([*'-9"\n\t,', "", "e999"]),
)
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, text, place, length, stray):
    at = len(text) * place // 1000
    (path := tmp_path_factory.getbasetemp() / "damaged").write_bytes(
        (text[:at] + stray + text[at + length :]).encode()
    )
    with contextlib.suppress(InputError):
        suite, _ = import_suite(
            Import(path, path, hints=Hints(frame_rate=24, only=("slips",) * (text is ELAN)))
        )
        assert all(0 <= mark.start < mark.end for case in suite.cases for mark in case.recording.marks)


def test_all_of_captaincook4d_is_imported_or_accounted_for(tmp_path):
    packed = Path(__file__).with_name("captaincook4d") / "error_annotations.json.xz"
    cases, said = imported(tmp_path, lzma.decompress(packed.read_bytes()))
    assert len(cases) == 384 and cases[0].id == "1_7"
    assert Counter(mark.kind for case in cases for mark in case.recording.marks) == {
        "order_error": 795, "technique_error": 502, "preparation_error": 410, "measurement_error": 331,
        "missing_step": 285 - 281, "timing_error": 177, "temperature_error": 66, "other": 8,
    }  # fmt: skip
    assert (
        "281 steps with no time, tagged Missing Step" in said and "6 steps with no time and no error" in said
    )
    assert len({tuple(step.text for step in case.recording.steps) for case in cases}) == 24

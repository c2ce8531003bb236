import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ivg_stream.common.errors import InputError
from ivg_stream.common.files import parse_yaml, read_yaml
from ivg_stream.common.text import for_terminal
from ivg_stream.worlds.cases import Suite

CLEAN = "name: café\nnewest_frames: 2\ncases:\n  - id: a\n    world: kitchen\n    task: caprese\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        f"```yaml\nMy lunch suite\n\n{CLEAN}    layout:\n```\n".encode(),
        CLEAN.replace("  ", "\t").replace(": ", ":\xa0").encode(),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n\r\n").encode(),
        CLEAN.replace("newest_frames", "Newest Frames").replace("task", "TASK").encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, data):
    (path := tmp_path / "suite.yaml").write_bytes(data)
    assert read_yaml(path, Suite) == parse_yaml(CLEAN, Suite, "clean")


def test_only_plain_decimals_are_numbers():
    read = parse_yaml("[10:30, 007, 0x1F, 1_000, 2026-03-01, 12, -0.5, 0]", list[str | int | float], "list")
    assert read == ["10:30", "007", "0x1F", "1_000", "2026-03-01", 12, -0.5, 0]


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("task", "tsk"), r"line 6 at cases\[0\]: .*unknown field `tsk`"),
        (CLEAN.replace(": 2", ": many"), "line 2 at newest_frames"),
        (CLEAN + "name: again\n", "line 7: 'name' is given twice"),
        ("cases: [", "not valid YAML"),
        ("", "empty"),
        ("[" * 40, "nested deeper"),
        (BOMB, "limit of 1,000,000"),
        ("a: &a [*a]", "alias"),
        ("a: !!python/object/apply:os.getcwd []", "not valid YAML"),
    ],
)
def test_a_bad_file_gets_its_name_the_place_and_the_cause(text, message):
    with pytest.raises(InputError, match=f"suite.yaml.*{message}"):
        parse_yaml(text, Suite, "suite.yaml")


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.integers(0, len(CLEAN)), st.text(st.sampled_from(":-[]{}&*!|>'\"\n \t1a#\x00?"), max_size=6))
def test_any_damage_reads_as_a_suite_or_is_an_input_error(place, junk):
    try:
        assert parse_yaml(CLEAN[:place] + junk + CLEAN[place:], Suite, "suite.yaml").cases
    except InputError as error:
        assert str(error).startswith("suite.yaml")


def test_control_characters_are_shown_and_not_obeyed():
    assert for_terminal("a\x1b[2J\nb\u202e") == r"a\x1b[2J b\u202e"

import pytest

from ivg_stream.users.hearing.references import resolve
from ivg_stream.worlds.language import Percept
from tests.users.hearing.support import HOME, PHONE, only

ROOM = [
    Percept("table", "table", place="kitchen", distance=2),
    Percept("red mug", "mug", ("red",), where="table", place="kitchen", bearing=-30, distance=2),
    Percept("blue mug", "mug", ("blue",), place="bedroom", bearing=40, distance=1),
    Percept("tea", "box", text="Green Tea", bearing=20, distance=3),
    Percept("coffee", "box", text="Coffee", bearing=25, distance=4),
    Percept("lamp", "lamp", held=True),
]


@pytest.mark.parametrize(
    ("text", "name", "ids"),
    [
        ("Put that down.", "lamp", ("lamp",)),
        ("Grab the mug.", "mug", ("blue mug", "red mug")),
        ("Grab the red one.", "mug", ("red mug",)),
        ("Grab the one on your left.", "mug", ("red mug",)),
        ("Grab the cup on the right.", "mug", ("blue mug",)),
        ("Grab the mug on the table.", "mug", ("red mug",)),
        ("Grab the mug in the bedroom.", "mug", ("blue mug",)),
        ("Grab the green mug.", "mug", ()),
        ("Grab the nearest box.", "box", ("tea",)),
        ("Open the left box.", "box", ("tea",)),
        ("Open the box labelled Coffee.", "box", ("coffee",)),
        ("Open the box labelled Rice.", "box", ()),
        ("Open the door.", "door", ()),
        ("Grab the umbrella.", "", ()),
    ],
)
def test_words_pick_out_things(text, name, ids):
    mention = resolve(only(text, HOME), ROOM).mentions[0]
    assert (mention.name, mention.ids) == (name, ids)


def test_a_screen_is_read_by_order_and_label():
    screen = [
        Percept(text, "switch", text=text, distance=row)
        for row, text in enumerate(["Privacy", "Sound", "Privacy report"])
    ]
    for text, expected in [
        ("Tap the second switch.", "Sound"),
        ("Tap the last toggle.", "Privacy report"),
        ("Open Privacy.", "Privacy"),
    ]:
        assert resolve(only(text, PHONE), screen).mentions[0].ids == (expected,)

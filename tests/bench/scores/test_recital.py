from ivg_stream.bench.scores.episodes import score_record
from ivg_stream.worlds.cases import EventSpec
from tests.worlds.kitchen.support import cook, cued


def test_a_step_detects_a_mistake_only_if_the_user_believes_it():
    for before, detected in (((), True), (("Don't add the sugar.",), False)):
        record = cook(*before, cued, "Add the cheese.", events=[EventSpec("omit_subgoal", "cheese")])
        assert [each.flagged for each in score_record(record).verdicts] == [detected]

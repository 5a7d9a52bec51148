from campaigns.sheets.fights.rounds import round_lines
from tests.posts.helpers import seen_by
from tests.support.table import act, board, skip


def test_the_first_round_leaves_out_the_skip_that_led_up_to_it(gm, ada):
    skip(gm, "3h")
    act(gm, "begin_combat")
    act(gm, "wound", who=ada, name="Kick", kind="closed", pain=1)
    lines = round_lines(*seen_by(gm), board(gm).fight)
    assert [line.kind for line in lines] == ["harmed", "circumstance"]

"""A kept forecast begins before the present, and its chart must not."""

import re
from datetime import UTC, datetime

import pytest

from campaigns.services.clock import controls
from campaigns.services.clock.settling import look
from campaigns.sheets.prognosis.character import prognosis_sheet
from campaigns.sheets.visibility import Viewer
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import HOUR
from tests.support.table import act


def chart(gm):
    gm.campaign.refresh_from_db()
    visibility = look(Viewer.of(gm))
    return prognosis_sheet(visibility, visibility.party_state()).charts[0]


@pytest.mark.parametrize("pain", [0, 1])
def test_every_course_is_drawn_from_now(gm, ada, time_machine, pain):
    time_machine.move_to(datetime(2020, 1, 1, 12, tzinfo=UTC), tick=False)
    act(gm, "wound", who=ada, kind="open", pain=pain)
    controls.set_pace(gm, RealTime(rate=HOUR), start=True)
    chart(gm)
    time_machine.shift(30)
    later = chart(gm)
    assert {float(re.match(r"[^,]+", line.middle)[0]) for line in later.lines} == {later.now}

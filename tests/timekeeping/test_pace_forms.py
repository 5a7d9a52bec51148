from datetime import time

import pytest

from campaigns.forms.clock.pace import RealTimeForm, ScheduleForm
from campaigns.timekeeping.pace import RealTime, Scheduled

NIGHTS_OFF = RealTime(5400, "Europe/Berlin", (time(0), time(7)), frozenset({0, 6}))
EVENINGS = Scheduled(frozenset({0, 2}), time(20, 30), "America/New_York", 30 * 3600)


def resubmitted(form, **changes):
    """The form as a browser would send it back."""
    shown = {bound.name: bound.field.widget.format_value(bound.value()) for bound in form}
    shown["zone"] = form["zone"].value()
    return type(form)({form.add_prefix(name): value for name, value in (shown | changes).items()})


@pytest.mark.parametrize(("kind", "pace"), [(RealTimeForm, NIGHTS_OFF), (ScheduleForm, EVENINGS)])
def test_a_pace_comes_back_from_its_form_unchanged(kind, pace):
    form = resubmitted(kind(pace=pace, zone="Asia/Tokyo"))
    assert form.is_valid()
    assert form.pace == pace


@pytest.mark.parametrize(("kind", "other"), [(RealTimeForm, EVENINGS), (ScheduleForm, NIGHTS_OFF)])
def test_a_form_for_the_other_mode_offers_a_working_pace_in_the_users_zone(kind, other):
    form = resubmitted(kind(pace=other, zone="Asia/Tokyo"))
    assert form.is_valid()
    assert form.pace.zone == "Asia/Tokyo"


@pytest.mark.parametrize(
    ("kind", "field", "typed", "message"),
    [
        (RealTimeForm, "rate", "0", "from 1 s to 30 d"),
        (RealTimeForm, "rate", "31 days", "from 1 s to 30 d"),
        (RealTimeForm, "rate", "2", "a number and a unit"),
        (RealTimeForm, "quiet_days", list("0123456"), "never run"),
        (RealTimeForm, "quiet_until", "00:00", "never run"),
        (RealTimeForm, "quiet_until", "", "both ends"),
        (RealTimeForm, "quiet_from", "", "both ends"),
        (RealTimeForm, "quiet_from", "25:00", "such as 07:30"),
        (RealTimeForm, "zone", "Middle/Earth", "valid choice"),
        (ScheduleForm, "weekdays", [], "never run"),
        (ScheduleForm, "step", "366 days", "from 1 s to 365 d"),
    ],
)
def test_a_pace_that_cannot_work_is_refused_beside_its_field(kind, field, typed, message):
    form = resubmitted(kind(pace=NIGHTS_OFF), **{field: typed})
    assert list(form.errors) == [field]
    assert message in form.errors[field][0]

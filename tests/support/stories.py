"""A campaign with one of each thing that is stored."""

from datetime import date, time

from campaigns.models import Campaign, Poison
from campaigns.services.actions.acting import change_rules
from campaigns.services.campaign.calendars import set_calendar
from campaigns.services.campaign.samples import found_sample
from campaigns.services.characters import parties
from campaigns.services.characters.editing import edit_character
from campaigns.services.clock import controls
from campaigns.services.history import changes, corrections
from campaigns.timekeeping.calendars.spec import Gregorian
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import HOUR
from tests.support.steps import PAIN_RULESETS
from tests.support.table import act, draft, now, skip


def _ail_on_the_pain_scale(gm, maren, ilse, wick, perrin):
    change_rules(gm, {"crippling": False})
    edit_character(gm, wick, {"armour": 1}, gm_notes="Owes the wreckers money.")

    gall = Poison.objects.create(campaign=gm.campaign, name="Bog gall", strength=4, symptoms="Sick")
    act(gm, "poison", who=maren, name=gall.name, lore=gall.lore(), pain=2, **gall.step_fields())
    act(gm, "expose", who=perrin, type="frostbite", strength=3)
    skip(gm, "5h")
    act(gm, "shelter", who=perrin)

    mistake = act(gm, "condition", who=ilse, name="Curse", pain=1)
    act(gm, "set_pain", who=ilse, target=mistake, pain=2)
    return mistake


def _ail_in_hit_points(gm, maren, ilse, wick, perrin):
    change_rules(gm, {"long_rest_heals": "1d3"})
    edit_character(gm, wick, {"save_wis": 1}, gm_notes="Owes the wreckers money.")
    act(gm, "effect", who=maren, name="Bog gall", level=1, lasts="3d")
    act(gm, "expose", who=perrin, type="cold")
    skip(gm, "2h")
    act(gm, "shelter", who=perrin)
    return act(gm, "exhaust", who=ilse)


def play_a_bit_of_everything(user, ruleset):
    gm = found_sample(user, ruleset)
    maren, tobin, ilse, wick, perrin, *_ = (c.key for c in gm.campaign.characters.order_by("pk"))
    set_calendar(gm, Gregorian(start_date=date(1348, 10, 1)))
    ail = _ail_on_the_pain_scale if ruleset in PAIN_RULESETS else _ail_in_hit_points
    mistake = ail(gm, maren, ilse, wick, perrin)
    corrections.commit(gm, changes.undoing(mistake, "wrong sister"))
    tumble = act(gm, "fall", who=maren, metres=2)
    corrections.commit(gm, changes.amending(draft(gm, "fall", key=tumble, who=maren, metres=1)))
    late = draft(gm, "note", note="A *late* post, by Zoë.")
    corrections.commit(gm, changes.backdating(late, now(gm) - HOUR))

    scouts = parties.split(gm, [wick, maren], "Scouts")
    skip(gm, "3h", scouts)
    if ruleset in PAIN_RULESETS:
        act(gm, "treat", who=tobin, target=act(gm, "condition", who=tobin, pain=1), healer=ilse)
    else:
        act(gm, "short_rest", who=tobin, dice=1)
    controls.set_pace(gm, RealTime(2 * HOUR, "Europe/Berlin", (time(23), time(7))))
    gm.campaign = Campaign.objects.get(pk=gm.campaign_id)
    return gm

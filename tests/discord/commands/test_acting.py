"""Commands enter actions through the pages' forms, services, guards and questions."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import Campaign, Party, PlayerRequest
from campaigns.profiles import askable_in
from campaigns.services.campaign.founding import change_ruleset
from campaigns.services.clock import controls
from campaigns.services.fights.foes import add_foes
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import HOUR
from rules.rulesets import RULESETS
from tests.alerts.helpers import cut
from tests.fights.helpers import LIGHT_BLOW, arm
from tests.support.table import act, add, body, card, now, pains, skip


@pytest.fixture(params=RULESETS)
def ruleset(request, gm):
    change_ruleset(gm, request.param)
    return request.param


def latest(gm):
    return gm.campaign.actions.order_by("entry").last()


def test_a_gm_harms_and_gives_effects_in_every_ruleset(ruleset, gm, gwen, ada):
    add(gm, "Bo")
    assert "Spear" in gwen.send("harm", who="ada", amount="4", what="Spear", note="An ambush")
    blow = latest(gm)
    assert (blow.name, blow.note, blow.author) == ("Spear", "An ambush", gm.user)
    assert str(blow.steps[0][RULESETS[ruleset].steps["wound"].force_field]) == "4"

    gwen.send("effect", who="everyone", what="Bless", lasts="1h", more="says: +1d4; tone: good")
    assert [(each["says"], each["tone"]) for each in latest(gm).steps] == [("+1d4", "good")] * 2
    (entry,) = gwen.suggestions("effect", "what", "blessi").values()
    gwen.send("effect", who="Ada, Bo", what=entry)
    assert (latest(gm).name, len(latest(gm).steps)) == ("Blessing", 2)


def test_a_player_rests_drinks_and_reports_harm_in_every_ruleset(ruleset, gm, pia):
    Campaign.objects.update(applied_at_once=["rest", "drink"])
    pia.send("rest", sleep=True)
    assert (latest(gm).steps[0]["exertion"], latest(gm).requested) == ("sleep", True)
    pia.send("drink")
    assert latest(gm).do == "drink"
    assert "waits for a GM" in pia.send("harm", amount="2", what="Bramble")
    assert PlayerRequest.objects.get().name == "Bramble"


def test_every_form_answers_in_every_ruleset(ruleset, gwen, pia):
    gwen.send("harm", amount="4")
    assert set(pia.suggestions("do", "action").values()) == set(askable_in(ruleset))
    for chatter in (pia, gwen):
        for action in chatter.suggestions("do", "action").values():
            assert not chatter.send("do", action=action).public


def test_a_players_attack_is_approved_by_button_in_every_ruleset(ruleset, gm, gwen, pia, ada):
    Campaign.objects.update(applied_at_once=[])
    arm(gm, ada, "Sword", **LIGHT_BLOW[ruleset])
    (wolf,) = add_foes(gm, "Wolf", {}, begin=True)
    add_foes(gm, "Stalker", {}, hidden=True)
    (sword,) = pia.suggestions("attack", "attack").values()
    assert pia.suggestions("attack", "target", attack=sword) == {"Wolf": wolf}
    assert "Only a GM" in pia.send("attack", attack=sword, target="wolf", rolled="8")
    assert "waits for a GM" in pia.send("attack", attack="sword", target="wolf")

    assert "Approved." in gwen.press(gwen.send("status"), "Approve 1")
    assert (latest(gm).steps[0]["by"], latest(gm).steps[0]["who"]) == (ada, wolf)
    assert "**Wolf**" in pia.send("party")
    gwen.send("attack", attack="Ada", target="Stalker")
    assert latest(gm).steps[0]["who"] != wolf


def test_treatment_is_asked_for_offered_and_broken_off(gm, gwen, pia, otto, ada, bo):
    wound = cut(gm, ada)
    assert "Ada asks Bo to treat" in pia.send("treat")
    otto.send("treat", who="Ada", what="sword")
    for waiting in PlayerRequest.objects.filter(doer=bo, status="waiting"):
        assert waiting.kind == "offer"
        gwen.press(gwen.send("requests"), "Approve 2")
    assert card(gm, bo).treating.target == wound
    otto.send("do", action="break off")
    assert card(gm, bo).treating is None


def test_first_aid_goes_by_the_same_command_in_hit_points(gm, pia, other_player, ada):
    change_ruleset(gm, "hit-points")
    Campaign.objects.update(applied_at_once=[])
    bo = add(gm, "Bo", other_player, max_hp=10)
    act(gm, "wound", who=bo, points=10)
    pia.send("treat", who="Bo")
    assert PlayerRequest.objects.get().step == {"do": "stabilize", "who": bo, "healer": ada}


def test_a_player_does_what_their_card_does_in_one_click(gm, pia, ada):
    Campaign.objects.update(
        applied_at_once=[kind.value for kind in askable_in("totte")["clean"].kinds]
    )
    change_ruleset(gm, "damage-points")
    wound = act(gm, "wound", who=ada, name="Bite", kind="open", points=3, tags=["dirty"])
    pia.send("do", action="clean")
    assert (latest(gm).do, latest(gm).steps[0]["target"]) == ("clean", wound)


@pytest.mark.parametrize(
    ("command", "options", "why"),
    [
        ("harm", {"who": "Bo", "amount": "3"}, "not on the list"),
        ("harm", {"amount": "3", "roll": "8"}, "does not take this"),
        ("harm", {"amount": "3", "more": "pain: 0"}, "not on the list"),
        ("effect", {"what": "Bless"}, "Only a GM"),
        ("do", {"action": "disease"}, "not on the list"),
        ("skip", {"span": "1h"}, "Only a GM"),
        ("clock", {"set": "pause"}, "Only a GM"),
        ("undo", {}, "Only a GM"),
    ],
)
def test_a_player_cannot_do_what_is_the_gms(gm, pia, bo, command, options, why):
    before = latest(gm)
    assert why in pia.send(command, **options)
    assert (latest(gm), PlayerRequest.objects.count()) == (before, 0)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"who": "Ada", "amount": "lots"}, "**amount**: Enter a whole number."),
        ({"amount": "3"}, "**who**: Choose at least one character."),
        ({"who": "Ad", "amount": "3"}, "**who**: Choose one of: Ada; Adam."),
        ({"who": "Ada", "amount": "3", "roll": "99"}, "**roll**: "),
        ({"who": "Ada", "amount": "3", "more": "absorb: x"}, "**more (absorb)**: Enter a whole"),
        ({"who": "Ada", "amount": "3", "what": "x" * 61}, "**what**: "),
    ],
)
def test_bad_input_names_its_option_and_does_nothing(gm, gwen, ada, options, said):
    add(gm, "Adam")
    assert gwen.send("harm", **options).text.startswith(said)
    assert pains(gm, ada) == []


def test_more_reaches_any_other_field_and_completes_it(gm, gwen, ada):
    assert list(gwen.suggestions("harm", "more", "absorb: 1; tags: di")) == [
        "absorb: 1; tags: dirty"
    ]
    gwen.send("harm", amount="4", combat=True, more="absorb: 1; tags: dirty, bite")
    step = latest(gm).steps[0]
    assert (step["absorb"], sorted(step["tags"]), step["combat"]) == (1, ["bite", "dirty"], True)


def test_a_killing_blow_waits_for_a_button_that_is_only_its_senders(
    gm, gwen, co_gm, chatter_for, ada
):
    question = gwen.send("harm", amount="30")
    assert "This may kill Ada." in question
    assert "Nothing was done." in gwen.press(question, "Cancel")
    assert "out of date" in chatter_for(co_gm).press(question, "Go ahead")
    assert pains(gm, ada) == []

    done = gwen.press(question, "Go ahead")
    assert done.type == 7
    assert not body(gm, ada).alive
    assert gwen.press(question, "Go ahead").text == done.text
    assert gm.campaign.actions.filter(do="wound").count() == 1


def test_a_request_that_may_kill_is_asked_about_and_a_player_cannot_approve(gm, gwen, pia, ada):
    pia.send("harm", amount="30")
    waiting = gwen.send("requests")
    assert "Only a GM" in pia.press(waiting, "Approve 1")
    question = gwen.press(waiting, "Approve 1")
    assert "This may kill Ada." in question
    assert body(gm, ada).alive
    gwen.press(question, "Approve anyway")
    assert not body(gm, ada).alive


def test_requests_are_declined_withdrawn_and_backdated(gm, gwen, pia):
    asked = [pia.send("harm", amount="3", what=f"Thorn {n}") for n in range(7)]
    skip(gm, "10m")
    pia.press(asked[0], "Withdraw")
    assert "And 2 more." in gwen.send("status")
    rest = gwen.press(gwen.send("requests"), "Decline 1")
    gwen.press(rest, "Approve 1 as of then")
    assert (latest(gm).name, latest(gm).at) == ("Thorn 2", 0)
    assert "Declined: Ada is harmed: Thorn 1" in pia.send("requests")


def test_a_command_that_discord_repeats_applies_once(gm, gwen, pia, ada):
    controls.set_pace(gm, RealTime(HOUR))
    commands = [
        (gwen, gwen.command("harm", amount="5")),
        (pia, pia.command("harm", amount="3")),
        (gwen, gwen.command("treat")),
        (pia, pia.command("note", text="Ouch")),
        (pia, pia.command("news")),
    ]
    for chatter, command in commands:
        first, logged = chatter.repeat(command), latest(gm)
        assert (chatter.repeat(command).text, latest(gm)) == (first.text, logged)
    assert PlayerRequest.objects.count() == 1

    gwen.repeat(gwen.send("skip", span="1m").interaction)
    assert now(gm) == 60
    run = gwen.send("clock", set="run")
    assert Party.objects.get().running
    gwen.send("clock", set="pause")
    gwen.repeat(run.interaction)
    assert not Party.objects.get().running


def test_a_skip_meets_the_safety_stop_and_a_button_carries_on(gm, gwen, pia, ada):
    cut(gm, ada)
    held = gwen.send("skip", span="1 day")
    stopped = now(gm)
    assert "about to turn critical" in held
    assert pia.send("status").buttons == {}
    assert "Only a GM" in pia.press(held, "Let it happen")
    assert "Ada has gone down" in gwen.press(held, "Let it happen")
    assert now(gm) > stopped
    assert "danger has changed" in gwen.press(held, "Let it happen")


def test_a_rulesets_rests_are_offered_as_skips(gm, gwen, ada):
    change_ruleset(gm, "hit-points")
    gwen.send("skip", span=gwen.suggestions("skip", "span", "long")["Long rest"])
    assert now(gm) == 8 * HOUR


def test_undo_shows_what_would_change_and_refuses_a_stale_look(gm, gwen, ada):
    cut(gm, ada)
    question = gwen.send("undo")
    assert "Ada, Health: hurt → fit" in question
    act(gm, "note", note="Meanwhile")
    again = gwen.press(question, "Undo it")
    assert "Something has changed" in again
    assert pains(gm, ada) == [2]
    assert "Undone: " in gwen.press(again, "Undo it")
    assert pains(gm, ada) == []
    assert "undone already" in gwen.press(again, "Undo it")


def test_a_command_counts_as_a_visit(pia):
    long_ago = timezone.now() - timedelta(days=20)
    Campaign.objects.update(visited_at=long_ago)
    pia.send("party")
    assert Campaign.objects.get().visited_at > long_ago + timedelta(days=19)


def test_an_archived_campaign_can_be_read_but_not_changed(gwen, ada):
    Campaign.objects.update(archived_at=timezone.now())
    assert "**Ada**" in gwen.send("status")
    assert "archived" in gwen.send("harm", amount="3")

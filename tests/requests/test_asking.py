import pytest

from campaigns.models import RequestKind
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.characters import parties
from campaigns.services.errors import Refusal
from campaigns.services.requests import asking
from rules.pain.conditions import Conditions
from tests.alerts.helpers import alerts, infect
from tests.requests.helpers import ask, inbox, refusal
from tests.support.table import act, add, body, draft, journal, pains


def test_what_touches_only_their_own_character_applies_at_once(gm, player, ada, cut):
    ask(player, "drink", who=ada)
    ask(player, "set", who=ada, exertion="sleep")
    ask(player, "clean", who=ada, target=cut)
    ask(player, "treat", who=ada, target=cut, healer=ada)

    assert "Ada: Drinks deeply." in journal(player)
    assert body(gm, ada).scores.exertion == "sleep"
    assert Conditions.of(body(gm, ada)).get(cut).healer == ada
    assert inbox(gm) == []


def test_harm_and_whatever_touches_anothers_character_waits(gm, player, other_player, ada, bo, cut):
    before = journal(gm)
    ask(player, "treat", who=ada, target=cut, healer=bo)
    ask(other_player, "treat", who=ada, target=cut, healer=bo)
    ask(other_player, "order", who=bo, tends="bleeding")
    ask(player, "wound", who=ada, name="Bite", kind="open", strength=4, tags=["foreign_body"])

    assert [summary for _, summary in inbox(gm)] == [
        "Ada asks Bo to treat Ada’s Sword cut.",
        "Bo offers to treat Ada’s Sword cut.",
        "Bo binds any bleeding wound from now on.",
        "Ada is harmed: Bite (open, strength 4, foreign body).",
    ]
    assert len(inbox(player)) == 2
    assert journal(gm) == before
    assert "A request waits: Bo offers to treat Ada’s Sword cut." in str(alerts(gm))


def test_the_gm_chooses_what_waits_but_a_report_that_may_kill_always_does(gm, player, ada):
    change_preferences(gm, applied_at_once=[RequestKind.HARM])
    assert asking.ask(player, draft(player, "drink", who=ada))
    assert not asking.ask(player, draft(player, "wound", who=ada, kind="closed", strength=5))
    assert asking.ask(player, draft(player, "fall", who=ada, metres=500))
    assert len(pains(gm, ada)) == 1


@pytest.mark.parametrize(
    ("do", "fields", "field"),
    [
        ("treat", {"success": True}, "success"),
        ("treat", {"ability": 50}, "ability"),
        ("treat", {"roll": 8}, "roll"),
        ("treat", {"surgery": False}, "surgery"),
        ("set", {"exertion": "rest", "health": 30}, "health"),
        ("set", {"exertion": "extreme"}, "exertion"),
        ("wound", {"kind": "open", "pain": 0}, "pain"),
        ("fall", {"metres": 9, "absorb": 9}, "absorb"),
        ("heal", {"points": 6}, "do"),
    ],
)
def test_what_is_the_gms_to_set_is_refused(player, ada, cut, do, fields, field):
    treatment = {"target": cut, "healer": ada} if do == "treat" else {}
    assert refusal(player, do, who=ada, **treatment, **fields)[0] == field


def test_they_cannot_act_for_anothers_character(gm, player, other_player, ada, bo, cut):
    assert refusal(player, "drink", who=bo)[0] == "who"
    assert refusal(other_player, "clean", who=ada, target=cut)[0] == "who"
    assert refusal(other_player, "treat", who=ada, target=cut, healer=ada)[0] == "who"


def test_a_secret_is_refused_as_what_does_not_exist(gm, player, ada, bo, cut):
    spy, scout = add(gm, "Spy", npc=True, hidden=True), add(gm, "Scout", npc=True)
    stabs = {who: act(gm, "wound", who=who, kind="open", pain=1) for who in (spy, scout)}
    parties.split(gm, [scout], "Scouts")
    incubating, bos_fever = infect(gm, ada), infect(gm, bo, delay="0")

    def treat(who, target, healer=ada):
        return refusal(player, "treat", who=who, target=target, healer=healer)

    assert treat(ada, incubating) == treat(ada, "disease") == treat(ada, "nothing")
    assert treat(bo, bos_fever) == treat(bo, "nothing")
    for unseen, stab in stabs.items():
        assert treat(unseen, stab) == treat("nobody", stab)
        assert treat(ada, cut, unseen) == treat(ada, cut, "nobody")


def test_why_anothers_healer_cannot_come_is_not_told(gm, player, ada, bo, cut):
    change_preferences(gm, applied_at_once=[RequestKind.ASK])
    act(gm, "treat", who=bo, target=infect(gm, bo, delay="0"), healer=bo)
    assert asking.ask(player, draft(player, "treat", who=ada, target=cut, healer=bo))


def test_one_who_is_down_can_only_call_for_help(gm, player, ada, bo):
    blows = [act(gm, "wound", who=ada, kind="closed", pain=4) for _ in range(2)]
    assert refusal(player, "drink", who=ada)[1] == "Ada is down, and cannot do that."
    ask(player, "treat", who=ada, target=blows[0], healer=bo)
    assert len(inbox(gm)) == 1


def test_stamina_can_be_spent_but_not_overspent(gm, player):
    change_preferences(gm, ruleset="cairn-hill")
    gm.campaign.refresh_from_db()
    ada = add(gm, "Ada", player)
    player.campaign = gm.campaign
    ask(player, "stamina", who=ada, kind="used", points=2)
    assert journal(player)[-1] == "Ada: Uses 2 Stamina."
    assert refusal(player, "stamina", who=ada, kind="used", points=900)[0] == "points"
    assert refusal(player, "stamina", who=ada, kind="critical", points=1)[0] == "kind"


def test_a_repeat_counts_once(gm, player, ada):
    drink, fall = draft(player, "drink", who=ada), draft(player, "fall", who=ada, metres=2)
    assert [asking.ask(player, each) for each in (drink, fall, drink, fall)] == [False, True] * 2
    assert journal(gm).count("Ada: Drinks deeply.") == 1
    assert len(inbox(gm)) == 1


def test_the_inbox_is_bounded(gm, player, ada, monkeypatch):
    monkeypatch.setattr(asking, "MOST_WAITING", 2)
    monkeypatch.setattr(asking, "MOST_IN_A_DAY", 3)
    first, second = (ask(player, "fall", who=ada, metres=metres) for metres in (3, 4))
    assert "Withdraw one first" in refusal(player, "fall", who=ada, metres=2)[1]
    asking.withdraw(player, first)
    asking.withdraw(player, second)
    ask(player, "fall", who=ada, metres=2)
    with pytest.raises(Refusal, match="in a day"):
        ask(player, "fall", who=ada, metres=5)

"""A campaign with something written in every text field. `say` makes each text from a label."""

from dataclasses import replace

from campaigns.models import Campaign, Disease, Poison, Token, User
from campaigns.services.actions import acting, notes, situations
from campaigns.services.campaign.calendars import set_calendar
from campaigns.services.campaign.founding import change_ruleset
from campaigns.services.characters import parties
from campaigns.services.characters.editing import edit_character
from campaigns.services.clock import controls
from campaigns.services.fights.foes import add_foes
from campaigns.services.requests import approving, asking
from campaigns.timekeeping.calendars.spec import Custom, Month
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import HOUR
from tests.alerts.helpers import work
from tests.fights.helpers import LIGHT_BLOW, arm, attack, strike
from tests.secrecy.plots import LURKER, add_lurker, infect, undo, wound
from tests.support.table import act, add, campaign_state, draft, plan, skip


def furnish(cast, ruleset, say):
    """A label begins with whom its text is for. Pia may read only hers, and Otto not the GMs'."""
    change_ruleset(cast.gm, ruleset)
    _name_things(cast, say)
    _keep_secrets(cast, say)
    _tell_otto(cast, say)
    _play_openly(cast, say)
    _meet_foes(cast, say)
    skip(cast.gm, "1h")
    controls.set_pace(cast.gm, RealTime(HOUR), start=True)
    _send_scouts(cast, say)
    work()


def _name_things(cast, say):
    gm = cast.gm
    names = {"points_name": say("pia points"), "endurance_name": say("pia endurance")}
    Campaign.objects.update(name=say("pia campaign"), **names)
    month, weekday = say("pia month"), say("pia weekday")
    calendar = Custom(
        months=[Month(name=month, days=30)],
        weekdays=[weekday],
        era=say("pia era"),
        year_names=[say("pia year")],
        start_year=1,
        start_month=month,
        start_day=1,
        start_weekday=weekday,
    )
    set_calendar(gm, calendar)
    parties.rename(gm, campaign_state(gm).live[0].id, say("pia party"))
    edit_character(gm, cast.ada, {}, name=say("pia ada"), gm_notes=say("gms notes"))
    edit_character(gm, cast.bo, {}, name=say("pia bo"))
    Token.objects.update(name=say("pia token"))
    User.objects.filter(pk=gm.user_id).update(username=say("pia gm"))
    gm.user.refresh_from_db()


def _keep_secrets(cast, say):
    gm, ada = cast.gm, cast.ada
    add_lurker(gm, say("gms npc"), gm_notes=say("gms npc notes"))
    wound(gm, LURKER, say("gms npc wound"), note=say("gms npc remark"))
    act(gm, "note", who=LURKER, note=say("gms about npc"))
    act(gm, "note", who=ada, audience="gm", note=say("gms about ada"))
    _afflict(cast, Disease, say, "incubating", say("gms early sign"), delay="400 days")
    _afflict(cast, Poison, say, "unnamed", say("pia symptoms"), antidote=say("gms antidote"))
    hazard = {"chance": 100, "step": {"do": "effect", "known_to": "gm", "lasts": "1h"}}
    town = draft(gm, "situation", say("pia place"), who=ada, place=True, hazard=hazard)
    acting.act(gm, replace(town, lore={"hazard": say("gms hazard")}))
    situations.save_preset(gm, say("gms preset"), town.steps[0], None)
    act(gm, "situation", name=say("gms npc place"), who=LURKER)
    plan(gm, "90d", {"do": "note"}, name=say("gms plan"), note=say("gms planned note"), stops=True)
    plan(gm, "9d", {"do": "note"}, name=say("pia plan"), note=say("gms note to come"), known=True)
    plan(gm, "30m", {"do": "note"}, name=say("gms plan that came"), note=say("pia planned note"))
    for label, kept in (("hex", {"known_to": "gm"}), ("curse", {"diagnosed": False})):
        act(gm, "effect", who=ada, name=say(f"gms {label}"), says=say(f"gms {label} says"), **kept)
    undo(gm, infect(gm, ada, name=say("gms undone")), say("gms reason"))
    undo(gm, wound(gm, ada, say("gms struck")), say("gms quiet reason"), hide=True)


def _afflict(cast, kind, say, label, symptoms, **more):
    entry = kind.objects.create(
        campaign=cast.campaign,
        name=say(f"gms {label}"),
        strength=5,
        healing="9 days",
        symptoms=symptoms,
        severe_symptoms=say(f"gms {label} sign"),
        notes=say(f"gms {label} lore"),
        **more,
    )
    told = {"name": entry.name, "lore": entry.lore(), "note": say(f"gms {label} why")}
    act(cast.gm, kind._meta.model_name, who=cast.ada, pain=1, **told, **entry.step_fields())


def _tell_otto(cast, say):
    gm, otto, bo = cast.gm, cast.other_player, cast.bo
    lore = {"symptoms": say("otto symptoms")}
    infect(gm, bo, name=say("otto illness"), lore=lore, delay="10m", diagnosed=True)
    act(gm, "effect", who=bo, name=say("otto charm"), says=say("otto charm says"))
    act(gm, "mark", who=bo, name=say("otto limp"), feats=say("otto feats"))
    notes.write_note(otto, draft(otto, "note", who=bo, audience="owner", note=say("otto note")))
    asking.ask(otto, draft(otto, "fall", say("otto fall"), note=say("otto fall"), who=bo, metres=1))


def _play_openly(cast, say):
    gm, pia, ada = cast.gm, cast.player, cast.ada
    wound(gm, ada, say("pia wound"), note=say("pia remark"))
    fever = infect(gm, ada, name=say("pia illness"), delay="0", progression="3h", diagnosed=True)
    act(gm, "narrow", who=ada, target=fever, feats=say("pia feats"))
    act(gm, "treat", who=ada, target=fever, healer=cast.bo, success=False)
    act(gm, "effect", who=ada, name=say("pia torch"), says=say("pia torch says"), known_to="party")
    undo(gm, wound(gm, ada), say("pia reason"))
    act(gm, "note", key="linked", note=say("pia note"))
    gm.campaign.actions.filter(key="linked").update(link=f"https://example.com/{say('pia link')}")
    asked = draft(pia, "fall", say("pia fall"), who=ada, metres=1)
    asking.ask(pia, asked)
    approving.decline(gm, asked.key, say("pia refusal"))


def _meet_foes(cast, say):
    gm, blow = cast.gm, LIGHT_BLOW[cast.gm.campaign.ruleset]
    add_foes(gm, say("gms foe"), {}, [attack(gm, say("gms claw"), **blow)], hidden=True)
    (foe,) = add_foes(gm, say("pia foe"), {}, [attack(gm, say("gms spear"), **blow)])
    arm(gm, cast.bo, say("otto mace"), **blow)
    strike(cast.player, cast.ada, arm(gm, cast.ada, say("pia sword"), **blow), foe)


def _send_scouts(cast, say):
    scout = add(cast.gm, "Cy", cast.other_player)
    scouts = parties.split(cast.gm, [scout], say("otto scouts"))
    wound(cast.gm, scout, say("otto ambush"))
    act(cast.gm, "note", party=scouts, note=say("otto report"))

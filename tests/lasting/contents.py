"""What goes into a kept database, and what must still be read from it."""

import json
from pathlib import Path

import msgspec
from django.test import Client
from django.urls import reverse

from campaigns.models import Membership, Role, User
from campaigns.services.characters.editing import edit_character
from campaigns.services.fights.foes import add_foes
from campaigns.services.members.tokens import make_token
from campaigns.transfer.exporting import export_campaign
from rules.rulesets import RULESETS
from tests.fights.helpers import LIGHT_BLOW, arm, attack, strike
from tests.support.stories import play_a_bit_of_everything
from tests.support.table import act, add, board, campaign_state, skip


def play(folder):
    gwen, pia = User.objects.create_user("gwen"), User.objects.create_user("pia")
    make_token(gwen, "Bot")
    members = {name: play_a_bit_of_everything(gwen, name) for name in RULESETS}
    for gm in members.values():
        maren = gm.campaign.characters.get(name="Maren").key
        edit_character(gm, maren, {}, player=gm.campaign.memberships.create(user=pia))
        leave_things_under_way(gm, maren)
    Path(folder, "export.json").write_bytes(export_campaign(members["totte"]) + b"\n")
    facts = msgspec.json.encode({name: facts_of(gm) for name, gm in members.items()})
    Path(folder, "facts.json").write_bytes(msgspec.json.format(facts, indent=1) + b"\n")


def leave_things_under_way(gm, maren):
    party = next(each.id for each in campaign_state(gm).live if maren in each.players)
    act(gm, "retire", who=add(gm, "Pedlar", npc=True))
    act(gm, "effect", who=maren, name="Blessed", lasts="9d")
    act(gm, "plan", party=party, steps=[{"do": "fall", "who": maren, "metres": 1}], **{"in": "12h"})
    act(gm, "situation", name="Marsh", who=maren)
    blow = LIGHT_BLOW[gm.campaign.ruleset]
    sword = arm(gm, maren, **blow)
    [goblin] = add_foes(gm, "Goblin", {}, [attack(gm, "Spear", **blow)], begin=True, party=party)
    strike(gm, maren, sword, goblin)


def facts_of(gm):
    """What no later version may change. Wording is left out, since it may improve."""
    parties = []
    for party_state in campaign_state(gm).live:
        sheet = board(gm, party_state.id, lines=1000)
        health = {
            each.name: f"{each.state} at {each.penalty}: {[c.id for c in each.conditions]}"
            for each in sheet.characters
        }
        parties.append({"time": party_state.now, "health": health})
    campaign = gm.campaign
    counts = {"actions": campaign.actions.count(), "journal": campaign.journal.count()}
    return {"parties": parties, **counts}


def open_whole(gm):
    """Its facts, once everyone's pages have opened. Then it is played on."""
    facts = facts_of(gm)
    for member in gm.campaign.memberships.all():
        client = Client(headers={"Host": "localhost"})
        client.force_login(member.user)
        for name in ("board", "journal", "journal_csv"):
            assert client.get(reverse(name, args=[gm.campaign_id])).status_code == 200
    skip(gm, "1d")
    return facts


def open_every_campaign():
    members = Membership.objects.filter(role=Role.GM)
    print(json.dumps({gm.campaign.ruleset: open_whole(gm) for gm in members}))


def print_every_journal():
    for gm in Membership.objects.filter(role=Role.GM):
        for line in board(gm, lines=1000).journal:
            print(f"{line.text} | {line.working} |")

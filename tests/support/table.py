"""Short ways to play at a table through the services, and to read what its pages would hold."""

from campaigns.models import Campaign
from campaigns.services.actions import acting
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.characters.editing import add_characters
from campaigns.services.clock import controls
from campaigns.services.clock.settling import look, settle
from campaigns.sheets.board import board_sheet
from campaigns.sheets.visibility import Viewer
from rules import storage
from rules.pain.conditions import Conditions
from rules.quantities.durations import read_duration
from rules.steps import read_step


def add(gm, name, player=None, key=None, **scores):
    """Add a character, and return their key."""
    return add_characters(gm, name, scores, player=player, key=key)[0]


def draft(gm, do, name="", key=None, note="", lore=None, **fields):
    step = read_step(gm.campaign.ruleset, {"do": do, **fields})
    return ActionDraft([step], name=name, note=note, lore=lore, **({"key": key} if key else {}))


def act(gm, do, party=None, **fields):
    """Enter an action, and return its key, which is also the id of the harm that it does."""
    entered = draft(gm, do, **fields)
    acting.act(gm, entered, party)
    return entered.key


def plan(gm, after, *steps, **terms):
    """Plan steps for a span from now, and return the plan's key."""
    return act(gm, "plan", steps=steps, **{"in": after}, **terms)


def skip(gm, span, party=None, key=None):
    """Skip, doing the worker's share too."""
    controls.skip(gm, controls.by(read_duration(span)), party, key)
    while any(each.skipping for each in gm.campaign.parties.all()):
        settle(gm.campaign_id)


def campaign_state(member):
    return storage.load(Campaign.objects.get(pk=member.campaign_id).state)


def now(member, party=None):
    stored = campaign_state(member)
    return (stored.parties[party] if party else stored.live[0]).now


def body(member, who):
    return next(
        party_state.bodies[who]
        for party_state in campaign_state(member).live
        if who in party_state.bodies
    )


def pains(member, who):
    return [condition.pain for condition in Conditions.of(body(member, who)).conditions]


def board(member, party=None, lines=10):
    member.campaign.refresh_from_db()
    visibility = look(Viewer.of(member))
    return board_sheet(visibility, visibility.party_state(party), lines)


def card(member, who):
    return next(each for each in board(member).characters if each.id == who)


def journal(member, party=None):
    """Oldest first, as plain sentences."""
    lines = reversed(board(member, party, lines=200).journal)
    return [line.sentence() for line in lines]

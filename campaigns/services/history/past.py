"""Reading the past: the parties as they were at a point of the log."""

from campaigns.models import Action, Campaign
from campaigns.services.history.replaying import LONGEST_REPLAY, prepare_replay
from campaigns.services.history.scope import Position, after, beyond, scope_of
from rules import storage
from rules.party import PartyState
from rules.simulation import Simulation


def party_then(campaign: Campaign, party: str, who: str | None, position: Position) -> str:
    """The party that a character was with, else the one that `party` was part of."""
    standing = campaign.actions.filter(do__in=["arrive", "split", "merge"], undone=False)
    moves = sorted(standing.filter(dormant=""), key=lambda move: move.position)
    earlier = [move for move in moves if move.position < position]
    for move in reversed(moves[len(earlier) :]):
        if move.do == "split" and move.steps[0]["party"] == party:
            party = move.party
    for move in earlier:
        party = _party_after(move, party, who)
    return party


def before_new_entry(campaign: Campaign, party_state: PartyState, at: int) -> PartyState:
    return _as_it_stood(
        campaign, party_state.id, set(party_state.bodies), (at, campaign.log_version + 1)
    )


def before_action(campaign: Campaign, action: Action, at: int) -> PartyState:
    """Give the party's state as the action would find it if it were moved to `at`."""
    concerned = {step["who"] for step in action.steps if step.get("who")}
    return _as_it_stood(campaign, action.party, concerned, (at, action.entry), without=action)


def _as_it_stood(
    campaign: Campaign,
    party: str,
    members: set[str],
    position: Position,
    without: Action | None = None,
) -> PartyState:
    """Members who were elsewhere then are brought in with their company, to be chosen from."""
    earliest = min(position, without.position) if without else position
    home = party_then(campaign, party, None, position)
    start = scope_of(campaign, earliest, {party, home}).start
    earlier = campaign.actions.filter(after(start)).exclude(beyond(*position))
    replay = prepare_replay(campaign, start, earlier.exclude(entry=position[1]), LONGEST_REPLAY)
    present = storage.load(campaign.state).parties
    replay.run({key: min(party_state.now, position[0]) for key, party_state in present.items()})
    live = replay.campaign_state.live
    party_state = next((each for each in live if each.id == home), live[0])
    for other in live:
        if other is not party_state and members & other.bodies.keys():
            here, apart = Simulation(party_state, replay.dice), Simulation(other, replay.dice)
            for part in party_state.parts:
                part.absorb(here, apart)
            party_state.bodies |= other.bodies
    return party_state


def _party_after(move: Action, party: str, who: str | None) -> str:
    step = move.steps[0]
    if move.do == "split":
        return str(step["party"]) if move.party == party and who in step["members"] else party
    if move.do == "merge":
        return move.party if step["party"] == party else party
    return move.party if any(each["who"] == who for each in move.steps) else party

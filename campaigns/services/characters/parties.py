"""Splitting a party, and bringing two together again."""

from campaigns.models import Membership, Party
from campaigns.models.keys import derived_key, new_key
from campaigns.services.actions.acting import enter, once
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.clock import running
from campaigns.services.clock.controls import skip_party
from campaigns.services.clock.settling import check_not_skipping, open_campaign
from campaigns.services.errors import Refusal
from campaigns.services.locked_campaign import LockedCampaign
from rules.common.parties import Merge, Split
from rules.party import CampaignState, PartyState

MOST_PARTIES = 12


def split(member: Membership, members: list[str], name: str, key: str | None = None) -> str:
    """Split a party, and return the new one's key. Its clock starts just as the old one's is."""
    key = key or new_key()
    new = derived_key(key, "party")
    with once(member, key), open_campaign(member) as locked:
        if len(locked.live_parties) >= MOST_PARTIES:
            raise Refusal(f"A campaign can have {MOST_PARTIES} parties at once.", "members")
        old = locked.party(who=members[0])
        _check_members(locked.party_state(old), set(members))
        _check_name(name, locked.live_parties)
        enter(locked, old, ActionDraft([Split(party=new, members=tuple(members))], key))
        locked.parties[new] = Party(
            campaign=locked.campaign,
            key=new,
            name=name,
            pace_data=old.pace_data,
            running=old.anchor_real is not None,
            anchor_real=old.anchor_real,
            anchor_game=old.anchor_game,
        )
    return new


def join(member: Membership, one: str, other: str, key: str | None = None) -> bool:
    """Carry the one that is behind forward, and join them if it gets there.

    It does not if the safety stop holds it, or the worker has to finish the skip. The other then
    waits for it, and asking again goes on from there.
    """
    key = key or new_key()
    with once(member, key), open_campaign(member) as locked:
        host, guest = host_and_guest(locked.campaign_state, locked.party(one), locked.party(other))
        if not _bring_level(locked, host, guest):
            return False
        # Hidden NPCs must not stop the players' clock; anyone else who stood still does.
        if not (guest.anchor_real or locked.party_state(guest).unseen):
            running.pause(locked, host)
        running.pause(locked, guest)
        enter(locked, host, ActionDraft([Merge(party=guest.key)], key))
        host.joining = guest.joining = ""
    return True


def host_and_guest(campaign_state: CampaignState, one: Party, other: Party) -> tuple[Party, Party]:
    """Decide which of two parties joins the other.

    The older keeps its name, clock and routine, unless the players know nothing of it.
    """
    if one.key == other.key:
        raise Refusal("Choose two different parties.", "party")
    host, guest = sorted(
        [one, other], key=lambda each: (campaign_state.parties[each.key].unseen, each.pk)
    )
    return host, guest


def call_off(member: Membership, party: str) -> None:
    """Forget that a party was on its way to join another. It stays where it has got to."""
    with open_campaign(member, even_if_behind=True) as locked:
        latecomer = locked.party(party)
        if latecomer.joining and latecomer.skip_to is not None:
            running.pause(locked, latecomer)
        latecomer.joining = ""


def rename(member: Membership, party: str, name: str) -> None:
    with open_campaign(member) as locked:
        renamed = locked.party(party)
        _check_name(name, [each for each in locked.live_parties if each is not renamed])
        renamed.name = name


def _check_name(name: str, others: list[Party]) -> None:
    if any(each.is_called(name) for each in others):
        raise Refusal("Another party has that name. Choose a different one.", "name")


def _check_members(party_state: PartyState, leaving: set[str]) -> None:
    if not leaving <= party_state.bodies.keys():
        raise Refusal("They are no longer all together. Choose again.", "members")
    staying = party_state.bodies.keys() - leaving
    if not staying:
        raise Refusal("Someone has to stay behind.", "members")
    if staying <= party_state.hidden and not leaving <= party_state.hidden:
        advice = "The players would see that someone stayed. Send the hidden NPCs off instead."
        raise Refusal(advice, "members")


def _bring_level(locked: LockedCampaign, *parties: Party) -> bool:
    for party in parties:
        check_not_skipping(party)
    behind, ahead = sorted(parties, key=lambda each: locked.party_state(each).now)
    meeting = locked.party_state(ahead).now
    if locked.party_state(behind).now < meeting:
        skip_party(locked, behind, meeting, new_key())
    if locked.party_state(behind).now == meeting:
        return True
    behind.joining, ahead.joining = ahead.key, ""
    if not locked.party_state(behind).unseen:
        running.pause(locked, ahead)
    if not locked.party_state(ahead).unseen:
        behind.running = False  # or it would run on past the meeting
    return False

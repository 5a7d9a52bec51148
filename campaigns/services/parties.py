"""Splitting a party, and bringing two together again."""

from campaigns.models import Membership, Party
from campaigns.models.keys import derived_key, new_key
from campaigns.services import running
from campaigns.services.acting import enter, once
from campaigns.services.clock import skip_party
from campaigns.services.deeds import Deed
from campaigns.services.errors import Refusal
from campaigns.services.ledger import Ledger
from campaigns.services.settling import check_not_skipping, open_ledger
from rules.parties import Merge, Split
from rules.storage import Saga
from rules.world import World

MOST_PARTIES = 12


def split(actor: Membership, members: list[str], name: str, key: str | None = None) -> str:
    """Returns the new party's key. Its clock starts out just as the old one's is."""
    key = key or new_key()
    new = derived_key(key, "party")
    with once(actor, key), open_ledger(actor) as ledger:
        if len(ledger.live_parties) >= MOST_PARTIES:
            raise Refusal(f"A campaign can have {MOST_PARTIES} parties at once.", "members")
        old = ledger.party(who=members[0])
        _check_members(ledger.world(old), set(members))
        _check_name(name, ledger.live_parties)
        enter(ledger, old, Deed([Split(party=new, members=tuple(members))], key))
        ledger.parties[new] = Party(
            campaign=ledger.campaign,
            key=new,
            name=name,
            pace_data=old.pace_data,
            running=old.anchor_real is not None,
            anchor_real=old.anchor_real,
            anchor_game=old.anchor_game,
            ends_at=old.ends_at,
        )
    return new


def join(actor: Membership, one: str, other: str, key: str | None = None) -> bool:
    """Carry the one that is behind forward, and join them if it gets there.

    It does not if the safety stop holds it, or the worker has to finish the skip. The other then
    waits for it, and asking again goes on from there.
    """
    key = key or new_key()
    with once(actor, key), open_ledger(actor) as ledger:
        host, guest = host_and_guest(ledger.saga, ledger.party(one), ledger.party(other))
        if not _bring_level(ledger, host, guest):
            return False
        # Hidden NPCs must not stop the players' clock; anyone else who stood still does.
        if not (guest.anchor_real or ledger.world(guest).unseen):
            running.pause(ledger, host)
        running.pause(ledger, guest)
        enter(ledger, host, Deed([Merge(party=guest.key)], key))
        host.joining = guest.joining = ""
    return True


def host_and_guest(saga: Saga, one: Party, other: Party) -> tuple[Party, Party]:
    """The older keeps its name, clock and routine, unless the players know nothing of it."""
    if one.key == other.key:
        raise Refusal("Choose two different parties.", "party")
    host, guest = sorted([one, other], key=lambda each: (saga.parties[each.key].unseen, each.pk))
    return host, guest


def call_off(actor: Membership, party: str) -> None:
    """Forget that a party was on its way to join another. It stays where it has got to."""
    with open_ledger(actor, even_if_behind=True) as ledger:
        latecomer = ledger.party(party)
        if latecomer.joining and latecomer.skip_to is not None:
            running.pause(ledger, latecomer)
        latecomer.joining = ""


def rename(actor: Membership, party: str, name: str) -> None:
    with open_ledger(actor) as ledger:
        renamed = ledger.party(party)
        _check_name(name, [each for each in ledger.live_parties if each is not renamed])
        renamed.name = name


def _check_name(name: str, others: list[Party]) -> None:
    if any(each.is_called(name) for each in others):
        raise Refusal("Another party has that name. Choose a different one.", "name")


def _check_members(world: World, leaving: set[str]) -> None:
    if not leaving <= world.bodies.keys():
        raise Refusal("They are no longer all together. Choose again.", "members")
    staying = world.bodies.keys() - leaving
    if not staying:
        raise Refusal("Someone has to stay behind.", "members")
    if staying <= world.hidden and not leaving <= world.hidden:
        advice = "The players would see that someone stayed. Send the hidden NPCs off instead."
        raise Refusal(advice, "members")


def _bring_level(ledger: Ledger, *parties: Party) -> bool:
    for party in parties:
        check_not_skipping(party)
    behind, ahead = sorted(parties, key=lambda each: ledger.world(each).now)
    meeting = ledger.world(ahead).now
    if ledger.world(behind).now < meeting:
        skip_party(ledger, behind, meeting, new_key())
    if ledger.world(behind).now == meeting:
        return True
    behind.joining, ahead.joining = ahead.key, ""
    if not ledger.world(behind).unseen:
        running.pause(ledger, ahead)
    if not ledger.world(ahead).unseen:
        behind.running = False  # or it would run on past the meeting
    return False

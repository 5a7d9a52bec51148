"""Notes in the journal. Their words live beside the log, so changing them takes no replay."""

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import transaction
from django.db.models import Q, QuerySet

from campaigns.models import Action, Membership
from campaigns.models.membership import username_of
from campaigns.services.acting import enter, once
from campaigns.services.deeds import Deed
from campaigns.services.errors import Refusal
from campaigns.services.locking import lock, touch
from campaigns.services.settling import open_ledger
from campaigns.sheets.sight import Sight, Viewer
from rules.remarks import Note

_is_web_address = URLValidator(schemes=["http", "https"])


def write_note(actor: Membership, deed: Deed, party: str | None = None) -> None:
    note = deed.steps[0]
    assert isinstance(note, Note)
    _check_words(deed.note, deed.link)
    with once(actor, deed.key), open_ledger(actor, gm_only=False) as ledger:
        if not ledger.by_gm:
            party = _party_for(Sight(Viewer(ledger.campaign, seat=actor.pk)), note, party)
        words = Deed([note], deed.key, note=deed.note, link=deed.link)
        enter(ledger, ledger.party(party, note.who), words)


def withdrawable_by(seat: Membership) -> QuerySet[Action]:
    return _notes(seat) if seat.is_gm else editable_by(seat)


def editable_by(seat: Membership) -> QuerySet[Action]:
    """Their own notes. An import keeps no accounts, so there the signature decides."""
    signed = Q(author=None, signed=username_of(seat.pk))
    return _notes(seat).filter(Q(author=seat.user_id) | signed)


def address_waiting_notes(who: str, player: Membership) -> None:
    """Give a character's player the private notes that were written while it had none."""
    notes = player.campaign.actions.filter(do="note", addressee="", steps__0__who=who)
    notes.filter(steps__0__audience="owner").update(addressee=player.user.username)


@transaction.atomic
def edit_note(actor: Membership, key: str, text: str, link: str) -> None:
    _check_words(text, link)
    actor = lock(actor, gm_only=False)
    if not editable_by(actor).filter(key=key).update(note=text, link=link):
        raise Refusal("That note has been withdrawn, or is not yours to edit.")
    touch(actor.campaign)


@transaction.atomic
def withdraw_note(actor: Membership, key: str) -> None:
    """The words are gone for good. A GM can withdraw anyone's."""
    actor = lock(actor, gm_only=False)
    if withdrawable_by(actor).filter(key=key).update(note="", link=""):
        touch(actor.campaign)


def _notes(seat: Membership) -> QuerySet[Action]:
    return seat.campaign.actions.filter(do="note").exclude(note="")


def _check_words(text: str, link: str) -> None:
    if not text.strip():
        raise Refusal("Write something first.", "note")
    try:
        if link:
            _is_web_address(link)
    except ValidationError:
        raise Refusal("Enter an address that begins with https:// or http://.", "link") from None


def _party_for(sight: Sight, note: Note, party: str | None) -> str:
    if note.audience == "gm":
        raise Refusal("Choose party, or owner for you and the GMs alone.", "audience")
    if (note.who or note.audience == "owner") and note.who not in sight.own:
        raise Refusal("Choose a character of your own who is in play.", "who")
    return sight.world(party).id

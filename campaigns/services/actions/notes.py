"""Notes in the journal. Their words live beside the log, so changing them takes no replay."""

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import transaction
from django.db.models import Q, QuerySet

from campaigns.models import Action, Membership
from campaigns.models.membership import username_of
from campaigns.services.actions.acting import enter, once
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.clock.settling import open_campaign
from campaigns.services.errors import Refusal
from campaigns.services.locking import lock, touch
from campaigns.sheets.visibility import Viewer, Visibility
from rules.common.remarks import Note

_is_web_address = URLValidator(schemes=["http", "https"])


def write_note(member: Membership, draft: ActionDraft, party: str | None = None) -> None:
    note = draft.steps[0]
    assert isinstance(note, Note)
    _check_words(draft.note, draft.link)
    with once(member, draft.key), open_campaign(member, gm_only=False) as locked:
        if not locked.by_gm:
            party = _party_for(Visibility(Viewer(locked.campaign, member=member.pk)), note, party)
        words = ActionDraft([note], draft.key, note=draft.note, link=draft.link)
        enter(locked, locked.party(party, note.who), words)


def withdrawable_by(member: Membership) -> QuerySet[Action]:
    return _notes(member) if member.is_gm else editable_by(member)


def editable_by(member: Membership) -> QuerySet[Action]:
    """Match the notes that a member may edit.

    Their own notes. An import keeps no accounts, so there the signature decides.
    """
    signed = Q(author=None, signed=username_of(member.pk))
    return _notes(member).filter(Q(author=member.user_id) | signed)


def address_waiting_notes(who: str, player: Membership) -> None:
    """Give a character's player the private notes that were written while it had none."""
    private = _as_note(who=who, audience="owner")
    player.campaign.actions.filter(private, addressee="").update(addressee=player.user.username)


@transaction.atomic
def edit_note(member: Membership, key: str, text: str, link: str) -> None:
    _check_words(text, link)
    member = lock(member, gm_only=False)
    if not editable_by(member).filter(key=key).update(note=text, link=link):
        raise Refusal("That note has been withdrawn, or is not yours to edit.")
    touch(member.campaign)


@transaction.atomic
def withdraw_note(member: Membership, key: str) -> None:
    """Erase a note's words for good. A GM can withdraw anyone's."""
    member = lock(member, gm_only=False)
    if withdrawable_by(member).filter(key=key).update(note="", link=""):
        touch(member.campaign)


def _notes(member: Membership) -> QuerySet[Action]:
    return member.campaign.actions.filter(_as_note(do="note")).exclude(note="")


def _as_note(**fields: str) -> Q:
    """The notes, written at once or planned, whose step has these fields."""
    written = {f"steps__0__{name}": value for name, value in fields.items()}
    planned = {f"steps__0__{path}": value for path, value in written.items()}
    return Q(do="note", **written) | Q(do="plan", **planned)


def _check_words(text: str, link: str) -> None:
    if not text.strip():
        raise Refusal("Write something first.", "note")
    try:
        if link:
            _is_web_address(link)
    except ValidationError:
        raise Refusal("Enter an address that begins with https:// or http://.", "link") from None


def _party_for(visibility: Visibility, note: Note, party: str | None) -> str:
    if note.audience == "gm":
        raise Refusal("Choose party, or owner for you and the GMs alone.", "audience")
    if (note.who or note.audience == "owner") and note.who not in visibility.own:
        raise Refusal("Choose a character of your own who is in play.", "who")
    return visibility.party_state(party).id

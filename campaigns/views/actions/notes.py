from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaigns.forms.notes import NoteForm, WordsForm
from campaigns.models import Membership
from campaigns.services.actions import notes
from campaigns.views.access import SignedInRequest, members_only
from campaigns.views.pages import campaign_page
from campaigns.views.scope import PageScope
from campaigns.views.submitting import posted, refusals_as_messages, refusals_on


@members_only
def new_note(request: SignedInRequest, member: Membership) -> HttpResponse:
    scope = PageScope(request, member)
    if scope.viewing_as:
        raise PermissionDenied
    form = NoteForm(posted(request), scope.visibility, scope.party_state)
    if form.is_valid():
        with refusals_on(form):
            notes.write_note(member, form.draft, scope.party)
            return redirect(f"{scope.board_url()}#journal")
    return campaign_page(request, member, "players/note.html", form=form, key=None)


@members_only
def edit_note(request: SignedInRequest, member: Membership, key: str) -> HttpResponse:
    """Edit or withdraw a note.

    A GM comes here to withdraw another's note, but cannot put words in their mouth.
    """
    note = get_object_or_404(notes.withdrawable_by(member), key=key)
    form = WordsForm(posted(request), initial={"note": note.note, "link": note.link})
    if form.is_valid():
        with refusals_on(form):
            notes.edit_note(member, key, form.cleaned_data["note"], form.cleaned_data["link"])
            return redirect("journal", member.campaign_id)
    own = notes.editable_by(member).filter(key=key).exists()
    return campaign_page(request, member, "players/note.html", form=form, key=key, own=own)


@require_POST
@members_only
def withdraw_note(request: SignedInRequest, member: Membership, key: str) -> HttpResponse:
    with refusals_as_messages(request):
        notes.withdraw_note(member, key)
    return redirect("journal", member.campaign_id)

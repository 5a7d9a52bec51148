"""The page of one action, and the ways to take it back."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns.forms.actions import form_that_entered
from campaigns.forms.corrections import ReasonForm, WordingForm
from campaigns.models import Action, Membership
from campaigns.services.actions import rewording
from campaigns.services.errors import AlreadySo
from campaigns.services.history import changes
from campaigns.services.history.corrections import commit, preview
from campaigns.sheets.history.log import entry_sheet, mention_of
from campaigns.views.access import SignedInRequest, gms_only
from campaigns.views.actions.buttons import one_click
from campaigns.views.history.reviewing import review_of, review_or_commit
from campaigns.views.scope import PageScope
from campaigns.views.submitting import posted, refusals_as_messages, refusals_on


def logged(member: Membership, key: str) -> Action:
    return get_object_or_404(member.campaign.actions, key=key)


@gms_only
def entry(request: SignedInRequest, member: Membership, key: str) -> HttpResponse:
    scope, action = PageScope(request, member), logged(member, key)
    form = WordingForm(posted(request), action)
    if form.is_valid():
        with refusals_on(form):
            rewording.reword(member, key, form.words(), form.reasons())
            messages.success(request, "The wording is saved.")
            return redirect(request.path)
    context = scope.context(
        entry=entry_sheet(scope.visibility, action),
        form=form,
        amendable=form_that_entered(member.campaign.ruleset, action) is not None,
        movable=action.do not in changes.IMMOVABLE,
    )
    return render(request, "log/entry.html", context)


@require_POST
@gms_only
def hide(request: SignedInRequest, member: Membership, key: str) -> HttpResponse:
    with refusals_as_messages(request):
        rewording.hide_struck(member, logged(member, key).key)
        messages.success(request, "The players no longer see what was struck out.")
    return redirect("entry", member.campaign_id, key)


@gms_only
def undo(request: SignedInRequest, member: Membership, key: str, restoring: bool) -> HttpResponse:
    scope, action = PageScope(request, member), logged(member, key)
    form, review = ReasonForm(request.POST), None
    if form.is_valid():
        reason, hidden = form.cleaned_data["reason"], form.cleaned_data["hide"]
        plan = (
            changes.redoing(key, reason) if restoring else changes.undoing(key, reason, hide=hidden)
        )
        with refusals_on(form):
            if not (review := review_or_commit(request, member, plan)):
                messages.success(request, "It is restored." if restoring else "It is undone.")
                return redirect("entry", member.campaign_id, key)
    context = scope.context(
        entry=mention_of(scope.visibility, action), why=form, review=review, restoring=restoring
    )
    return render(request, "log/undo.html", context)


@require_POST
@gms_only
@one_click
def undo_at_once(request: SignedInRequest, member: Membership, key: str) -> HttpResponse:
    """One click, unless it would do more than take the action back."""
    action, plan = logged(member, key), changes.undoing(key)
    try:
        seen = preview(member, plan)
        if seen.needs_a_look:
            return HttpResponseClientRedirect(reverse("undo", args=[member.campaign_id, key]))
        commit(member, plan, seen.stamp)
    except AlreadySo:
        saved = []
    else:
        saved = review_of(member, seen).differences.saved
    scope = PageScope(request, member)
    context = scope.context(entry=mention_of(scope.visibility, action), saved=saved)
    return render(request, "log/undone.html", context)

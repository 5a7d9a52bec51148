"""A party's page, for its GM or a player, and the poll that keeps it fresh."""

from http import HTTPStatus

from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from campaigns.models import Membership
from campaigns.sheets.members.people import players_of
from campaigns.views.access import SignedInRequest, gms_only, members_only, signed_in
from campaigns.views.board.polling import changes_for, live_context, nothing_new
from campaigns.views.fights.screen import screen_context, shows_the_fight
from campaigns.views.pages import campaign_page
from campaigns.views.scope import PageScope


@require_safe
@members_only
def board(request: SignedInRequest, member: Membership) -> HttpResponse:
    scope = PageScope(request, member)
    context = live_context(request, scope)
    if shows_the_fight(request, scope):
        return render(request, "fights/screen.html", context | screen_context(scope, context))
    return render(request, "board/page.html", context)


@require_safe
@signed_in
def poll(request: SignedInRequest, campaign_id: str) -> HttpResponseBase:
    """204 when nothing has changed for this viewer, whatever has changed for others."""
    response = _changes(request, campaign_id)
    return trigger_client_event(response, "alerts", {"unread": request.user.has_unread_alerts})


def _changes(request: SignedInRequest, campaign_id: str) -> HttpResponseBase:
    members = Membership.objects.filter(campaign=campaign_id, user=request.user.pk)
    for member, revision in members.values_list("pk", "campaign__revision"):
        if nothing_new(request, member, revision):
            return HttpResponse(status=HTTPStatus.NO_CONTENT)
        return _look_again(request, campaign_id=campaign_id)
    raise Http404


@members_only
def _look_again(request: SignedInRequest, member: Membership) -> HttpResponse:
    return changes_for(request, PageScope(request, member), member.pk)


@require_safe
@gms_only
def view_as(request: SignedInRequest, member: Membership) -> HttpResponse:
    return campaign_page(request, member, "board/view_as.html", players=players_of(member))

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaigns.forms.campaign.general import InvitationForm, RoleForm
from campaigns.models import Membership
from campaigns.services.members import invitations, roles
from campaigns.sheets.members.people import invitation_links, people_of
from campaigns.views.access import SignedInRequest, gms_only, members_only, the_gm_only
from campaigns.views.pages import campaign_page
from campaigns.views.submitting import refusals_as_messages, refusals_on


@members_only
def list_people(request: SignedInRequest, member: Membership) -> HttpResponse:
    return _people_page(request, member, InvitationForm())


@gms_only
@require_POST
def invite(request: SignedInRequest, member: Membership) -> HttpResponse:
    form = InvitationForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            invitations.invite(member, form.cleaned_data["lifetime"])
            return redirect("people", member.campaign_id)
    return _people_page(request, member, form)


@gms_only
@require_POST
def revoke(request: SignedInRequest, member: Membership, invitation_id: str) -> HttpResponse:
    with refusals_as_messages(request):
        invitations.revoke_invitation(member, invitation_id)
        messages.success(request, "That link no longer works.")
    return redirect("people", member.campaign_id)


@the_gm_only
@require_POST
def change_role(request: SignedInRequest, member: Membership, member_id: str) -> HttpResponse:
    name = _name_of(member, member_id)
    form = RoleForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    with refusals_as_messages(request):
        roles.change_role(member, member_id, form.cleaned_data["role"])
        messages.success(request, f"{name} has a new role: {form.cleaned_data['role'].label}.")
    return redirect("people", member.campaign_id)


@the_gm_only
def hand_over(request: SignedInRequest, member: Membership, member_id: str) -> HttpResponse:
    name = _name_of(member, member_id)
    if request.method != "POST":
        return campaign_page(request, member, "campaigns/hand_over.html", name=name)
    with refusals_as_messages(request):
        roles.hand_over(member, member_id)
        messages.success(request, f"{name} is now the GM, and you are a co-GM.")
    return redirect("people", member.campaign_id)


@the_gm_only
def remove(request: SignedInRequest, member: Membership, member_id: str) -> HttpResponse:
    name = _name_of(member, member_id)
    if request.method != "POST":
        return campaign_page(request, member, "campaigns/remove.html", name=name)
    with refusals_as_messages(request):
        roles.remove_member(member, member_id)
        messages.success(request, f"{name} is no longer in this campaign.")
    return redirect("people", member.campaign_id)


@members_only
def leave(request: SignedInRequest, member: Membership) -> HttpResponse:
    if request.method != "POST":
        return campaign_page(request, member, "campaigns/leave.html")
    with refusals_as_messages(request):
        roles.leave(member)
        messages.success(request, f"You have left {member.campaign}.")
        return redirect("home")
    return redirect("people", member.campaign_id)


def _people_page(
    request: SignedInRequest, member: Membership, form: InvitationForm
) -> HttpResponse:
    return campaign_page(
        request,
        member,
        "settings/people.html",
        people=people_of(member),
        links=invitation_links(member),
        form=form,
    )


def _name_of(member: Membership, member_id: str) -> str:
    return get_object_or_404(member.campaign.memberships, pk=member_id).user.username

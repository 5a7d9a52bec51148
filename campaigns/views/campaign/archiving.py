from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.models import Membership
from campaigns.services.campaign import archiving
from campaigns.views.access import SignedInRequest, signed_in, the_gm_only
from campaigns.views.pages import campaign_page
from campaigns.views.submitting import refusals_as_messages


@the_gm_only
@require_POST
def archive(request: SignedInRequest, member: Membership) -> HttpResponse:
    with refusals_as_messages(request):
        archiving.archive_campaign(member)
    return redirect("settings", member.campaign_id)


@the_gm_only
@require_POST
def reopen(request: SignedInRequest, member: Membership) -> HttpResponse:
    with refusals_as_messages(request):
        archiving.reopen_campaign(member)
        messages.success(request, "The campaign is open again. Its clock is paused.")
    return redirect("board", member.campaign_id)


@the_gm_only
def delete(request: SignedInRequest, member: Membership) -> HttpResponse:
    if request.method != "POST":
        return campaign_page(request, member, "campaigns/delete.html")
    with refusals_as_messages(request):
        archiving.delete_campaign(member)
        messages.success(request, f"{member.campaign} is deleted.")
    return redirect("home")


@signed_in
@require_POST
def restore(request: SignedInRequest, campaign_id: str) -> HttpResponse:
    with refusals_as_messages(request):
        archiving.restore_campaign(request.user, campaign_id)
        messages.success(request, "The campaign is back. Its clock is paused.")
    return redirect("home")

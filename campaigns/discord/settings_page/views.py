from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from campaigns.discord import connecting
from campaigns.discord.settings_page.forms import PartyWebhookForm, WebhookForm
from campaigns.discord.settings_page.sheets import party_channel_sheets, webhook_sheet
from campaigns.models import Membership
from campaigns.views.access import SignedInRequest, gms_only
from campaigns.views.pages import campaign_page
from campaigns.views.submitting import posted, refusals_as_messages, refusals_on

_GREETED = "A greeting is on its way to the channel."


@sensitive_post_parameters("address")
@gms_only
def webhook(request: SignedInRequest, member: Membership) -> HttpResponse:
    sheet = webhook_sheet(member.campaign)
    party = request.POST.get("party")
    form = WebhookForm(None if party else posted(request), sheet)
    if form.is_valid():
        with refusals_on(form):
            chosen = form.cleaned_data
            address = chosen.pop("address")
            connecting.set_webhook(member, address, chosen.pop("topics"), **chosen)
            messages.success(request, f"Saved. {_GREETED}" if address else "Saved.")
            return redirect("webhook", member.campaign_id)
    sent = PartyWebhookForm(request.POST if party else None, auto_id=f"{party}-%s")
    if party and sent.is_valid():
        with refusals_as_messages(request):
            connecting.set_party_webhook(member, party, sent.cleaned_data["address"])
            messages.success(request, f"Saved. {_GREETED}")
        return redirect("webhook", member.campaign_id)
    parties = [
        (each, sent if each.party == party else PartyWebhookForm(auto_id=f"{each.party}-%s"))
        for each in party_channel_sheets(member.campaign)
    ]
    context = {"form": form, "webhook": sheet, "parties": parties}
    return campaign_page(request, member, "settings/webhook.html", **context)


@require_POST
@gms_only
def remove_webhook(request: SignedInRequest, member: Membership) -> HttpResponse:
    with refusals_as_messages(request):
        connecting.remove_webhook(member, request.POST.get("party", ""))
        messages.success(request, "The webhook is removed.")
    return redirect("webhook", member.campaign_id)

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from campaigns.forms.alerts import WebhookForm
from campaigns.models import Membership
from campaigns.services.alerts import subscriptions
from campaigns.sheets.alerts.inbox import webhook_sheet
from campaigns.views.access import SignedInRequest, gms_only
from campaigns.views.pages import campaign_page
from campaigns.views.submitting import posted, refusals_as_messages, refusals_on


@sensitive_post_parameters("address")
@gms_only
def webhook(request: SignedInRequest, member: Membership) -> HttpResponse:
    sheet = webhook_sheet(member.campaign)
    form = WebhookForm(posted(request), sheet.muted if sheet else [])
    if form.is_valid():
        with refusals_on(form):
            address = form.cleaned_data["address"]
            subscriptions.set_webhook(member, address, form.cleaned_data["topics"])
            greeting = " A greeting is on its way to the channel." if address else ""
            messages.success(request, f"Saved.{greeting}")
            return redirect("webhook", member.campaign_id)
    return campaign_page(request, member, "settings/webhook.html", form=form, webhook=sheet)


@require_POST
@gms_only
def remove_webhook(request: SignedInRequest, member: Membership) -> HttpResponse:
    with refusals_as_messages(request):
        subscriptions.remove_webhook(member)
        messages.success(request, "The webhook is removed.")
    return redirect("webhook", member.campaign_id)

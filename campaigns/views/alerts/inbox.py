from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt

from campaigns.forms.alerts import SubscriptionForm
from campaigns.models import Membership
from campaigns.notify.links import member_of_stop_link
from campaigns.services.alerts import outbox, subscriptions
from campaigns.sheets.alerts.inbox import alert_sheets, alerts_of
from campaigns.views.access import SignedInRequest, members_only, signed_in
from campaigns.views.pages import campaign_page
from campaigns.views.submitting import posted, refusals_on

PAGE_SIZE = 30


@signed_in
def alerts(request: SignedInRequest) -> HttpResponse:
    page = Paginator(alerts_of(request.user), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"alerts": alert_sheets(page), "page": page}
    if request.user.has_unread_alerts or not all(alert.read for alert in page):
        subscriptions.mark_read(request.user, [alert.pk for alert in page])
    return render(request, "alerts/list.html", context)


@members_only
def alert_settings(request: SignedInRequest, member: Membership) -> HttpResponse:
    now = outbox.subscription_of(member)
    form = SubscriptionForm(posted(request), now, has_channel=member.campaign.webhooks.exists())
    if form.is_valid():
        with refusals_on(form):
            chosen = form.cleaned_data
            subscriptions.choose(member, chosen.pop("in_app"), chosen.pop("by_email"), **chosen)
            messages.success(request, "Your choices are saved.")
            return redirect("alert_settings", member.campaign_id)
    address = outbox.confirmed_addresses().filter(user=request.user).first()
    return campaign_page(
        request, member, "settings/alerts.html", form=form, email=address and address.email
    )


@csrf_exempt  # mail programs post here themselves, and the token is the proof
def stop_emails(request: HttpRequest, token: str) -> HttpResponse:
    """Stop a member's emails. Only a POST does, because mail scanners open every link."""
    if not (member := member_of_stop_link(token)):
        return render(request, "errors/dead_link.html", status=404)
    if stopped := request.method == "POST":
        subscriptions.stop_emails(member)
    context = {"name": member.campaign.name, "campaign_id": member.campaign_id, "stopped": stopped}
    return render(request, "alerts/stop_emails.html", context)

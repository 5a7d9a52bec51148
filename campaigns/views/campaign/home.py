from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.forms.campaign.general import NewCampaignForm
from campaigns.models.campaign import ruleset_choices
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.campaign.samples import found_sample
from campaigns.sheets.campaign.home import campaign_lists
from campaigns.views.access import SignedInRequest, signed_in
from campaigns.views.submitting import posted, refusals_as_messages, refusals_on
from campaigns.views.throttling import throttled
from rules.rulesets import RULESETS


@signed_in
def home(request: SignedInRequest) -> HttpResponse:
    context = {"campaigns": campaign_lists(request.user), "rulesets": ruleset_choices().items()}
    return render(request, "home.html", context)


@signed_in
def new_campaign(request: SignedInRequest) -> HttpResponse:
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect("board", found_campaign(request.user, form.instance).campaign_id)
    return render(request, "campaigns/new.html", {"form": form})


@signed_in
@require_POST
@throttled("copies")
def new_sample(request: SignedInRequest, ruleset: str) -> HttpResponse:
    if ruleset not in RULESETS:
        raise Http404
    with refusals_as_messages(request):
        return redirect("board", found_sample(request.user, ruleset).campaign_id)
    return redirect("home")

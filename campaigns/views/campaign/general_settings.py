from copy import copy

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.forms.campaign.general import GeneralSettingsForm
from campaigns.models import Membership
from campaigns.services.campaign.founding import ruleset_is_fixed
from campaigns.services.campaign.preferences import change_preferences
from campaigns.views.access import SignedInRequest, gms_only
from campaigns.views.pages import campaign_page
from campaigns.views.submitting import posted, refusals_on


@gms_only
def general_settings(request: SignedInRequest, member: Membership) -> HttpResponse:
    fixed = ruleset_is_fixed(member.campaign)
    # A model form writes into its instance even when it is invalid.
    form = GeneralSettingsForm(
        posted(request), instance=copy(member.campaign), ruleset_is_fixed=fixed
    )
    if form.is_valid():
        with refusals_on(form):
            change_preferences(member, **form.cleaned_data)
            messages.success(request, "The settings are saved.")
            return redirect("settings", member.campaign_id)
    return campaign_page(request, member, "settings/general.html", form=form)

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.forms.campaign.house_rules import HouseRulesForm
from campaigns.models import Membership
from campaigns.services.actions.acting import change_rules
from campaigns.sheets.campaign.rulebook import rulebook
from campaigns.views.access import gms_only, members_only
from campaigns.views.pages import campaign_page
from campaigns.views.scope import PageScope
from campaigns.views.submitting import posted, refusals_on


@members_only
def rules(request: HttpRequest, member: Membership) -> HttpResponse:
    context = PageScope(request, member).context(**rulebook(member.campaign))
    return render(request, f"rulesets/{member.campaign.ruleset}/rules.html", context)


@gms_only
def house_rules(request: HttpRequest, member: Membership) -> HttpResponse:
    preset = request.GET.get("preset", "")
    form = HouseRulesForm(posted(request), campaign=member.campaign, preset=preset)
    if form.is_valid():
        with refusals_on(form):
            if form.changes:
                change_rules(member, form.changes, key=form.cleaned_data["key"])
                messages.success(request, "The house rules apply from this game moment on.")
            else:
                messages.info(request, "Nothing was changed.")
            return redirect("house_rules", member.campaign_id)
    return campaign_page(request, member, "settings/house_rules.html", form=form)

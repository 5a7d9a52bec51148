from django.contrib import auth, messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.forms.members.accounts import DeleteAccountForm, TimeZoneForm
from campaigns.services.members import accounts
from campaigns.sheets.campaign.names import campaign_names
from campaigns.views.access import SignedInRequest, signed_in
from campaigns.views.submitting import posted, refusals_on


@signed_in
def account(request: SignedInRequest) -> HttpResponse:
    form = TimeZoneForm(posted(request), initial={"time_zone": request.user.time_zone})
    if form.is_valid():
        accounts.set_time_zone(request.user, form.cleaned_data["time_zone"])
        messages.success(request, "Your time zone is saved.")
        return redirect("account")
    return render(request, "account/time_zone.html", {"form": form})


@sensitive_post_parameters()
@signed_in
def delete_account(request: SignedInRequest) -> HttpResponse:
    form = DeleteAccountForm(posted(request), user=request.user)
    if form.is_valid():
        with refusals_on(form):
            accounts.delete_account(request.user, give_up_site=form.cleaned_data["give_up_site"])
            auth.logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("account_login")
    names = campaign_names(request.user.pk)
    needed = [(each.id, names[each.id]) for each in accounts.campaigns_that_need(request.user)]
    return render(request, "account/delete.html", {"form": form, "needed": needed})

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns.catalog.formats import csv_file
from campaigns.forms.campaign.transfer import ImportForm
from campaigns.models import Membership
from campaigns.services.clock.settling import look
from campaigns.sheets.history.seals import sealed_notice, why_sealed
from campaigns.sheets.visibility import Viewer
from campaigns.transfer import exporting, importing, journal_files
from campaigns.transfer.downloads import download
from campaigns.views.access import SignedInRequest, gms_only, members_only, signed_in
from campaigns.views.pages import campaign_page
from campaigns.views.submitting import posted, refusals_as_messages, refusals_on
from campaigns.views.throttling import throttled


@members_only
def export(request: SignedInRequest, member: Membership) -> HttpResponse:
    return campaign_page(request, member, "settings/export.html")


@gms_only
@throttled("copies")
def campaign_file(request: SignedInRequest, member: Membership) -> HttpResponse:
    with refusals_as_messages(request):
        return download(
            member.campaign, ".json", "application/json", exporting.export_campaign(member)
        )
    return redirect("export", member.campaign_id)


@members_only
@throttled("copies")
def journal_markdown(request: SignedInRequest, member: Membership) -> HttpResponse:
    data = journal_files.journal_as_markdown(look(Viewer.of(member)))
    return download(member.campaign, "-journal.md", "text/markdown; charset=utf-8", data)


@members_only
@throttled("copies")
def journal_csv(request: SignedInRequest, member: Membership) -> HttpResponse:
    data = journal_files.journal_as_csv(look(Viewer.of(member)))
    return download(member.campaign, "-journal.csv", csv_file.CONTENT_TYPE, data)


@signed_in
@throttled("copies", only="POST")
def import_campaign(request: SignedInRequest) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            member = importing.import_campaign(request.user, form.cleaned_data["file"].read())
            messages.success(request, "It is imported, with its clock paused. Invite the players.")
            if because := why_sealed(member.campaign):
                messages.warning(request, sealed_notice(because))
            return redirect("board", member.campaign_id)
    return render(request, "campaigns/import.html", {"form": form})

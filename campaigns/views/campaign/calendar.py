from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.forms.campaign.calendar import CalendarFileForm, CalendarForm
from campaigns.models import Membership
from campaigns.services.campaign.calendars import read_calendar, set_calendar
from campaigns.sheets.campaign.calendar import CalendarSheet, calendar_sheet
from campaigns.timekeeping.calendars import load_spec
from campaigns.timekeeping.calendars.files import Imported
from campaigns.timekeeping.calendars.presets import PRESETS
from campaigns.views.access import gms_only
from campaigns.views.pages import campaign_page
from campaigns.views.submitting import posted, refusals_on


@gms_only
def calendar(request: HttpRequest, member: Membership) -> HttpResponse:
    shown = PRESETS.get(request.GET.get("preset", "")) or load_spec(member.campaign.calendar)
    form = CalendarForm(posted(request), shown=shown)
    sheet = None
    if not form.is_bound:
        sheet = calendar_sheet(member.campaign, shown)
    elif form.is_valid():
        sheet = calendar_sheet(member.campaign, form.spec)
        with refusals_on(form):
            set_calendar(member, form.spec)
            messages.success(request, "The calendar is saved.")
            return redirect("calendar", member.campaign_id)
    return _page(request, member, form, sheet, CalendarFileForm())


@gms_only
@require_POST
def import_file(request: HttpRequest, member: Membership) -> HttpResponse:
    """Fill the calendar's form from a file, for the GM to check and save."""
    upload = CalendarFileForm(request.POST, request.FILES)
    shown, imported = load_spec(member.campaign.calendar), None
    if upload.is_valid():
        with refusals_on(upload):
            imported = read_calendar(member.campaign, **upload.cleaned_data)
            shown = imported.spec
    sheet = calendar_sheet(member.campaign, shown)
    return _page(request, member, CalendarForm(shown=shown), sheet, upload, imported)


@gms_only
@require_POST
def preview(request: HttpRequest, member: Membership) -> HttpResponse:
    form = CalendarForm(request.POST)
    sheet = None
    if form.is_valid():
        sheet = calendar_sheet(member.campaign, form.spec, form.cleaned_data.get("preview_day"))
    return campaign_page(request, member, "settings/calendar_preview.html", form=form, sheet=sheet)


def _page(
    request: HttpRequest,
    member: Membership,
    form: CalendarForm,
    sheet: CalendarSheet | None,
    upload: CalendarFileForm,
    imported: Imported | None = None,
) -> HttpResponse:
    return campaign_page(
        request,
        member,
        "settings/calendar.html",
        form=form,
        sheet=sheet,
        presets=PRESETS,
        upload=upload,
        imported=imported,
    )

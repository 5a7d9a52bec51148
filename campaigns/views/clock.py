"""The typed skip, and the clock's settings."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns.forms.clock.controls import ClockSettingsForm, SkipForm
from campaigns.forms.clock.pace import RealTimeForm, ScheduleForm
from campaigns.models import Membership
from campaigns.services.clock import controls
from campaigns.sheets.clock.status import clock_sheet
from campaigns.sheets.labels import Labels
from campaigns.timekeeping.pace import Pace, mode_of
from campaigns.views.access import SignedInRequest, gms_only
from campaigns.views.actions.buttons import acted
from campaigns.views.scope import PageScope
from campaigns.views.submitting import posted, refusals_as_messages, refusals_on, status_of


@gms_only
def skip(request: SignedInRequest, member: Membership) -> HttpResponse:
    scope = PageScope(request, member)
    now = scope.visibility.game_time(scope.party_state)
    form = SkipForm(posted(request), dates=scope.visibility.dates, now=now, auto_id="skip_%s")
    if form.is_valid():
        with refusals_on(form):
            controls.skip(member, form.goal, scope.party, form.cleaned_data["key"])
            return acted(HttpResponse(headers={"HX-Trigger-After-Swap": "skipped"}))
    return render(request, "board/skip.html", scope.context(form=form), status=status_of(form))


@gms_only
def clock_settings(request: SignedInRequest, member: Membership) -> HttpResponse:
    """Several small forms; the button that was pressed says which one was sent."""
    scope, sent = PageScope(request, member), request.POST.get("form")
    initial = {name: getattr(member.campaign, name) for name in ClockSettingsForm.base_fields}
    settings = ClockSettingsForm(request.POST if sent == "settings" else None, initial=initial)
    if settings.is_valid():
        with refusals_on(settings):
            controls.change_settings(member, **settings.cleaned_data)
            messages.success(request, "The clock’s settings are saved.")
            return redirect(request.get_full_path())

    forms = _PaceForms(request, scope, request.POST.get("mode") if sent == "pace" else None)
    if forms.are_valid():
        with refusals_as_messages(request):
            start = forms.pace is not None and "start" in request.POST
            controls.set_pace(member, forms.pace, scope.party, start=start)
            return redirect(scope.board_url())

    context = scope.context(
        clock=clock_sheet(scope.visibility, scope.party_state, Labels(scope.visibility, [])),
        parties=scope.visibility.party_names,
        mode=forms.mode,
        paces=forms.paces,
        form=settings,
    )
    return render(request, "settings/clock.html", context)


class _PaceForms:
    """A form for each way to run, of which only the one that was `sent` is bound."""

    def __init__(self, request: SignedInRequest, scope: PageScope, sent: str | None) -> None:
        visibility, zone = scope.visibility, request.user.time_zone
        party = visibility.parties[scope.party_state.id]
        self.mode = sent or request.GET.get("mode") or mode_of(party.pace)
        self.paces = {
            mode: form(
                request.POST if mode == sent else None,
                pace=party.pace,
                zone=zone,
                units=visibility.campaign.units,
            )
            for mode, form in (("real-time", RealTimeForm), ("scheduled", ScheduleForm))
        }
        self._sent, self._chosen = bool(sent), self.paces.get(sent or "")

    def are_valid(self) -> bool:
        return self._sent and (self._chosen is None or self._chosen.is_valid())

    @property
    def pace(self) -> Pace | None:
        return self._chosen.pace if self._chosen else None

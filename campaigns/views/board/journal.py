from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.forms.journal import FoldForm, JournalFilterForm
from campaigns.models import Membership
from campaigns.sheets.journal.pages import fold_page, journal_page
from campaigns.views.access import SignedInRequest, members_only
from campaigns.views.scope import PageScope


@require_safe
@members_only
def journal(request: SignedInRequest, member: Membership) -> HttpResponse:
    scope = PageScope(request, member)
    form = JournalFilterForm(request.GET, scope.visibility)
    page = journal_page(scope.visibility, **form.usable())
    return render(request, "journal/page.html", scope.context(form=form, page=page))


@require_safe
@members_only
def journal_fold(request: SignedInRequest, member: Membership) -> HttpResponse:
    """The routine events that one line of the journal stands for."""
    scope, form = PageScope(request, member), FoldForm(request.GET)
    party_state = scope.party_state if "party" in request.GET else None
    page = fold_page(scope.visibility, party_state, scope.only, **form.usable())
    return render(request, "journal/fold.html", scope.context(page=page, form=form))

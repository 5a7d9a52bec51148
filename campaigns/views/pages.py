from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models import Membership
from campaigns.sheets.members.membership import membership_sheet


def campaign_page(
    request: HttpRequest, member: Membership, template: str, **context: object
) -> HttpResponse:
    """Draw a page that shows nothing of the game itself. One that does needs a `PageScope`."""
    return render(request, template, {"member": membership_sheet(member), **context})

"""Who may open a campaign's pages. To anyone outside it, a campaign does not exist."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django_htmx.middleware import HtmxDetails

from campaigns.models import Membership, User
from campaigns.sheets.members.membership import membership_of
from campaigns.views.throttling import View, posts_throttled


class SignedInRequest(HttpRequest):
    user: User
    htmx: HtmxDetails


def signed_in(view: View) -> View:
    """Send strangers to sign in. htmx gets a 401, or it would swap that page into a fragment."""
    admitted = posts_throttled(view)

    @wraps(view)
    def checked(request: SignedInRequest, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            return admitted(request, **kwargs)
        if request.htmx:
            return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
        # A button's address is no page to come back to.
        return redirect_to_login("/" if request.method == "POST" else request.get_full_path())

    return checked


def members_only(view: View) -> View:
    """Hand the view the user's membership, `member`, in place of the URL's `campaign_id`."""

    @signed_in
    @wraps(view)
    def checked(request: SignedInRequest, campaign_id: str, **kwargs: Any) -> HttpResponseBase:
        member = membership_of(request.user, campaign_id)
        if member is None:
            raise Http404
        return view(request, member, **kwargs)

    return checked


def gms_only(view: View) -> View:
    return _only_if(lambda member: member.is_gm, view)


def the_gm_only(view: View) -> View:
    return _only_if(lambda member: member.is_the_gm, view)


def _only_if(allowed: Callable[[Membership], bool], view: View) -> View:
    @members_only
    @wraps(view)
    def checked(request: SignedInRequest, member: Membership, **kwargs: Any) -> HttpResponseBase:
        if not allowed(member):
            raise PermissionDenied
        return view(request, member, **kwargs)

    return checked

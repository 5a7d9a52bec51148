"""Who is calling, and how often they may. To anyone outside it, a campaign does not exist."""

from django.conf import settings
from django.http import Http404, HttpRequest
from ninja.security import HttpBearer

from campaigns.config.stored_requests import WorkersRequest
from campaigns.models import Membership, Token
from campaigns.services.errors import NotAllowed, Refusal
from campaigns.services.members.tokens import use_token
from campaigns.services.site.rates import count_request
from campaigns.sheets.members.membership import membership_of
from campaigns.sheets.visibility import Visibility
from rules.party import PartyState

FAILURES_PER_MINUTE = 30


class ApiRequest(HttpRequest):
    auth: Token


class PersonalToken(HttpBearer):
    def __call__(self, request: HttpRequest) -> Token | None:
        """Find the caller by their token.

        A good token is never held up by failures, which may be a neighbour's.
        """
        if isinstance(request, WorkersRequest):  # it was checked and counted when it came
            return Token.objects.filter(pk=request.token_id).first()
        token: Token | None = super().__call__(request)
        if token:
            count_request(f"token:{token.pk}", settings.API_RATE)
        else:
            count_request(f"stranger:{request.META['REMOTE_ADDR']}", FAILURES_PER_MINUTE)
        return token

    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        return use_token(token)


def member_in(request: ApiRequest, campaign_id: str) -> Membership:
    member = membership_of(request.auth.user, as_key(campaign_id))
    if member is None:
        raise Http404
    return member


def gm_in(request: ApiRequest, campaign_id: str) -> Membership:
    member = member_in(request, campaign_id)
    if not member.is_gm:
        raise NotAllowed("Only a GM can do this.")
    return member


def as_key(segment: str) -> str:
    """Read a key from an address.

    A path can hold a NUL, which PostgreSQL will not even look for.
    """
    if not segment.isprintable():
        raise Http404
    return segment


def party_state_for(visibility: Visibility, party: str | None) -> PartyState:
    party_state = visibility.party_state(party)
    if party not in (None, party_state.id):
        raise Refusal("There is no such party. Take an id from the campaign’s parties.", "party")
    return party_state

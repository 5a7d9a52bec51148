from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.forms.members.tokens import TokenForm
from campaigns.models.keys import new_key
from campaigns.services.members.tokens import make_token, revoke_token
from campaigns.views.access import SignedInRequest, signed_in
from campaigns.views.submitting import posted, refusals_on


@signed_in
def tokens(request: SignedInRequest) -> HttpResponse:
    """List and make a user's API tokens.

    A new secret is shown in the answer itself: a redirect would have to store it somewhere.
    """
    fresh = {"key": new_key()}
    form, secret = TokenForm(posted(request), initial=fresh), None
    if form.is_valid():
        with refusals_on(form):
            secret, form = make_token(request.user, **form.cleaned_data), TokenForm(initial=fresh)
    made = request.user.tokens.order_by("created_at").values("id", "name", "created_at", "used_at")
    return render(request, "account/tokens.html", {"form": form, "secret": secret, "tokens": made})


@signed_in
@require_POST
def revoke(request: SignedInRequest, token_id: str) -> HttpResponse:
    revoke_token(request.user, token_id)
    messages.success(request, "The token is revoked.")
    return redirect("tokens")

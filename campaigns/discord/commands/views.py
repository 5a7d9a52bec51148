"""The address that Discord calls, and the pages on which a person links and unlinks."""

from functools import wraps
from http import HTTPStatus
from typing import Any

import msgspec
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from campaigns.config.stored_requests import WorkersRequest
from campaigns.discord.commands import accounts
from campaigns.discord.commands.deferring import TOKEN_SECONDS
from campaigns.discord.commands.interactions import Interaction
from campaigns.discord.commands.responding import respond, resume
from campaigns.discord.commands.signatures import FRESH_SECONDS, is_from_discord
from campaigns.models import DiscordAccount
from campaigns.views.access import SignedInRequest, signed_in
from campaigns.views.submitting import refusals_as_messages
from campaigns.views.throttling import View


def _if_set_up(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not settings.DISCORD_PUBLIC_KEY:
            raise Http404
        return view(request, **kwargs)

    return checked


@csrf_exempt
@_if_set_up
@require_POST
def interactions(request: HttpRequest) -> HttpResponse:
    resumed = isinstance(request, WorkersRequest)
    if not is_from_discord(request, TOKEN_SECONDS if resumed else FRESH_SECONDS):
        return JsonResponse({"error": "Invalid signature."}, status=HTTPStatus.UNAUTHORIZED)
    try:
        interaction = msgspec.json.decode(request.body, type=Interaction)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return JsonResponse({"error": "Unknown interaction."}, status=HTTPStatus.BAD_REQUEST)
    if resumed:
        resume(interaction)
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return JsonResponse(respond(request, interaction))


@_if_set_up
@signed_in
def link(request: SignedInRequest, secret: str) -> HttpResponse:
    """Show both names, and link them only when asked to."""
    if request.method == "POST":
        with refusals_as_messages(request):
            accounts.link(request.user, secret)
            messages.success(request, "Linked. Go back to Discord and send your command again.")
        return redirect("discord_account")
    offered = accounts.open_offers(secret).values_list("name", flat=True).first()
    context = {"offered": offered, "linked": _linked_name(request)}
    status = HTTPStatus.GONE if offered is None else HTTPStatus.OK
    return render(request, "account/link_discord.html", context, status=status)


@_if_set_up
@signed_in
def account(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        accounts.unlink(request.user)
        messages.success(request, "Your Discord account is unlinked.")
        return redirect("discord_account")
    return render(request, "account/discord.html", {"linked": _linked_name(request)})


def _linked_name(request: SignedInRequest) -> str | None:
    return DiscordAccount.objects.filter(user=request.user).values_list("name", flat=True).first()

"""Holding pages to the rates in `services.rates`."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render

from campaigns.services.site.rates import TooOften, count_for_user

View = Callable[..., HttpResponseBase]


def throttled(sort: str, *, only: str | None = None) -> Callable[[View], View]:
    """Limit how often a signed-in user may call a view. `only` names the one method that counts."""

    def decorate(view: View) -> View:
        @wraps(view)
        def counted(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            try:
                if only in (None, request.method):
                    count_for_user(request.user.pk, sort)
            except TooOften as refusal:
                response = render(request, "429.html", status=HTTPStatus.TOO_MANY_REQUESTS)
                response["Retry-After"] = refusal.wait
                return response
            return view(request, *args, **kwargs)

        return counted

    return decorate


posts_throttled = throttled("posts", only="POST")

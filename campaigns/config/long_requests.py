"""Handing a request that proves too long to a worker, so that it holds up no other.

A page is sent to its own address with `?job=`, which shows the progress and then the response.
An API client notices nothing: one of a few spare threads waits for the worker on its behalf.
"""

from collections.abc import Callable
from http import HTTPStatus
from time import monotonic, sleep

from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from campaigns.config.stored_requests import StoredRequest, StoredResponse
from campaigns.models import Job, User
from campaigns.models.keys import new_secret
from campaigns.services.errors import CatchingUp
from campaigns.services.history.upgrading import LongUpgrade
from campaigns.services.jobs import effort, queueing, working
from campaigns.services.jobs.spare_threads import BUSY, SPARE_THREADS, spare_thread
from campaigns.services.site import disk, heartbeat

WEB_THREADS = 4 + SPARE_THREADS
LOOK_EVERY_SECONDS = 0.2
LONGEST_WAIT_TO_BEGIN_SECONDS = 20
LONGEST_WAIT_SECONDS = 600

_GONE = "Its outcome is no longer kept. Look at the campaign to see what was done."


class LongRequestMiddleware:
    """It comes last, so that a request which it stops has passed every other check."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if "job" in request.GET and request.method != "POST" and request.user.is_authenticated:
            return _follow(request, request.user)
        try:
            with effort.measured_by(effort.Limit()):
                return self.get_response(request)
        except effort.TooLong as stopped:
            upgrading = stopped.campaign_id if isinstance(stopped, LongUpgrade) else None
        try:
            return self._hand_over(request, upgrading)
        except CatchingUp as refusal:
            return _refuse(request, str(refusal), HTTPStatus.CONFLICT)

    def _hand_over(self, request: HttpRequest, upgrading: str | None) -> HttpResponse:
        if not heartbeat.heard_lately() or disk.is_full():  # no worker, or no room for a job
            return self._in_place(request)
        if token := getattr(request, "auth", None):
            return _wait_for_worker(request, token.user)
        if upgrading and request.method == "GET":
            return _upgrade_page(request, queueing.queue_upgrade(upgrading))
        if not request.user.is_authenticated:
            return self._in_place(request)
        stored = StoredRequest.of(request)
        job = queueing.queue_request(
            request.user, _campaign_id(request), stored.digest(request.user), stored.dump()
        )
        address = f"{request.path}?{stored.query}{'&' if stored.query else ''}job={job.pk}"
        if "HX-Request" in request.headers:
            return HttpResponse(status=HTTPStatus.ACCEPTED, headers={"Job-Location": address})
        return redirect(address)

    def _in_place(self, request: HttpRequest) -> HttpResponse:
        for _, files in request.FILES.lists():
            for file in files:
                file.seek(0)
        with spare_thread():
            return self.get_response(request)


def _follow(request: HttpRequest, user: User) -> HttpResponse:
    key = request.GET["job"]
    job = queueing.jobs().filter(user=user, pk=key).first() if key.isalnum() else None
    if job is None:
        return _refuse(request, _GONE, HTTPStatus.NOT_FOUND)
    if not job.finished_at:
        return _progress_page(request, job, "Working on it")
    if job.failure:
        return _refuse(request, job.failure, HTTPStatus.INTERNAL_SERVER_ERROR)
    stored = StoredResponse.load(job.response)
    if "Content-Disposition" in stored.headers and "download" not in request.GET:
        address = f"{request.get_full_path()}&download"
        response = render(request, "jobs/ready.html", {"address": address, "job": job})
        response["Refresh"] = f"0; url={address}"
        return response
    told = f"job-told:{job.pk}"
    if request.method == "GET" and cache.add(told, True, queueing.KEPT_FOR.total_seconds()):
        for level, text in stored.messages:
            messages.add_message(request, level, text)
    return stored.response()


def _progress_page(request: HttpRequest, job: Job, heading: str) -> HttpResponse:
    percent = working.percent_done(job.pk)
    context = {"heading": heading, "percent": percent, "job": job}
    response = render(request, "jobs/progress.html", context, status=HTTPStatus.ACCEPTED)
    response["Refresh"] = 1
    response["Job-Percent"] = percent or 0
    return response


def _upgrade_page(request: HttpRequest, job: Job) -> HttpResponse:
    response = _progress_page(request, job, "Bringing this campaign up to date")
    response.status_code = HTTPStatus.SERVICE_UNAVAILABLE  # so that an open page asks again
    return response


def _wait_for_worker(request: HttpRequest, user: User) -> HttpResponse:
    """Answer an API call from a job. It is refused only while nothing has been changed."""
    campaign_id = _campaign_id(request)
    if queueing.unfinished().filter(campaign=campaign_id).exists():
        raise CatchingUp(BUSY)
    with spare_thread():
        # Two like calls are two actions, so neither joins the other.
        job = queueing.queue_request(
            user, campaign_id, new_secret(), StoredRequest.of(request).dump()
        )
        began = monotonic()
        while queueing.unfinished().filter(pk=job.pk).exists():
            waited = monotonic() - began
            if waited > LONGEST_WAIT_TO_BEGIN_SECONDS and queueing.withdraw(job):
                raise CatchingUp(BUSY)
            if waited > LONGEST_WAIT_SECONDS:
                return _refuse(request, "It is still under way.", HTTPStatus.GATEWAY_TIMEOUT)
            sleep(LOOK_EVERY_SECONDS)
    job.refresh_from_db(fields=["failure", "response"])
    if job.failure:
        return _refuse(request, job.failure, HTTPStatus.INTERNAL_SERVER_ERROR)
    return StoredResponse.load(job.response).response()


def _campaign_id(request: HttpRequest) -> str | None:
    return request.resolver_match.kwargs.get("campaign_id") if request.resolver_match else None


def _refuse(request: HttpRequest, why: str, status: HTTPStatus) -> HttpResponse:
    response: HttpResponse
    if hasattr(request, "auth"):
        response = JsonResponse({"errors": [{"field": None, "message": why}]}, status=status)
    else:
        response = render(request, "jobs/refusal.html", {"why": why}, status=status)
        response["Job-Trouble"] = why
    if status is HTTPStatus.CONFLICT:
        response["Retry-After"] = 1
    return response

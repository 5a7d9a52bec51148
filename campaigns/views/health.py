from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.services.site import disk, heartbeat


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """Say whether the site is healthy.

    If the database or Redis is away, `OutageMiddleware` gives the 503.
    """
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    if disk.is_full():
        return HttpResponse("The database's disk is full.\n", "text/plain", status=503)
    if heartbeat.heard_lately():
        return HttpResponse("ok\n", content_type="text/plain")
    return HttpResponse("Beat or the worker is not running.\n", "text/plain", status=503)

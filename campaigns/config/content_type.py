from collections.abc import Callable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.http.response import HttpResponseBase

Application = Callable[[WSGIEnvironment, StartResponse], HttpResponseBase]


def always_utf8(application: Application) -> Application:
    """Drop every parameter of a request's Content-Type but the multipart boundary.

    Django decodes with whatever codec the header names, even `hex`, before any middleware runs.
    """

    def screened(environ: WSGIEnvironment, start_response: StartResponse) -> HttpResponseBase:
        kind, *parameters = environ.get("CONTENT_TYPE", "").split(";")
        kept = [each for each in parameters if each.strip().lower().startswith("boundary=")]
        environ["CONTENT_TYPE"] = ";".join([kind, *kept])
        return application(environ, start_response)

    return screened

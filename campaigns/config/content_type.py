from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment


def always_utf8(application: WSGIApplication) -> WSGIApplication:
    """Drop every parameter of a request's Content-Type but the multipart boundary.

    Django decodes with whatever codec the header names, even `hex`, before any middleware runs.
    """

    def screened(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        kind, *parameters = environ.get("CONTENT_TYPE", "").split(";")
        kept = [each for each in parameters if each.strip().lower().startswith("boundary=")]
        environ["CONTENT_TYPE"] = ";".join([kind, *kept])
        return application(environ, start_response)

    return screened

"""A request put by for a worker, and the response that the worker puts by in turn.

The worker calls the same view as the same user, so the same rules and guards hold.
Neither the session's key nor an API token is stored.
"""

import zlib
from collections.abc import Iterator
from hashlib import sha256
from http import HTTPStatus
from io import BytesIO
from typing import Self
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.messages.storage.base import BaseStorage, Message
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.core.handlers.exception import response_for_exception
from django.core.handlers.wsgi import WSGIRequest
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.middleware.csrf import get_token
from django.urls import resolve
from django_htmx.middleware import HtmxDetails
from msgspec import Struct, msgpack, structs

from campaigns.models import User

# In an address, these ask for a job's progress or response, and are no part of the request.
JOB_PARAMETERS = ("job", "download")
_KEPT = ("CSRF_COOKIE", "HTTP_HOST", "HTTP_IDEMPOTENCY_KEY", "SERVER_NAME", "SERVER_PORT")
_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")


class StoredResponse(Struct):
    status: int
    headers: dict[str, str]
    content: bytes
    messages: list[tuple[int, str]]  # left for the next page

    @classmethod
    def load(cls, data: bytes | memoryview) -> Self:
        return msgpack.decode(zlib.decompress(data), type=cls)

    def response(self) -> HttpResponse:
        if self.status == HTTPStatus.FOUND:
            return HttpResponseRedirect(self.headers["Location"], headers=self.headers)
        return HttpResponse(self.content, status=self.status, headers=self.headers)


class _Messages(BaseStorage):
    """Keeps what a view adds, and stores nothing."""

    def _get(self) -> tuple[list[Message], bool]:
        return [], True


class WorkersRequest(WSGIRequest):
    htmx: HtmxDetails
    token_id: str | int | None  # of the API token that the request came with
    _messages: _Messages


class StoredRequest(Struct):
    method: str
    path: str
    query: str
    meta: dict[str, str]
    cookies: dict[str, str]
    form: str
    files: dict[str, bytes]
    body: bytes
    token_id: str | int | None

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        token = getattr(request, "auth", None)
        if not token:
            get_token(request)  # sets the cookie that a form in the response will need
        cookies = dict(request.COOKIES)
        cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return cls(
            method=request.method or "GET",
            path=request.path_info,
            query=_encoded(request.GET, *JOB_PARAMETERS),
            meta={
                name: str(value)
                for name, value in request.META.items()
                if name in _KEPT or name.startswith("HTTP_HX_")
            },
            cookies=cookies,
            form=_encoded(request.POST, "csrfmiddlewaretoken"),
            files=dict(_contents(request)),
            body=request.body if token or request.content_type not in _FORMS else b"",
            token_id=token.pk if token else None,
        )

    @classmethod
    def load(cls, data: bytes | memoryview) -> Self:
        return msgpack.decode(zlib.decompress(data), type=cls)

    def dump(self) -> bytes:
        return _packed(self)

    def digest(self, user: User) -> str:
        asked = structs.replace(self, meta={}, cookies={})
        return sha256(msgpack.encode([user.pk, "HTTP_HX_REQUEST" in self.meta, asked])).hexdigest()

    def answer(self, user: User) -> bytes:
        """Call the view, and give its `StoredResponse`."""
        request = self._rebuilt(user)
        match = request.resolver_match = resolve(self.path)
        try:
            response = match.func(request, *match.args, **match.kwargs)
        except (Http404, PermissionDenied) as error:  # the user has lost their place meanwhile
            response = response_for_exception(request, error)
        left = [(each.level, str(each.message)) for each in request._messages]
        headers = dict(response.headers)
        return _packed(StoredResponse(response.status_code, headers, response.content, left))

    def _rebuilt(self, user: User) -> WorkersRequest:
        request = WorkersRequest(
            {
                **self.meta,
                "REQUEST_METHOD": self.method,
                "PATH_INFO": self.path,
                "QUERY_STRING": self.query,
                "CONTENT_LENGTH": len(self.body),
                "wsgi.input": BytesIO(self.body),
            }
        )
        for name, content in self.files.items():
            request.FILES[name] = SimpleUploadedFile(name, content)
        request.POST, request.COOKIES = QueryDict(self.form), self.cookies
        request.user, request.token_id = user, self.token_id
        request.htmx, request._messages = HtmxDetails(request), _Messages(request)
        return request


def _packed(stored: StoredRequest | StoredResponse) -> bytes:
    """Compressed, since all other writers wait while a campaign's file is written to SQLite."""
    return zlib.compress(msgpack.encode(stored), level=1)


def _encoded(data: QueryDict, *without: str) -> str:
    return urlencode([pair for pair in data.lists() if pair[0] not in without], doseq=True)


def _contents(request: HttpRequest) -> Iterator[tuple[str, bytes]]:
    for name, file in request.FILES.items():
        if isinstance(file, UploadedFile):
            file.seek(0)
            yield name, file.read()

"""The HTTP API: the pages' own services and sheets, for bots and scripts."""

from functools import cached_property
from typing import Any

import msgspec
from django.http import HttpRequest
from ninja import NinjaAPI
from ninja.operation import Operation
from ninja.parser import Parser

from campaigns.api import acting, clocks, document, errors, fights, parties, reading
from campaigns.api.access import PersonalToken
from campaigns.api.reference import ReferencePage


class _StrictJson(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        """Read JSON, without the NaN and half characters that Python's reader lets through."""
        return msgspec.json.decode(request.body)


class _Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def get_openapi_schema(self, **options: Any) -> Any:
        return self._document

    @cached_property
    def _document(self) -> Any:
        """Build the OpenAPI document once: that is slow, and anyone may ask for it."""
        return document.finish(super().get_openapi_schema())


api = _Api(
    title="Woundclock",
    version="1",
    urls_namespace="api",
    auth=PersonalToken(),
    parser=_StrictJson(),
    docs=ReferencePage(),
)
for module in (reading, acting, clocks, fights, parties):
    api.add_router("", module.router)
for kind, handler in errors.HANDLERS.items():
    api.add_exception_handler(kind, handler)

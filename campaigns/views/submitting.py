"""How a view hands a form to a service, and shows the service's refusal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict

from campaigns.forms.actions.base import ActionForm
from campaigns.services.errors import Refusal


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to. A form of unticked boxes posts nothing, and is still bound."""
    return request.POST if request.method == "POST" else None


def redrawn(
    request: HttpRequest, form: ActionForm, draw: Callable[[ActionForm], HttpResponse]
) -> HttpResponse:
    """Draw an unbound form with what was posted, unless the page says that it has these lists."""
    if request.POST.get("lists") == form.lists_stamp:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    form.take_over(request.POST)
    return draw(form)


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Put a refusal beside the field it names, and carry on after the block."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))


def add_refusal(refusal: Refusal, *forms: BaseForm) -> None:
    """Put it beside the field that it names, in whichever form has that; else above the first."""
    form = next((each for each in forms if refusal.field in each.fields), None)
    (form or forms[0]).add_error(refusal.field if form else None, str(refusal))


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """The same for a lone button: the refusal tops the next page."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))


def status_of(*forms: BaseForm) -> HTTPStatus:
    """Give a fragment's status, which tells the page whether a form has come back."""
    return HTTPStatus.UNPROCESSABLE_ENTITY if any(form.errors for form in forms) else HTTPStatus.OK

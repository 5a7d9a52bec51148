"""For a form of values that someone else may change while it stands open."""

from typing import Any

from django import forms
from django.forms import BoundField
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

_CLASH = "Someone else has changed this since you opened the page{now}. Save again to replace it."


def merge_edits(form: forms.BaseForm) -> None:
    """Set the form up to keep what others have changed since it was drawn.

    Call it once the form's fields are complete.

    Each field carries what it was drawn with. One that was left alone takes the present value,
    and one that both have changed is refused once.
    """
    editable = [bound for bound in form.visible_fields() if not bound.field.disabled]
    for bound in editable:
        bound.field.show_hidden_initial = True
    if not form.is_bound:
        return
    assert isinstance(form.data, QueryDict)
    form.data = data = form.data.copy()
    clashes = [bound for bound in editable if not _merge(bound, data)]
    for bound in clashes:
        quotable = bound.initial and not isinstance(bound.field, forms.ChoiceField)
        now = f", to “{bound.field.prepare_value(bound.initial)}”" if quotable else ""
        form.add_error(bound.name, _CLASH.format(now=now))


def _merge(bound: BoundField, data: QueryDict) -> bool:
    field = bound.field
    present = field.prepare_value(bound.initial)
    sent = field.hidden_widget().value_from_datadict(
        data, MultiValueDict(), bound.html_initial_name
    )
    drawn = sent if bound.html_initial_name in data else present
    was, typed, now = (_comparable(field, each) for each in (drawn, bound.data, present))
    values = present if isinstance(present, list) else [present]
    texts = ["" if each is None else str(each) for each in values]
    data.setlist(bound.html_initial_name, texts)
    if typed == was != now:
        data.setlist(bound.html_name, list(filter(None, texts)))
    return was in (typed, now) or typed == now


def _comparable(field: forms.Field, raw: Any) -> Any:
    try:
        value = field.clean(list(filter(None, raw)) if isinstance(raw, list) else raw)
    except forms.ValidationError:
        return raw
    return value.splitlines() if isinstance(value, str) else value  # browsers rewrite line ends

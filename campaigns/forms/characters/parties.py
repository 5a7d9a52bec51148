from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.forms.fields import PageKeyField, Who, offer, words


class NameForm(forms.Form):
    use_required_attribute = False

    name = words("Name", required=True)


class SplitForm(forms.Form):
    use_required_attribute = False

    key = PageKeyField()
    members = Who(label="Who goes")
    name = words("Call them", "Scouts", required=True)

    def __init__(self, data: Mapping[str, Any] | None, members: dict[str, str]) -> None:
        super().__init__(data)
        offer(self.fields["members"], members)

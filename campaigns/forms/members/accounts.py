from typing import Any

import allauth.account.forms
from django import forms
from django.http import HttpRequest

from campaigns.forms.members.time_zones import time_zone_choices
from campaigns.models import User
from campaigns.services.members.accounts import is_only_owner, set_time_zone, who_confirmed

LONGEST_NAME = 30


class NewPasswordMixin(forms.Form):
    """One sentence of help, in place of Django's list of four."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."


class SignUpForm(NewPasswordMixin, allauth.account.forms.SignupForm):
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "What your group sees. One word, such as Gwen or bo_77."
        self.fields["username"].widget.attrs["maxlength"] = LONGEST_NAME
        self.fields["email"].help_text = "For alerts and a forgotten password. No player sees it."

    def clean_username(self) -> str:
        name: str = super().clean_username()
        # People sign in by name or by address, so a name must not pass for an address.
        if "@" in name or len(name) > LONGEST_NAME:
            raise forms.ValidationError(f"Use up to {LONGEST_NAME} characters, and no @.")
        return name

    def signup(self, request: HttpRequest, user: User) -> None:
        guess = self.cleaned_data["time_zone"]
        if guess in time_zone_choices():
            set_time_zone(user, guess)


class ChangePasswordForm(NewPasswordMixin, allauth.account.forms.ChangePasswordForm):
    pass


class ResetPasswordKeyForm(NewPasswordMixin, allauth.account.forms.ResetPasswordKeyForm):
    pass


class ResetPasswordForm(allauth.account.forms.ResetPasswordForm):
    users: list[User]

    def clean_email(self) -> str:
        address: str = super().clean_email()
        self.users = [user for user in self.users if user == who_confirmed(address)]
        return address


class DeleteAccountForm(allauth.account.forms.ReauthenticateForm):
    give_up_site = forms.BooleanField(required=False)

    @property
    def leaves_no_owner(self) -> bool:
        return is_only_owner(self.user)


class TimeZoneForm(forms.Form):
    time_zone = forms.ChoiceField(
        choices=time_zone_choices, help_text="Real times, such as “21:50 your time”, follow it."
    )

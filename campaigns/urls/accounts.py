"""Only those of django-allauth's pages that Woundclock uses, under the names it expects."""

from allauth.account import views
from django.urls import path, re_path

from campaigns.views.members import account_mail, accounts, joining

urlpatterns = [
    path("first-account/<slug:token>/", joining.first_account, name="first_account"),
    path("join/<slug:token>/", joining.invitation, name="invitation"),
    path("sign-up/", views.signup, name="account_signup"),
    path("sign-in/", views.login, name="account_login"),
    path("sign-out/", views.logout, name="account_logout"),
    path("account/", accounts.account, name="account"),
    path("account/delete/", accounts.delete_account, name="delete_account"),
    path("account/inactive/", views.account_inactive, name="account_inactive"),
    path("account/confirm/", views.reauthenticate, name="account_reauthenticate"),
    path("account/email/", account_mail.EmailView.as_view(), name="account_email"),
    path(
        "account/email/<key>/",
        account_mail.ConfirmEmailView.as_view(),
        name="account_confirm_email",
    ),
    path("account/password/", views.password_change, name="account_change_password"),
    path("reset/", account_mail.PasswordResetView.as_view(), name="account_reset_password"),
    path("reset/sent/", views.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^reset/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[\w-]+)/$",
        views.PasswordResetFromKeyView.as_view(success_url="/"),
        name="account_reset_password_from_key",
    ),
]

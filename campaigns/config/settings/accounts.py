"""Signing up and signing in, by django-allauth, whose rate limits are on by default."""

AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]

LOGIN_URL = ACCOUNT_LOGOUT_REDIRECT_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
# Players look in for a minute a day, for months.
ACCOUNT_SESSION_REMEMBER = True
SESSION_COOKIE_AGE = 90 * 24 * 3600

ACCOUNT_ADAPTER = "campaigns.views.members.account_adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "campaigns.forms.members.accounts.SignUpForm",
    "change_password": "campaigns.forms.members.accounts.ChangePasswordForm",
    "reset_password": "campaigns.forms.members.accounts.ResetPasswordForm",
    "reset_password_from_key": "campaigns.forms.members.accounts.ResetPasswordKeyForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
# An install may have no mail server, so an address is neither required nor a gate.
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password"]
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Woundclock] "

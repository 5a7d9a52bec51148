from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str

from campaigns.models import OwnerInvitation
from tests.urls.doors import ANYONE, GMS, IN, MEMBERS, SIGN_IN, SIGNED_IN, THE_GM, Door, outcomes

THE_ADDRESSEE = outcomes(404, 404, 404, 404, IN, SIGN_IN)


def otto(cast):
    return cast.other_player.id


def confirmation_key(cast):
    address, _ = EmailAddress.objects.get_or_create(user=cast.outsider, email=cast.outsider.email)
    return EmailConfirmationHMAC(address).key


DOORS = [
    Door("first_account", ANYONE, token=lambda cast: OwnerInvitation.objects.create().token),
    Door("invitation", ANYONE, token=lambda cast: cast.invitation.token),
    Door("account_signup", ANYONE),
    Door("account_login", ANYONE),
    Door("account_logout", ANYONE),
    Door("account_inactive", ANYONE, only="GET"),
    Door("account_confirm_email", SIGNED_IN, post=THE_ADDRESSEE, key=confirmation_key),
    Door("account_reset_password", ANYONE),
    Door("account_reset_password_done", ANYONE, only="GET"),
    Door(
        "account_reset_password_from_key",
        ANYONE,
        uidb36=lambda cast: user_pk_to_url_str(cast.outsider),
        key=lambda cast: default_token_generator.make_token(cast.outsider),
    ),
    Door("account", SIGNED_IN),
    Door("account_email", SIGNED_IN),
    Door("account_change_password", SIGNED_IN),
    Door("account_reauthenticate", SIGNED_IN),
    Door("delete_account", SIGNED_IN),
    Door("home", SIGNED_IN),
    Door("new_campaign", SIGNED_IN),
    Door("settings", GMS),
    Door("archive_campaign", THE_GM, only="POST"),
    Door("reopen_campaign", THE_GM, only="POST"),
    Door("delete_campaign", THE_GM),
    Door("restore_campaign", SIGNED_IN, only="POST"),
    Door("people", MEMBERS),
    Door("invite", GMS, only="POST"),
    Door("revoke_invitation", GMS, only="POST", invitation_id=lambda cast: cast.invitation.id),
    Door("leave", MEMBERS),
    Door("change_role", THE_GM, only="POST", data={"role": "co-gm"}, member_id=otto),
    Door("hand_over", THE_GM, member_id=otto),
    Door("remove_member", THE_GM, member_id=otto),
]
